"""The tracker's thresholds, chosen on the validation clips."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrackerSettings:
    min_score: float = 0.1  # Weaker detections are not even considered.
    start_score: float = 0.4  # A weaker detection may extend a track, but not start one.
    # A detection with this score leaves a track's evidence as it is.
    neutral_moving: float = 0.65
    neutral_at_rest: float = 0.92
    trust: float = 1.0  # The log-odds that are added to each detection of a confirmed track.
    # A target has moved once it is this many pixels, and a fifth of itself, away.
    travel: float = 1.5
    miss_cost: float = 0.8
    confirm_evidence: float = 5.0
    max_evidence: float = 20.0
    confirm_hits: int = 3
    coast_seconds: float = 0.3  # An unseen track is reported for this long...
    memory_seconds: float = 3.0  # ...and keeps its ID for this long.
    # The acceleration noise, in px^2/s^3, of a new track, and its bounds.
    process_noise: float = 3000.0
    min_process_noise: float = 300.0
    max_process_noise: float = 30000.0
    hidden_frames: int = 40  # How long a track may stay behind another target.
    start_speed: float = 200.0  # The spread of a new track's velocity, px/s.
    gate: float = 14.0  # The squared Mahalanobis distance that 99.9% of true matches stay under.
    jump: float = 50.0  # How far, in pixels, a jolt of the camera may throw a track.
    class_memory: int = 200  # Frames.
    class_sharpness: float = 0.75  # Below 1, since the network is too sure on new cameras.
