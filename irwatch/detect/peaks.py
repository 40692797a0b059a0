"""Turns a network's maps into boxes. Needs only numpy."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from irwatch.limits import MAX_DETECTIONS
from irwatch.types import Detections, Floats

Array = NDArray[np.floating[Any]]

MAX_PEAKS = 2 * MAX_DETECTIONS
_DY, _DX = np.mgrid[-1:2, -1:2].reshape(2, -1, 1)
# Centres this close, in pixels, are one target, however small its box.
MIN_SEPARATION = 4


def logit(score: float) -> float:
    score = min(max(score, 1e-6), 1 - 1e-6)
    return math.log(score / (1 - score))


def local_peaks(maps: Floats, stride: int, min_score: float) -> Floats:
    """(logit, centre x, centre y, width, height) in pixels, best first, from a picture's maps."""
    logits = np.ascontiguousarray(maps[..., 0])
    rows, columns = np.divmod(np.flatnonzero(logits >= logit(min_score)), maps.shape[1])
    around = logits[
        np.minimum(np.maximum(rows + _DY, 0), maps.shape[0] - 1),
        np.minimum(np.maximum(columns + _DX, 0), maps.shape[1] - 1),
    ]
    is_peak = around[4] == around.max(axis=0)
    rows, columns = rows[is_peak], columns[is_peak]
    peaks = maps[rows, columns]
    peaks[:, 1] += columns + 0.5
    peaks[:, 2] += rows + 0.5
    peaks[:, 3:] = np.exp(np.minimum(peaks[:, 3:], 6))
    peaks[:, 1:] *= stride
    return peaks[(-peaks[:, 0]).argsort(kind="stable")[:MAX_PEAKS]]


def boxes_at(peaks: Floats, shape: tuple[int, ...]) -> Detections:
    return distinct_boxes(peaks[None, :, 1:3], peaks[None, :, 3:], peaks[None, :, 0], shape, 0)[0]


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
