"""Lays real drones over footage that has none, to measure what is found there."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from irwatch.datasets.labels import Label
from irwatch.simulation import actors
from irwatch.simulation.actors import Actor, Tube
from irwatch.simulation.codec import compressed
from irwatch.simulation.paths import log_uniform
from irwatch.sources.timeline import Picture
from irwatch.types import SECOND, Grey

# Each drone stays this long, this many at a time, with a pause before the next.
SECONDS, AT_A_TIME, PAUSE = 5, 2, 1
# Their widths in pixels, their peaks in counts over the scene, and the codec's quality.
WIDTHS, CONTRASTS, CRF = (6, 24), (30, 120), 23


def with_drones(
    pictures: Iterable[Picture], tubes: Sequence[Tube], seed: int
) -> tuple[dict[int, list[Label]], list[Picture]]:
    """Each flies its own real path, from anywhere in the picture. The pictures have 8 bits."""
    rng, positions = np.random.default_rng(seed), []
    labels: dict[int, list[Label]] = {}
    flying: dict[int, Actor] = {}

    def drawn() -> Iterator[Grey]:
        for position, pixels in pictures:
            turn, age = divmod(position.elapsed_ns / SECOND, SECONDS + PAUSE)
            picture, size = pixels.astype(np.float32), complex(*pixels.shape[::-1])
            positions.append(position)
            labels[position.number] = []
            for number in range(int(turn) * AT_A_TIME, int(turn + 1) * AT_A_TIME * (age >= PAUSE)):
                if number not in flying:
                    flying[number] = _drone(rng, tubes, size)
                actor = flying[number]
                actor.draw(picture, age, place := actor.path(age))
                if 0 <= place.real < size.real and 0 <= place.imag < size.imag:
                    corner = place - actor.size / 2
                    box = (corner.real, corner.imag, actor.size.real, actor.size.imag)
                    labels[position.number].append(Label(box, identity=number))
            yield (picture + 0.5).clip(0, 255).astype(np.uint8)

    filmed = list(compressed(drawn(), CRF))
    return labels, list(map(Picture, positions, filmed))


def _drone(rng: np.random.Generator, tubes: Sequence[Tube], size: complex) -> Actor:
    tube = tubes[int(rng.integers(len(tubes)))]
    zoom = max(min(log_uniform(rng, *WIDTHS) / tube.size.real, 1.5), WIDTHS[0] / tube.size.real)
    place = complex(size.real * rng.uniform(0.1, 0.9), size.imag * rng.uniform(0.1, 0.9))
    actor = replace(actors.pasted(rng, tube, zoom), contrast=log_uniform(rng, *CONTRASTS))
    return actor.through(place, PAUSE + SECONDS / 2)
