"""How far two engines' detections lie apart. Needs only numpy."""

import numpy as np

from irwatch.types import Detections

# Detections count for agreement from this score; the other device may report them from half of it.
SURE = 0.5


def disagreement(ours: list[Detections], theirs: list[Detections]) -> tuple[float, float, int]:
    """The largest differences in a box and in a score, and the number of detections compared."""
    errors = [(0.0, 0.0)]
    for found, other in zip([*ours, *theirs], [*theirs, *ours], strict=True):
        for box, score in zip(found.boxes, found.scores, strict=True):
            if score >= SURE:
                gaps = np.abs(other.boxes - box).max(axis=1)
                pairs = zip(gaps.tolist(), np.abs(other.scores - score).tolist(), strict=True)
                errors.append(min(pairs, default=(np.inf, np.inf)))
    return max(box for box, _ in errors), max(score for _, score in errors), len(errors) // 2
