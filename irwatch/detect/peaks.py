"""Turns the network's maps into boxes. Needs only numpy."""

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


def pick_peaks(maps: Floats, shape: tuple[int, ...], min_score: float) -> Detections:
    """Detections, best first, from the (rows, columns, 5) maps of a picture of `shape`."""
    logits = maps[..., 0].ravel()
    cells = np.flatnonzero(logits >= logit(min_score))
    cells = cells[np.argsort(-logits[cells], kind="stable")[:MAX_CELLS]]
    rows, columns = np.divmod(cells, maps.shape[1])
    return boxes_from_cells(rows, columns, maps[rows, columns], shape)


def boxes_from_cells(
    rows: NDArray[np.intp], columns: NDArray[np.intp], values: Floats, shape: tuple[int, ...]
) -> Detections:
    """Merges cells, sorted best first, with their five `values` each."""
    if not len(values):
        return Detections()
    centres = (np.column_stack([columns, rows]) + 0.5 + values[:, 1:3]) * STRIDE
    return distinct_boxes(
        centres, np.exp(np.minimum(values[:, 3:], 6)) * STRIDE, values[:, 0], shape
    )


def distinct_boxes(
    centres: Array, sizes: Array, logits: Array, shape: tuple[int, ...]
) -> Detections:
    """One box, inside the picture, for each target among candidates sorted best first."""
    kept = _suppress(centres, np.maximum(sizes / 2, MIN_SEPARATION))
    bounds = (shape[1], shape[0])
    starts = np.clip(centres[kept] - sizes[kept] / 2, 0, bounds)
    ends = np.clip(centres[kept] + sizes[kept] / 2, 0, bounds)
    boxes = np.hstack([starts, ends - starts]).astype(np.float32)
    found = Detections(boxes, (1 / (1 + np.exp(-logits[kept]))).astype(np.float32))
    # A box with no area lay wholly in the padding.
    return found[np.flatnonzero(boxes[:, 2] * boxes[:, 3])]


def _suppress(centres: Array, reach: Array) -> list[int]:
    """Keeps each candidate whose centre lies in no better one's box: IoU fails for tiny boxes."""
    kept: list[int] = []
    left = np.arange(len(centres))
    while len(left) and len(kept) < MAX_DETECTIONS:
        best = left[0]
        kept.append(best)
        left = left[(np.abs(centres[left] - centres[best]) > reach[best]).any(axis=1)]
    return kept
