"""Composes one clip: a real scene, with things laid over it, as some other camera would film it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from irwatch.datasets.labels import Label
from irwatch.geometry.similarity import IDENTITY, Similarity
from irwatch.simulation import actors, paths
from irwatch.simulation.actors import Actor
from irwatch.simulation.codec import compressed
from irwatch.simulation.paths import log_uniform
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.frames import blend_fields
from irwatch.training.tracks import cast
from irwatch.training.tracks.footage import Footage, Labelled, Site
from irwatch.types import Floats, Grey, Pixels

WIDTH, HEIGHT, FRAMES = 320, 256, 140
MIDDLE = complex(WIDTH, HEIGHT) / 2
# The share of the clips whose scene is simulated.
SIMULATED = 0.1
SWARMS = 0.025
RECORDED_FRAMES = 200


class Truth(NamedTuple):
    kind: int
    place: complex
    size: complex
    is_real: bool = False


def truth_of(label: Label, view: Similarity = IDENTITY) -> Truth:
    size = complex(*label.box[2:])
    return Truth(label.kind, view(complex(*label.box[:2]) + size / 2), size * abs(view.scale), True)


class Recording:
    """A clip as it was filmed. Of a labelled one, a part is enough."""

    def __init__(self, rng: np.random.Generator, site: Site) -> None:
        self.is_labelled, (self._frames, self.rate) = site.is_labelled, site.read()
        if site.is_labelled:
            start = rng.integers(max(1, len(self._frames) - RECORDED_FRAMES))
            self._frames = self._frames[start : start + RECORDED_FRAMES]

    def pictures(self) -> Iterator[Pixels]:
        return (pixels for pixels, _ in self._frames)

    def truth(self, number: int) -> list[Truth]:
        return [truth_of(label) for label in self._frames[number][1]]


class Composition:
    def __init__(self, rng: np.random.Generator, footage: Footage) -> None:
        self._rng = rng
        self._frames, rate, self.is_labelled = self._scene(footage)
        self._is_still = len(self._frames) == 1
        skip = int(rng.choice([1, 2, 3], p=[0.76, 0.08, 0.16]))
        self.rate = (rate or rng.choice([25, 30])) / skip
        self._count = FRAMES if skip == 1 else FRAMES // 2
        if not self._is_still:
            start = rng.integers(max(1, len(self._frames) - self._count * skip))
            self._frames = self._frames[start::skip][: self._count]
            self._count = len(self._frames)
        self._seconds = self._count / self.rate
        self._aim_camera()
        self._actors = self._cast(footage)
        self._marks = [
            actors.marker(rng).through(complex(*rng.uniform(0, (WIDTH, HEIGHT))), 0)
            for _ in range(rng.integers(1, 4) * (rng.random() < 0.25))
        ]

    def pictures(self) -> Iterator[Grey]:
        crf = int(self._rng.integers(16, 39))
        return compressed(self._filmed(), crf) if self._rng.random() < 0.8 else self._filmed()

    def truth(self, number: int) -> list[Truth]:
        seconds, view = number / self.rate, self._view(number / self.rate)
        _, labels = self._frames[0 if self._is_still else number]
        return [truth_of(label, view) for label in labels] + [
            Truth(actor.kind, self._place(actor, seconds), actor.size)
            for actor in self._actors
            if actor.kind is not None
        ]

    def _scene(self, footage: Footage) -> tuple[list[Labelled], float, bool]:
        rng = self._rng
        if not footage.sites or rng.random() < SIMULATED:
            settings = SceneSettings(
                seed=int(rng.integers(2**31)), width=448, height=352, drones=0, bias=0,
                noise=rng.uniform(0.3, 2), overlay=rng.random() < 0.3,
            )  # fmt: skip
            scene = Scene(settings)
            return [(scene.render(number), []) for number in range(FRAMES * 3 // 2)], 25, False
        weights = np.array([site.weight for site in footage.sites])
        site = footage.sites[rng.choice(len(weights), p=weights / weights.sum())]
        frames, rate = site.read()
        if frames[0][0].itemsize > 1:
            low, high = np.percentile(frames[0][0], (0.1, 99.9))
            gain = 200 / max(1, high - low)
            frames = [
                (((p - low) * gain + 20).clip(0, 255).astype(np.uint8), on) for p, on in frames
            ]
        if not site.is_labelled:  # Backwards or upside down, it is other clutter.
            order, rows = rng.choice([1, -1], 2, p=[0.75, 0.25])
            frames = [(pixels[::rows], labels) for pixels, labels in frames[::order]]
        return frames, rate, site.is_labelled

    def _aim_camera(self) -> None:
        rng, (pixels, labels) = self._rng, self._frames[len(self._frames) // 2]
        height, width = pixels.shape
        moves = rng.random() < (0.6 if self._is_still else 0.15)
        least = max(WIDTH / width, HEIGHT / height) * (1.15 if moves else 1)
        zoom = max(least, 1 if rng.random() < 0.55 else log_uniform(rng, 0.5, 1.3))
        if labels and not moves and rng.random() < 0.4:  # Shrunk, a real target is a distant one.
            zoom = log_uniform(rng, 0.35, 0.7)
        self._room = complex(max(0, width - WIDTH / zoom), max(0, height - HEIGHT / zoom)) / 2
        self._middle, self._zoom = complex(width, height) / 2, zoom
        self._aim = complex(
            self._room.real * rng.uniform(-1, 1), self._room.imag * rng.uniform(-1, 1)
        )
        if labels:
            x, y, box_width, box_height = labels[0].box
            self._aim = complex(x + box_width / 2, y + box_height / 2) - self._middle
        self._turn: paths.Path = paths.still
        self._twist: paths.Path = paths.still
        if moves:
            speed = log_uniform(rng, 3, 150)
            shake = paths.wander(rng, log_uniform(rng, 0.3, 25), log_uniform(rng, 0.3, 2))
            turn = (
                paths.legs(rng, speed, 0.6, 0.1)
                if rng.random() < 0.4
                else paths.wander(rng, speed, 6)
            )
            self._turn = paths.summed(shake, turn)
            self._twist = paths.wander(rng, rng.uniform(0, 0.02) * (rng.random() < 0.4), 5)

    def _view(self, seconds: float) -> Similarity:
        """From the scene to the picture."""
        room, aim = self._room, self._aim + self._turn(seconds) - self._turn(0)
        if self._turn is paths.still:
            x, y = np.clip([aim.real, aim.imag], [-room.real, -room.imag], [room.real, room.imag])
            centre = complex(round(x), round(y))
        else:  # It slows down towards the scene's edge.
            centre = room.real * math.tanh(aim.real / room.real) + 1j * room.imag * math.tanh(
                aim.imag / room.imag
            )
        scale = self._zoom * complex(np.exp(self._twist(seconds)))
        return Similarity(scale, MIDDLE - scale * (self._middle + centre))

    def _place(self, actor: Actor, seconds: float) -> complex:
        """Actors' paths are in the first picture's pixels."""
        return complex(self._view(seconds)(self._view(0).inverse()(actor.path(seconds))))

    def _cast(self, footage: Footage) -> list[Actor]:
        rng, first = self._rng, self._background(0)
        drift = paths.straight(rng, log_uniform(rng, 0.2, 6), 0.1)
        is_swarm = rng.random() < SWARMS
        targets = [
            cast.target(rng, footage)
            for _ in range(25 if is_swarm else rng.integers(2, 6 if self.is_labelled else 10))
        ]
        others = [cast.clutter(rng, drift, self._is_still) for _ in range(rng.integers(0, 5))]
        placed = []
        for actor in others + targets:
            # Of a few places, the calmest is the likeliest to be sky.
            tries = rng.integers(12, (WIDTH - 12, HEIGHT - 12), (rng.choice([1, 1, 4]), 2))
            around = [first[y - 12 : y + 12, x - 12 : x + 12] for x, y in tries]
            best = int(np.argmin([each.std() for each in around]))
            chosen = actor.through(
                complex(*tries[best] + rng.random(2)), self._seconds * rng.uniform(0.2, 0.7)
            )
            if actor.kind is not None:
                texture = cv2.Laplacian(around[best], -1).std() / 4 + around[best].std() / 3
                contrast = min(
                    max(texture + 1.5, 2) * log_uniform(rng, 4, 90), rng.uniform(120, 230)
                )
                is_dark = rng.random() < (0.5 if around[best].mean() > 170 else 0.04)
                level = float(np.median(around[best])) if rng.random() < 0.5 else None
                chosen = replace(chosen, contrast=contrast * (-0.6 if is_dark else 1), level=level)
            placed.append(chosen)
        return placed

    def _background(self, number: int) -> Floats:
        pixels, view = (
            self._frames[0 if self._is_still else number][0],
            self._view(number / self.rate),
        )
        if self._zoom < 0.8:
            pixels = np.asarray(cv2.GaussianBlur(pixels, (0, 0), 0.35 / self._zoom), np.uint8)
        size, border = (WIDTH, HEIGHT), cv2.BORDER_REPLICATE
        return cv2.warpAffine(pixels, view.matrix(), size, None, cv2.INTER_CUBIC, border).astype(
            np.float32
        )

    def _filmed(self) -> Iterator[Grey]:
        rng, shape = self._rng, (HEIGHT, WIDTH)
        sigma = log_uniform(rng, 0.4, 3.5) * (self._is_still or rng.random() < 0.4)
        noise = rng.standard_normal((2 * HEIGHT, 2 * WIDTH), np.float32) * sigma
        pattern = (
            rng.standard_normal(shape, np.float32) * rng.uniform(0, 1.5) * (rng.random() < 0.3)
        )
        pattern += (
            rng.standard_normal(WIDTH, np.float32) * log_uniform(rng, 0.3, 6) * (rng.random() < 0.2)
        )
        sharpening = rng.uniform(-0.8, 1.2) * (rng.random() < 0.4)
        kernel = (7, 1) if rng.random() < 0.3 else (5, 5)  # Analogue video rings along its lines.
        exposure = rng.uniform(0, 0.025)
        is_interlaced = rng.random() < (0.04 if self._turn is paths.still else 0.12)
        is_marked = rng.random() < 0.6  # As interlaced, so that its source blends the fields.
        for number in range(self._count):
            seconds, picture = number / self.rate, self._background(number)
            fields = [(picture, seconds)] + [
                (picture.copy(), seconds - 0.5 / max(15, self.rate))
            ] * is_interlaced
            for field, then in fields:
                for actor in self._actors:
                    place = self._place(actor, then)
                    actor.draw(
                        field, max(0, then), place, place - self._place(actor, then - exposure)
                    )
            if is_interlaced:
                picture[1::2] = fields[1][0][1::2]
                picture = blend_fields(picture) if is_marked else picture
            if sharpening:
                picture += sharpening * (picture - cv2.GaussianBlur(picture, kernel, 0))
            top, left = rng.integers(shape)
            picture += noise[top : top + HEIGHT, left : left + WIDTH] + pattern
            for mark in self._marks:
                place = mark.path(seconds)
                middle = complex(*mark.sprite(0).shape[::-1]) / 2
                mark.draw(picture, seconds, complex(round(place.real), round(place.imag)) + middle)
            yield (picture + 0.5).clip(0, 255).astype(np.uint8)
