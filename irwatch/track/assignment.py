"""Pairs tracks with measurements. Tiny boxes barely overlap, so it goes by distance."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from irwatch.track.measurements import Measurement
from irwatch.track.settings import TrackerSettings
from irwatch.track.track import Track
from irwatch.types import SECOND

Pair = tuple[Track, Measurement]

UNMATCHED = 1e9
# A spot can be a target of up to this many times its own width. Of a larger one, it is a part.
MAX_SPOT_RATIO = 4
# Where a target has turned, it leaves a spot in the residual, nearer to its prediction than it is.
# So while the detector sees a target, a spot stands in only for want of a detection.
SPOT_COST, DETECTED_NS = 30, SECOND
# And then only while its place is this certain, in pixels: a wide gate always holds some spot.
MAX_SPOT_SIGMA = 5


def assign(
    tracks: list[Track], measurements: list[Measurement], settings: TrackerSettings, jump: float = 0
) -> list[Pair]:
    """The likeliest one-to-one pairing, within each track's gate or else within `jump`."""
    if not tracks or not measurements:
        return []
    seen_x, seen_y, seen_size, score, weight = np.array(
        [(m.x, m.y, m.width + m.height, m.score, m.weight) for m in measurements]
    ).T
    x, y, size, variance, reach = np.array(
        [
            (t.x, t.y, t.width + t.height, t.innovation_variance, max(t.reach(settings), jump))
            for t in tracks
        ]
    ).T[..., None]
    squared = (seen_x - x) ** 2 + (seen_y - y) ** 2
    allowed = (squared <= reach**2) & ((score > 0) | (size <= MAX_SPOT_RATIO * seen_size))
    unlike = np.log(seen_size / size) ** 2 / (2 * 0.25**2)
    cost = squared / (2 * variance) + np.log(variance) - weight / 2 + np.minimum(unlike, 4)
    was_detected = np.array([t.seen_ns - t.detected_ns <= DETECTED_NS for t in tracks])[:, None]
    allowed &= (score > 0) | ~was_detected | (variance <= MAX_SPOT_SIGMA**2)
    cost += SPOT_COST * (was_detected & (score == 0))
    rows, columns = linear_sum_assignment(np.where(allowed, cost, UNMATCHED))
    return [
        (tracks[row], measurements[column])
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True)
        if allowed[row, column]
    ]
