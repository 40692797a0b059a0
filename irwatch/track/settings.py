"""The tracker's thresholds. They let much clutter through, which the classifier then rejects."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrackerSettings:
    # The detector's scores: the least that extends a track, that starts one, and that is sure.
    min_score: float = 0.1
    start_score: float = 0.25
    sure_score: float = 0.8
    # The same for a moving spot's strength. One at rest starts a track only if it is sure.
    min_strength: float = 3.0
    start_strength: float = 4.5
    sure_strength: float = 7.0
    # Right where a track is expected, a fainter spot will do.
    follow_strength: float = 2.2
    miss_cost: float = 0.8
    confirm_evidence: float = 5.0
    max_evidence: float = 20.0
    confirm_hits: int = 3
    coast_seconds: float = 0.3  # An unseen track is reported for this long...
    recover_seconds: float = 1.2  # ...may take a sure measurement for this long...
    memory_seconds: float = 3.0  # ...and can pass its ID to a new track for this long,
    memory_frames: int = 25  # or for this many frames if that is longer, as when some are dropped.
    # The frames have a gap if they are farther apart than the memory and than this many of the
    # camera's last interval, or than the slowest camera's. No track goes on across a gap...
    gap_intervals: float = 3
    slowest_seconds: float = 120
    outage_seconds: float = 60  # ...but one that is lost in a short one may pass on its ID.
    # The acceleration noise, in px^2/s^3, of a new track, and its bounds.
    process_noise: float = 3000.0
    min_process_noise: float = 300.0
    max_process_noise: float = 30000.0
    hidden_frames: int = 40  # How long a track may stay behind another target.
    start_speed: float = 200.0  # The spread of a new track's velocity, px/s.
    gate: float = 14.0  # The squared Mahalanobis distance that 99.9% of true matches stay under.
    # The gate's radius in pixels: the least for a target, which may turn sharply, and the most.
    min_reach: float = 8.0
    max_reach: float = 200.0
    # How far from its path a lost track may turn up again, beside a jolt.
    lost_reach: float = 100.0
    jump: float = 50.0  # How far, in pixels, a jolt of the camera may throw a track.
