"""Three composed sites, each with its own kind of wrong alert, and with real drones.

Every picture and every real target is from a `test` folder, so the model has trained on none.
"""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from irwatch.datasets.labels import Label, read_mot
from irwatch.datasets.tubes import tubes_in
from irwatch.evaluation.run import pictures_in
from irwatch.simulation import actors, paths, sprite
from irwatch.simulation.actors import Actor, Tube
from irwatch.simulation.codec import compressed
from irwatch.simulation.paths import log_uniform
from irwatch.sources.images import read_image
from irwatch.sources.timeline import Picture, timed
from irwatch.types import Grey

SIZE, RATE, CRF, NOISE = 320 + 256j, 25, 24, 1.5
# Each visitor stays this long. Then the picture is empty for longer than a track keeps its ID.
STAY, PAUSE = 6, 4
DRONES = ("IR_DRONE_0*.mp4", "IR_DRONE_14*.mp4")

Visitor = Callable[[np.random.Generator], Actor]


@dataclass(frozen=True)
class Site:
    backdrop: Grey
    others: Visitor  # Two of them come at a time, with a drone in every other turn.
    drones: Visitor
    sky: float  # The share of the picture's height in which they are.

    def footage(self, turns: range) -> tuple[dict[int, list[Label]], Iterator[Picture]]:
        labels: dict[int, list[Label]] = {}
        return labels, timed((None, each) for each in compressed(self._drawn(turns, labels), CRF))

    def _drawn(self, turns: range, labels: dict[int, list[Label]]) -> Iterator[Grey]:
        numbers = itertools.count()
        for turn in turns:
            rng = np.random.default_rng(turn)
            cast = [self.others(rng), self.others(rng), *[self.drones(rng)] * (turn % 2)]
            columns = (rng.permutation(3) + rng.uniform(0.3, 0.7, 3)) / 3
            cast = [
                each.through(
                    complex(SIZE.real * x, SIZE.imag * rng.uniform(0.1, self.sky)), STAY / 2
                )
                for each, x in zip(cast, columns, strict=False)
            ]
            for age in np.arange(-PAUSE, STAY, 1 / RATE).tolist():
                picture = self.backdrop + NOISE * rng.standard_normal(
                    self.backdrop.shape, np.float32
                )
                labels[number := next(numbers)] = []
                for slot, actor in enumerate(cast if age >= 0 else ()):
                    actor.draw(picture, age, place := actor.path(age))
                    corner, size = place - actor.size / 2, actor.size
                    if (
                        actor.kind is not None
                        and 0 <= place.real < SIZE.real
                        and 0 <= place.imag < SIZE.imag
                    ):
                        box = (corner.real, corner.imag, size.real, size.imag)
                        labels[number].append(Label(box, actor.kind, 3 * turn + slot))
                yield (picture + 0.5).clip(0, 255).astype(np.uint8)


def sites(data: Path) -> dict[str, Callable[[], Site]]:
    return {each.__name__: functools.partial(each, data) for each in (coast, airfield, park)}


def coast(data: Path) -> Site:
    """Gliding birds."""
    birds = _real(data, ["IR_BIRD_03[016].mp4"], (5, 14))
    return Site(_backdrop(data, "S4_10.jpg"), birds, _real(data, DRONES, (6, 20)), 0.6)


def airfield(data: Path) -> Site:
    """Distant airplanes and helicopters."""
    aircraft = _real(data, ["IR_AIRPLANE_0[34]1.mp4", "IR_HELICOPTER_03[12].mp4"], (6, 14))
    return Site(_backdrop(data, "TH_1.jpg"), aircraft, _real(data, DRONES, (6, 20)), 0.6)


def park(data: Path) -> Site:
    """Kites and balloons on their strings, each day in other places."""

    def tethered(rng: np.random.Generator) -> Actor:
        width = rng.uniform(6, 12)
        picture = sprite.blob_sprite(rng, width, 3)
        sway = paths.wander(rng, rng.uniform(6, 14), rng.uniform(1.5, 3))
        return Actor(None, lambda _: picture, complex(width, width), sway, rng.uniform(40, 90))

    return Site(_backdrop(data, "S4_30.jpg"), tethered, _real(data, DRONES, (6, 20)), 0.6)


def _backdrop(data: Path, name: str) -> Grey:
    size = int(SIZE.real), int(SIZE.imag)
    picture = cv2.resize(
        read_image(data / "backgrounds/test" / name), size, interpolation=cv2.INTER_AREA
    )
    return np.asarray(picture * 0.7, np.uint8)  # Room for what is warmer.


def _real(data: Path, patterns: Sequence[str], widths: tuple[float, float]) -> Visitor:
    tubes: list[Tube] = []
    for clip in sorted(path for each in patterns for path in data.glob(f"halmstad/test/{each}")):
        labels = read_mot(clip)
        tubes += tubes_in(((p, labels.get(at.number, [])) for at, p in pictures_in(clip)), 30)

    def visitor(rng: np.random.Generator) -> Actor:
        tube = tubes[int(rng.integers(len(tubes)))]
        zoom = min(log_uniform(rng, *widths) / tube.size.real, 1.5)
        return replace(actors.pasted(rng, tube, zoom), contrast=log_uniform(rng, 30, 90))

    return visitor
