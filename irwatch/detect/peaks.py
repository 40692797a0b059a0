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
    values = values[None, (-values[:, 0]).argsort(kind="stable")[:MAX_CELLS]]
    return distinct_boxes(values[..., 1:3], values[..., 3:], values[..., 0], shape, min_score)[0]


def proposals(maps: Floats, shape: tuple[int, ...], min_score: float) -> Detections:
    return pick_peaks({STRIDE: maps}, shape, min_score)


def distinct_boxes(
    centres: Array,
    sizes: Array,
    logits: Array,
    shape: tuple[int, ...],
    min_score: float,
    classes: Floats | None = None,
) -> list[Detections]:
    """One box, inside the picture, for each target among (pictures, candidates). Best first.

    A candidate is dropped if its centre lies in a better one's box: IoU fails for tiny boxes.
    """
    starts = np.maximum(centres - sizes / 2, 0)
    inside = np.minimum(centres + sizes / 2, (shape[1], shape[0])) - starts
    # A box with no area lies wholly in the padding.
    left = np.where((logits >= logit(min_score)) & (inside.min(axis=2) > 0), logits, -np.inf)
    reach, pictures = np.maximum(sizes / 2, MIN_SEPARATION), np.arange(len(logits))
    kept: list[NDArray[np.intp]] = []
    counts = np.zeros(len(logits), np.intp)
    while len(kept) < MAX_DETECTIONS and (unfinished := (left > -np.inf).any(axis=1)).any():
        kept.append(left.argmax(axis=1))
        counts += unfinished
        near = (
            np.abs(centres - centres[pictures, kept[-1], None]) <= reach[pictures, kept[-1], None]
        )
        left[near[..., 0] & near[..., 1]] = -np.inf
    if not kept:
        return [Detections()] * len(logits)
    best = pictures[:, None], np.array(kept).T
    boxes = np.concatenate([starts[best], inside[best]], axis=2, dtype=np.float32)
    scores = (1 / (1 + np.exp(-logits[best]))).astype(np.float32)
    classes = None if classes is None else classes[best]
    return [
        Detections(
            boxes[n, :count], scores[n, :count], None if classes is None else classes[n, :count]
        )
        for n, count in enumerate(counts.tolist())
    ]
