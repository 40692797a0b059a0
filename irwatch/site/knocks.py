"""Notices that a fixed camera has been knocked: its scene rests, moves at once, and rests again."""

import math
import zlib

from irwatch.geometry.camera import focal_length, pointing_error
from irwatch.types import SECOND
from irwatch.v1.frame_pb2 import FrameInfo
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.state_pb2 import KnockState

KNOCKED = "it has been knocked"
# A scene is at rest once it has stayed within this many pixels for this long.
REST_PIXELS, REST_NS = 1.5, 2 * SECOND
# A slower change is clouds, in a picture that shows nothing else.
MAX_MOVE_NS = 8 * SECOND
MIN_PIXELS = 4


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
        state, now = self._state, info.time_ns
        if info.HasField("motion") and not (info.fault or self._pose.HasField("time")):
            x, y = info.motion.x, info.motion.y
            if not state.stay_ns or math.hypot(x - state.stay_x, y - state.stay_y) > REST_PIXELS:
                state.stay_x, state.stay_y, state.stay_ns = x, y, now
            elif abs(now - state.stay_ns) >= REST_NS:
                is_sudden = 0 < state.stay_ns - state.rested_ns < MAX_MOVE_NS
                if is_sudden and math.hypot(x - state.rest_x, y - state.rest_y) >= MIN_PIXELS:
                    state.moved_x += x - state.rest_x
                    state.moved_y += y - state.rest_y
                state.rest_x, state.rest_y, state.rested_ns = x, y, now
        pixels = math.hypot(state.moved_x, state.moved_y)
        degrees = math.degrees(math.atan(pixels / focal_length(self._pose, width)))
        return degrees if pixels >= MIN_PIXELS and degrees > pointing_error(self._pose) else 0


def _checksum(pose: Pose) -> int:
    return zlib.crc32(pose.SerializeToString(deterministic=True))
