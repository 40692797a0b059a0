"""Turns a network's maps into boxes. Needs only numpy."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from irwatch.detect.layout import STRIDE
from irwatch.limits import MAX_DETECTIONS
from irwatch.types import Detections, Floats

Array = NDArray[np.floating[Any]]

# Several cells fire for each target.
MAX_CELLS = 8 * MAX_DETECTIONS
# Centres this close, in pixels, are one target, however small its box.
MIN_SEPARATION = 4


def logit(score: float) -> float:
    score = min(max(score, 1e-6), 1 - 1e-6)
    return math.log(score / (1 - score))


def pick_peaks(levels: dict[int, Floats], shape: tuple[int, ...], min_score: float) -> Detections:
    """Detections, best first, in a picture of `shape`, from (rows, columns, 5) maps by stride."""
    found = []
    for stride, maps in levels.items():
        cells = np.flatnonzero(maps[..., 0].ravel() >= logit(min_score))
        rows, columns = np.divmod(cells, maps.shape[1])
        values = maps[rows, columns]
        values[:, 1] = (values[:, 1] + columns + 0.5) * stride
        values[:, 2] = (values[:, 2] + rows + 0.5) * stride
        values[:, 3:] = np.exp(np.minimum(values[:, 3:], 6)) * stride
        found.append(values)
    values = np.vstack(found)
    return distinct_boxes(values[:, 1:3], values[:, 3:], values[:, 0], shape, min_score)


def proposals(maps: Floats, shape: tuple[int, ...], min_score: float) -> Detections:
    return pick_peaks({STRIDE: maps}, shape, min_score)


def distinct_boxes(
    centres: Array,
    sizes: Array,
    logits: Array,
    shape: tuple[int, ...],
    min_score: float,
    classes: Floats | None = None,
) -> Detections:
    """One box, inside the picture, for each target among the candidates. Best first."""
    count = min(MAX_CELLS, int(np.count_nonzero(logits >= logit(min_score))))
    if not count:
        return Detections()
    kept = _suppress(centres, sizes / 2, (-logits).argsort(kind="stable")[:count])
    centres, halves, bounds = centres[kept], sizes[kept] / 2, (shape[1], shape[0])
    starts = np.maximum(centres - halves, 0)
    boxes = np.hstack([starts, np.minimum(centres + halves, bounds) - starts], dtype=np.float32)
    scores = (1 / (1 + np.exp(-logits[kept]))).astype(np.float32)
    found = Detections(boxes, scores, None if classes is None else classes[kept])
    # A box with no area lay wholly in the padding.
    return found if boxes[:, 2:].min() > 0 else found[np.flatnonzero(boxes[:, 2:].min(axis=1) > 0)]


def _suppress(centres: Array, halves: Array, left: NDArray[np.intp]) -> list[int]:
    """Keeps each candidate whose centre lies in no better one's box: IoU fails for tiny boxes."""
    kept: list[int] = []
    while len(left) > 1 and len(kept) < MAX_DETECTIONS - 1:
        best = left[0]
        kept.append(best)
        reach = np.maximum(halves[best], MIN_SEPARATION)
        left = left[(np.abs(centres[left] - centres[best]) > reach).any(axis=1)]
    return [*kept, *left[:1]]
