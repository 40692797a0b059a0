"""What a frame offers the tracker: the detector's boxes and the scene model's spots."""

from typing import NamedTuple

import numpy as np

from irwatch.models.peaks import logit
from irwatch.scene import spots as columns
from irwatch.track.settings import TrackerSettings
from irwatch.types import Detections, Floats

# A detection with this score, or a spot of this strength, leaves a track's evidence as it is.
NEUTRAL_SCORE, NEUTRAL_STRENGTH = 0.2, 3.0
# The log-odds of each unit of strength, and the most that one measurement can give.
STRENGTH_WEIGHT, MAX_WEIGHT = 0.6, 3.0


class Measurement(NamedTuple):
    x: float  # Its centre.
    y: float
    width: float
    height: float
    score: float = 0  # The detector's, if that saw it.
    strength: float = 0  # As a spot, if it is one.

    @property
    def weight(self) -> float:
        """The log-odds that something is there."""
        detected = logit(self.score) - logit(NEUTRAL_SCORE)
        return min(max(detected, STRENGTH_WEIGHT * (self.strength - NEUTRAL_STRENGTH)), MAX_WEIGHT)

    def starts_track(self, settings: TrackerSettings) -> bool:
        return self.score >= settings.start_score or self.strength >= settings.start_strength

    def is_sure(self, settings: TrackerSettings) -> bool:
        return self.score >= settings.sure_score or self.strength >= settings.sure_strength


def measurements_of(found: Detections, spots: Floats | None = None) -> list[Measurement]:
    """A spot in a detection's box is the same thing, seen in another way."""
    rows = np.zeros((len(found), 6))
    rows[:, :2], rows[:, 2:4], rows[:, 4] = found.centres, found.boxes[:, 2:], found.scores
    alone = []
    if spots is not None and len(spots):
        if len(rows):
            apart = np.abs(spots[:, : columns.WIDTH] - rows[:, None, :2])
            inside = (apart <= rows[:, None, 2:4] / 2 + 2).all(axis=2)
            rows[:, 5] = (inside * spots[:, columns.STRENGTH]).max(axis=1)
            spots = spots[~inside.any(axis=0)]
        alone = [Measurement(x, y, w, w, 0, strength) for x, y, w, strength in spots.tolist()]
    return [*map(Measurement._make, rows.tolist()), *alone]
