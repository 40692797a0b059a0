"""Tells when a picture holds more targets than the detector can count."""

from collections.abc import Sequence

from irwatch.limits import MAX_DETECTIONS

NOTICE = "the picture is too crowded to count; there are more targets than are reported"
# With less room than this for each, in pixels, they merge and hide each other: in simulated swarms
# over a fifth are then missed, and the count no longer grows with their number.
MIN_ROOM, MIN_CROWD, MIN_SCORE = 3200, 20, 0.5


def is_crowded(scores: Sequence[float], shape: tuple[int, ...]) -> bool:
    count = sum(score >= MIN_SCORE for score in scores)
    return len(scores) >= MAX_DETECTIONS or count >= max(MIN_CROWD, shape[0] * shape[1] / MIN_ROOM)
