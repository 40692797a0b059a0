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


def logits_of(scores: Floats) -> Floats:
    return np.log(scores / np.maximum(1 - scores, 1e-6))


def local_peaks(
    maps: Floats, stride: int, min_score: float, corners: Floats | None = None
) -> Floats:
    """(logit, centre x, centre y, width, height) in pixels, best first, from a picture's maps.

    With `corners`, the maps are those of windows that start there.
    """
    height, width = maps.shape[-3:-1]
    # A rim around each spares the neighbours a test for the edge.
    logits = np.full(
        (maps.size // (height * width * 5), height + 2, width + 2), -np.inf, np.float32
    )
    logits[:, 1:-1, 1:-1] = maps[..., 0]
    flat = logits.ravel()
    places = (flat >= logit(min_score)).nonzero()[0]
    around = flat[places + (_DY * (width + 2) + _DX)]
    windows, rows, columns = np.unravel_index(places[around[4] == around.max(axis=0)], logits.shape)
    peaks = maps.reshape(-1, height, width, 5)[windows, rows - 1, columns - 1]
    peaks[:, 1] += columns - 0.5
    peaks[:, 2] += rows - 0.5
    peaks[:, 3:] = np.exp(np.minimum(peaks[:, 3:], 6))
    peaks[:, 1:] *= stride
    if corners is not None:
        peaks[:, 1:3] += corners[windows]
    return peaks[(-peaks[:, 0]).argsort(kind="stable")[:MAX_PEAKS]]


def boxes_at(peaks: Floats, shape: tuple[int, ...]) -> Detections:
    return distinct_boxes(peaks[None, :, 1:3], peaks[None, :, 3:], peaks[None, :, 0], shape, 0)[0]


def suppress(centres: Any, sizes: Any, valid: Any, passes: int | None = None) -> Any:
    """Which of (pictures, candidates), best first, to keep. It takes arrays or tensors.

    A candidate is dropped if its centre lies in the box of a better one that is kept: IoU fails
    for tiny boxes. Each pass settles one more link of a chain; by default they all are.
    """
    if valid.shape[1] < 2:
        return valid
    x, y, reach = centres[..., 0], centres[..., 1], (sizes / 2).clip(min=MIN_SEPARATION)
    ranks = valid.cumsum(1)
    covers = (
        (abs(x[:, None] - x[..., None]) <= reach[..., :1])
        & (abs(y[:, None] - y[..., None]) <= reach[..., 1:])
        & (ranks[..., None] < ranks[:, None])
    )
    if not passes and not covers.any():
        return valid
    kept = valid
    for _ in range(passes or valid.shape[1]):
        before, kept = kept, valid & ~(covers & kept[..., None]).any(1)
        if not passes and (kept == before).all():
            break
    return kept


def distinct_boxes(
    centres: Array,
    sizes: Array,
    logits: Array,
    shape: tuple[int, ...],
    min_score: float,
    classes: Floats | None = None,
) -> list[Detections]:
    """One box, inside the picture, for each target among (pictures, candidates). Best first."""
    order = np.arange(len(logits))[:, None], (-logits).argsort(kind="stable")
    centres, sizes, logits = centres[order], sizes[order], logits[order]
    halves = sizes / 2
    starts = np.maximum(centres - halves, 0)
    inside = np.minimum(centres + halves, (shape[1], shape[0])) - starts
    # A box with no area lies wholly in the padding.
    valid = (logits >= logit(min_score)) & (inside[..., 0] > 0) & (inside[..., 1] > 0)
    kept = suppress(centres, sizes, valid)
    boxes = np.concatenate([starts, inside], axis=2, dtype=np.float32)
    scores = (1 / (1 + np.exp(-logits))).astype(np.float32)
    classes = None if classes is None else classes[order]
    found = []
    for n, each in enumerate(kept):
        rows = n, each.nonzero()[0][:MAX_DETECTIONS]
        found.append(
            Detections(boxes[rows], scores[rows], None if classes is None else classes[rows])
        )
    return found
