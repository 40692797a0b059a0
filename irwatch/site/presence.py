"""Decides when a target is gone. The rules and the alerts must agree on that."""

from irwatch.track.settings import TrackerSettings
from irwatch.types import SECOND
from irwatch.v1.state_pb2 import RecentTargets
from irwatch.v1.types_pb2 import FrameResult

# A little longer than the tracker keeps an ID for a target that it does not see.
GONE_NS = int((TrackerSettings.memory_seconds + 0.5) * SECOND)
# A longer gap between frames is time in which nobody looked.
MAX_STEP_NS = SECOND


def update_presence(recent: RecentTargets, result: FrameResult) -> list[str]:
    """Enters the result's tracks, and returns the IDs of those that are now gone."""
    now, targets = result.capture_time.ToNanoseconds(), recent.targets
    step = 0 if result.blind else min(max(0, now - recent.time_ns), MAX_STEP_NS)
    recent.time_ns = now
    present = {each.track_id for each in result.detections}
    for track_id in present:
        target = targets[track_id]
        target.seen_ns, target.absent_ns = now, 0
    absent = sorted(set(targets) - present)
    for track_id in absent:
        targets[track_id].absent_ns += step
    return [track_id for track_id in absent if targets[track_id].absent_ns > GONE_NS]
