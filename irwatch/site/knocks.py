"""Notices that a fixed camera has been knocked: its scene moves fast, and does not come back."""

import math
import zlib

from irwatch.geometry.camera import focal_length, pointing_error
from irwatch.types import SECOND
from irwatch.v1.frame_pb2 import FrameInfo
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.state_pb2 import KnockState, SceneSlide

KNOCKED = "it has been knocked"
# A knock moves the scene this far in each moment. Clouds are slower.
MIN_PIXELS, MOMENT_NS = 6, SECOND // 2
# It is judged this long after its end.
REST_NS = 4 * SECOND


class Knocks:
    """For one camera. It starts anew with each pose. A moving mount has none."""

    def __init__(self, pose: Pose, snapshot: bytes = b"") -> None:
        self._pose, self._state = pose, KnockState.FromString(snapshot)
        if self._state.pose_checksum != (checksum := _checksum(pose)):
            self._state = KnockState(pose_checksum=checksum)

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def update(self, info: FrameInfo, width: int) -> float:
        """Returns the degrees by which it has moved, once that is more than its pose allows for."""
        state = self._state
        is_fixed = info.HasField("motion") and not (info.fault or self._pose.HasField("time"))
        if is_fixed and abs(info.time_ns - state.recent.time_ns) >= MOMENT_NS:
            self._follow(SceneSlide(x=info.motion.x, y=info.motion.y, time_ns=info.time_ns))
        pixels = math.hypot(state.moved_x, state.moved_y)
        degrees = math.degrees(math.atan(pixels / focal_length(self._pose, width)))
        return degrees if pixels >= MIN_PIXELS and degrees > pointing_error(self._pose) else 0

    def _follow(self, now: SceneSlide) -> None:
        state = self._state
        start, end = state.start, state.end
        if state.HasField("recent") and _apart(state.recent, now) >= MIN_PIXELS:
            if not state.HasField("start"):
                start.CopyFrom(state.recent)
            end.CopyFrom(now)
        elif state.HasField("start") and abs(now.time_ns - end.time_ns) >= REST_NS:
            # A mast that sways gets nowhere for the time that it takes.
            moments = max(1, abs(end.time_ns - start.time_ns) // MOMENT_NS)
            if _apart(start, end) >= MIN_PIXELS * moments and _apart(start, now) >= MIN_PIXELS:
                state.moved_x += end.x - start.x
                state.moved_y += end.y - start.y
            state.ClearField("start")
        state.recent.CopyFrom(now)


def _apart(one: SceneSlide, other: SceneSlide) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)


def _checksum(pose: Pose) -> int:
    return zlib.crc32(pose.SerializeToString(deterministic=True))
