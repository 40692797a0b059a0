"""Simulated scenes as labelled clips."""

from collections.abc import Iterable, Sequence

from irwatch.datasets.labels import Label
from irwatch.simulation.birds import BIRD
from irwatch.simulation.scene import Scene
from irwatch.sources.timeline import Picture, timed
from irwatch.types import SECOND


def simulated_clip(
    scene: Scene, numbers: Sequence[int]
) -> tuple[dict[int, list[Label]], Iterable[Picture]]:
    labels = {
        index: [Label(tuple(box), identity=n) for n, box in enumerate(scene.truth(number).tolist())]
        + [Label(box, BIRD, -1 - n) for n, box in scene.birds(number).items()]
        for index, number in enumerate(numbers)
    }
    return labels, timed((round(n / scene.settings.fps * SECOND), scene.render(n)) for n in numbers)
