"""The second look at the proposer's candidates. Needs only numpy."""

import numpy as np
from numpy.typing import NDArray

from irwatch.detect.layout import CLOSE_UP, CLOSE_UP_TARGET, MID_GREY, STRIDE
from irwatch.detect.peaks import Array, distinct_boxes, logit
from irwatch.types import Detections, Floats

Integers = NDArray[np.intp]

# Every strong candidate gets a second look, and so do the best few weak ones. That bounds the
# cost of clutter, but not the size of a swarm.
WEAK_SCORE, STRONG_SCORE, WEAK_CANDIDATES = 0.04, 0.25, 4
# The weights of the two logits in the final one, and of the verifier's box. From validation.
PROPOSER_WEIGHT, VERIFIER_WEIGHT, BOX_WEIGHT = 0.5, 0.6, 0.7


def shortlist(candidates: Detections) -> Detections:
    strong = int((candidates.scores >= STRONG_SCORE).sum())
    return candidates[: strong + WEAK_CANDIDATES]


def windows(centres: Array, sizes: Array) -> tuple[Integers, Integers]:
    """Each window's first pixel (x, y), and the step between its samples."""
    steps = np.ceil(sizes.max(axis=-1) / CLOSE_UP_TARGET).astype(np.intp)
    return np.floor(centres - steps[..., None] * ((CLOSE_UP - 1) / 2)).astype(np.intp), steps


def close_ups(picture: NDArray[np.uint8], corners: Integers, steps: Integers) -> NDArray[np.uint8]:
    """The verifier's input. Beyond the picture's edge it is mid-grey."""
    cut = np.full((len(steps), CLOSE_UP, CLOSE_UP, 1), MID_GREY, np.uint8)
    for window, (x, y), step in zip(cut, corners.tolist(), steps.tolist(), strict=True):
        left, top = max(0, -(x // step)), max(0, -(y // step))
        part = picture[y + top * step :: step, x + left * step :: step][
            : CLOSE_UP - top, : CLOSE_UP - left
        ]
        window[top : top + part.shape[0], left : left + part.shape[1], 0] = part
    return cut


def judge(
    centres: Array, sizes: Array, logits: Array, values: Floats
) -> tuple[Array, Array, Array]:
    """The candidates' centres, sizes and logits, revised by the verifier's five values for each."""
    corners, steps = windows(centres, sizes)
    step = steps[..., None]
    seen_centres = corners + 0.5 + step * ((CLOSE_UP - 1) / 2 + values[..., 1:3] * STRIDE)
    seen_sizes = step * STRIDE * np.exp(np.minimum(values[..., 3:], 3))
    return (
        centres + BOX_WEIGHT * (seen_centres - centres),
        sizes + BOX_WEIGHT * (seen_sizes - sizes),
        PROPOSER_WEIGHT * logits + VERIFIER_WEIGHT * values[..., 0],
    )


def verdicts(
    centres: Array, sizes: Array, logits: Array, shape: tuple[int, ...], min_score: float
) -> Detections:
    """One picture's detections, best first, from its judged candidates."""
    order = np.argsort(-logits, kind="stable")[: np.count_nonzero(logits >= logit(min_score))]
    return (
        distinct_boxes(centres[order], sizes[order], logits[order], shape)
        if len(order)
        else Detections()
    )
