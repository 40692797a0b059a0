"""A run's losses, as a table and as a picture."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from irwatch.util.files import replacing


class Point(NamedTuple):
    stage: int
    step: int
    loss: str
    value: float


def write_curves(points: Sequence[Point], folder: Path) -> None:
    with replacing(folder / "curves.csv") as draft, draft.open("w", newline="") as file:
        csv.writer(file).writerows([Point._fields, *points])


def draw_curves(points: Sequence[Point], folder: Path) -> None:
    from irwatch.visual.plots import plot

    panels: dict[str, dict[str, list[tuple[float, float]]]] = {}
    for stage, step, loss, value in points:
        panels.setdefault(f"stage {stage}", {}).setdefault(loss, []).append((step, value))
    plot(folder / "curves.png", panels, "step", "loss", log_y=True)
