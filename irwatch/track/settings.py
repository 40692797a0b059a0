"""The tracker's thresholds, chosen on the validation clips."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrackerSettings:
    min_score: float = 0.15  # Weaker detections are not even considered.
    start_score: float = 0.35  # A weaker detection may extend a track, but not start one.
    neutral_score: float = 0.35  # A detection with this score leaves the evidence as it is.
    miss_cost: float = 0.7
    confirm_evidence: float = 3.0
    max_evidence: float = 12.0
    confirm_hits: int = 3
    coast_seconds: float = 0.2  # An unseen track is reported for this long...
    memory_seconds: float = 3.0  # ...and keeps its ID for this long.
    acceleration_noise: float = 3000.0  # px^2/s^3
    start_speed: float = 200.0  # The spread of a new track's velocity, px/s.
    gate: float = 14.0  # The squared Mahalanobis distance that 99.9% of true matches stay under.
    jump: float = 50.0  # How far, in pixels, a jolt of the camera may throw a track.
