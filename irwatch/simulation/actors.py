"""Things that are laid over a picture: each is a run of sprites on a path."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.classes import DRONE
from irwatch.simulation import paths, sprite
from irwatch.simulation.paths import Path, log_uniform
from irwatch.types import Floats


class Tube(NamedTuple):
    """A real target, cut out of a run of frames. Its sprites peak at about 1, in their middle."""

    kind: int
    sprites: Sequence[Floats]
    places: NDArray[np.complex128]
    rate: float
    size: complex  # Its width and height.


@dataclass(frozen=True)
class Actor:
    kind: int | None  # Its place in CLASSES. None is clutter.
    sprite: Callable[[float], Floats]  # By the second. Its middle lies on the path.
    size: complex
    path: Path = paths.still
    contrast: float = 60  # In counts, at the sprite's peak.
    # A solid thing hides what is behind it, and so has its own level. Otherwise it is only added.
    level: float | None = None
    zoom: float = 1
    turn: Callable[[float], float] = field(default=lambda _: 0)  # In radians, by the second.

    def through(self, place: complex, seconds: float) -> "Actor":
        """With its path moved, so that it is there then."""
        path, offset = self.path, place - self.path(seconds)
        return replace(self, path=lambda now: path(now) + offset)

    def draw(self, picture: Floats, seconds: float, place: complex, smear: complex = 0) -> None:
        """At `place`, having moved by `smear` during the exposure."""
        source: cv2.typing.MatLike = self.sprite(seconds)
        if self.zoom < 0.9:  # What the optics would blur away at that range.
            source = cv2.GaussianBlur(source, (0, 0), 0.55 * math.sqrt(self.zoom**-2 - 1))
        half = math.ceil(max(source.shape) * self.zoom / 2 + abs(smear)) + 1
        left, top = max(0, int(place.real) - half), max(0, int(place.imag) - half)
        part = picture[top : max(0, int(place.imag) + half), left : max(0, int(place.real) + half)]
        if not part.size:
            return
        scale = self.zoom * np.exp(1j * self.turn(seconds))
        middle = complex(*source.shape[::-1]) / 2 - (0.5 + 0.5j)
        count = min(1 + int(abs(smear)), 6)
        layer = np.zeros_like(part)
        for share in (np.arange(count) + 0.5) / count - 0.5:
            shift = place + share * smear - complex(left + 0.5, top + 0.5) - scale * middle
            rows = [[scale.real, -scale.imag, shift.real], [scale.imag, scale.real, shift.imag]]
            layer += cv2.warpAffine(source, np.array(rows), part.shape[::-1], flags=cv2.INTER_CUBIC)
        layer /= count
        if self.level is not None:
            part += (self.level - part) * (1.6 * layer).clip(0, 1)
        part += layer * self.contrast


def pasted(rng: np.random.Generator, tube: Tube, zoom: float) -> Actor:
    """On its own path, mirrored or not. Its sprites run back and forth."""
    is_mirrored = rng.random() < 0.5
    sprites = [each[:, ::-1].copy() for each in tube.sprites] if is_mirrored else tube.sprites
    places = (-tube.places.conj() if is_mirrored else tube.places) * zoom
    last = max(1, len(sprites) - 1)
    # Beyond its end, the path goes on as it came, in reverse order.
    steps = np.diff(places, prepend=places[:1])
    path = paths.sampled(np.cumsum(np.resize(np.r_[steps, steps[::-1]], 4000)), tube.rate)

    def sprite_at(seconds: float) -> Floats:
        number = round(seconds * tube.rate) % (2 * last)
        return sprites[min(number, 2 * last - number, len(sprites) - 1)]

    return Actor(tube.kind, sprite_at, tube.size * zoom, path, zoom=zoom)


def drone(rng: np.random.Generator, width: float) -> Actor:
    size = max(2, round(width)), max(2, round(width * rng.uniform(0.3, 0.85)))
    picture = sprite.drone_sprite(rng, *size)
    return Actor(DRONE, lambda _: picture, complex(*size), drone_path(rng))


def drone_path(rng: np.random.Generator) -> Path:
    """It hovers, cruises or manoeuvres."""
    choice, speed = rng.random(), log_uniform(rng, 1.5, 150)
    sway = paths.wander(rng, log_uniform(rng, 0.2, 4), log_uniform(rng, 1.5, 8))
    if choice < 0.2:
        return sway
    if choice < 0.5:
        return paths.summed(paths.straight(rng, speed, 0.7), sway if choice < 0.38 else paths.still)
    if choice < 0.75:
        return paths.wander(rng, speed, log_uniform(rng, 4, 40))
    return paths.summed(paths.legs(rng, speed, 2, 0.8), sway)


def insect(rng: np.random.Generator) -> Actor:
    """Near the lens, it is a blur that darts about."""
    width, speed = log_uniform(rng, 3, 25), log_uniform(rng, 80, 500)
    picture = sprite.blob_sprite(rng, width)
    path = paths.wander(rng, speed, log_uniform(rng, 0.4, 1.5))
    return Actor(None, lambda _: picture, complex(width, width), path, rng.uniform(8, 50))


def walker(rng: np.random.Generator, height: float) -> Actor:
    sprites, pace = sprite.walker_sprites(rng, height), rng.uniform(0.7, 1.2)
    path = paths.straight(rng, height * pace * rng.uniform(0.1, 0.8), 0.05)

    def sprite_at(seconds: float) -> Floats:
        return sprites[int(seconds * pace * len(sprites)) % len(sprites)]

    return Actor(None, sprite_at, complex(height / 3, height), path, rng.uniform(40, 120))


def vehicle(rng: np.random.Generator, length: float) -> Actor:
    picture = sprite.vehicle_sprite(rng, length)
    path = paths.straight(rng, length * log_uniform(rng, 0.05, 0.8), 0.08)
    return Actor(None, lambda _: picture, complex(length, length / 2), path, rng.uniform(60, 220))


def cloud(rng: np.random.Generator, drift: Path) -> Actor:
    """A small one, which slowly changes its shape."""
    width, period = log_uniform(rng, 6, 50), rng.uniform(10, 60)
    first, second = (sprite.blob_sprite(rng, width, 12) for _ in range(2))

    def sprite_at(seconds: float) -> Floats:
        return first + (second - first) * math.sin(seconds / period) ** 2

    return Actor(None, sprite_at, complex(width, width / 2), drift, log_uniform(rng, 10, 160))


def lamp(rng: np.random.Generator) -> Actor:
    """A warm spot that stays where it is. It may flicker, as behind leaves."""
    width = log_uniform(rng, 1.5, 14)
    picture = sprite.blob_sprite(rng, width, rng.choice([1, 1, 3]))
    flicker = paths.wander(rng, rng.uniform(0, 3) * (rng.random() < 0.4), rng.uniform(0.4, 2))
    return Actor(
        None,
        lambda seconds: picture * max(0, 1 + flicker(seconds).real),
        complex(width, width),
        contrast=log_uniform(rng, 10, 160),
    )


def marker(rng: np.random.Generator) -> Actor:
    """It belongs to the sensor, so it is drawn on whole pixels. Some follow the hottest spot."""
    picture = sprite.marker_sprite(rng)
    moves = len(picture) > 8 and rng.random() < 0.7
    path = (
        paths.wander(rng, log_uniform(rng, 1, 60), log_uniform(rng, 0.3, 10))
        if moves
        else paths.still
    )
    level = 0 if rng.random() < 0.2 else rng.uniform(180, 255)
    return Actor(None, lambda _: picture, 8 + 8j, path, 0, level)
