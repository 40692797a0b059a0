"""Line plots, for training curves and for figures."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from irwatch.util.files import replacing

Lines = Mapping[str, Sequence[tuple[float, float]]]


def plot(path: Path, panels: Mapping[str, Lines], x: str, y: str, log_y: bool = False) -> None:
    """Panels side by side, by title; each has its lines, by name."""
    figure = Figure((4.2 * len(panels), 3.4), dpi=90, layout="constrained")
    for axes, (title, lines) in zip(
        figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True
    ):
        for name, points in lines.items():
            axes.plot(
                *zip(*points, strict=True), label=name, marker="." if len(points) < 20 else ""
            )
        axes.set(title=title, xlabel=x, ylabel=y, yscale="log" if log_y else "linear")
        axes.grid(alpha=0.3)
        axes.legend()
    with replacing(path) as draft:
        figure.savefig(draft)
