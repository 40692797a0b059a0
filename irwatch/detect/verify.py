"""The second look at the proposer's candidates. Needs only numpy."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from irwatch.models.layout import BORDER, CLOSE_UP, CLOSE_UP_TARGET, STRIDE
from irwatch.models.peaks import Array, boxes_at, logit
from irwatch.types import Detections, Floats, Grey

Integers = NDArray[np.intp]

# Every strong candidate gets a second look, and so do the best few weak ones. That bounds the
# cost of clutter, but not the size of a swarm.
STRONG_SCORE = 0.25
# The least score and the number of the weak ones. A still gets more, for it has no next frame.
WEAK_IN_VIDEO, WEAK_IN_STILLS = (0.08, 2), (0.03, 5)
# The weights of the two logits in the final one, and of the verifier's box. From validation.
PROPOSER_WEIGHT, VERIFIER_WEIGHT, BOX_WEIGHT = 0.55, 0.5, 0.85


class Verified(NamedTuple):
    centres: Array
    sizes: Array
    logits: Array
    classes: Floats


def shortlist(peaks: Floats, shape: tuple[int, ...], weak: int) -> Detections:
    # Two peaks may be one target, so some spare ones go in.
    peaks = peaks[: np.count_nonzero(peaks[:, 0] >= logit(STRONG_SCORE)) + 2 * weak]
    found = boxes_at(peaks, shape)
    return found[: int(np.count_nonzero(found.scores >= STRONG_SCORE)) + weak]


def windows(centres: Array, sizes: Array) -> tuple[Integers, Integers]:
    """Each window's first pixel (x, y), and the step between its samples."""
    steps = np.ceil(sizes.max(axis=-1) / CLOSE_UP_TARGET).astype(np.intp)
    return np.floor(centres - steps[..., None] * ((CLOSE_UP - 1) / 2)).astype(np.intp), steps


def close_ups(pair: Grey, candidates: Detections) -> Grey:
    """The verifier's input."""
    corners, steps = windows(candidates.centres, candidates.boxes[:, 2:])
    cut = np.zeros((len(steps), CLOSE_UP, CLOSE_UP, 2), np.uint8)
    for window, (x, y), step in zip(cut, (corners + BORDER).tolist(), steps.tolist(), strict=True):
        left, top = max(0, -(x // step)), max(0, -(y // step))
        for channel, picture in enumerate(pair):
            part = picture[y + top * step :: step, x + left * step :: step]
            part = part[: CLOSE_UP - top, : CLOSE_UP - left]
            window[top : top + part.shape[0], left : left + part.shape[1], channel] = part
    return cut


def judge(centres: Array, sizes: Array, logits: Array, values: Floats) -> Verified:
    """The candidates, revised by the verifier's values for each."""
    corners, steps = windows(centres, sizes)
    step = steps[..., None]
    seen_centres = corners + 0.5 + step * ((CLOSE_UP - 1) / 2 + values[..., 1:3] * STRIDE)
    seen_sizes = step * STRIDE * np.exp(np.minimum(values[..., 3:5], 3))
    odds = np.exp(values[..., 5:] - values[..., 5:].max(axis=-1, keepdims=True))
    return Verified(
        centres + BOX_WEIGHT * (seen_centres - centres),
        sizes + BOX_WEIGHT * (seen_sizes - sizes),
        PROPOSER_WEIGHT * logits + VERIFIER_WEIGHT * values[..., 0],
        odds / odds.sum(axis=-1, keepdims=True),
    )
