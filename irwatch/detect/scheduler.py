"""All that a detector carries from one of a camera's frames to the next."""

import math
from collections.abc import Iterable

from irwatch.detect.interface import DetectorInput, DetectorOutput
from irwatch.detect.reference import ReferenceFrames
from irwatch.detect.regions import RegionOfInterest, next_regions, pack, unpack
from irwatch.types import SECOND, Floats, Offset, Pixels
from irwatch.v1.frame_pb2 import FrameInfo
from irwatch.v1.state_pb2 import SearchState

# Timestamps jitter, and a sweep that is nearly due must not wait for another frame.
EARLY_SHARE = 0.95
# A camera that turns by more in a frame is swept in each, for new scenery keeps coming in.
TURNING_PIXELS = 2


class SearchScheduler:
    """From its `snapshot()` and its saved references, a new one goes on as this one would."""

    def __init__(
        self, sweep_seconds: float, snapshot: bytes = b"", saved: Iterable[bytes] = ()
    ) -> None:
        self.references = ReferenceFrames(saved)
        self.has_new_reference = False  # From the last frame.
        self._sweep_ns = EARLY_SHARE * sweep_seconds * SECOND
        self._state = SearchState.FromString(snapshot)

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def input_for(
        self, pixels: Pixels, info: FrameInfo, bias: Floats | None = None
    ) -> DetectorInput:
        regions = None if self._is_due(info) else self._regions(info)
        return self.references.input_for(pixels, info.number, _offset(info), bias, regions)

    def update(self, output: DetectorOutput, info: FrameInfo) -> None:
        self.has_new_reference = output.picture is not None
        if self.has_new_reference:
            self.references.keep(output.picture, info.number, _offset(info))
        if self._sweep_ns:
            state = self._state
            state.regions = pack(next_regions(self._regions(info), output.detections))
            if self._is_due(info):
                state.swept_ns = info.time_ns
            state.offset_x, state.offset_y = _offset(info)

    def _is_due(self, info: FrameInfo) -> bool:
        state = self._state
        return (
            not state.HasField("swept_ns")
            or not 0 < info.time_ns - state.swept_ns < self._sweep_ns
            or math.hypot(*self._slide(info)) > TURNING_PIXELS
        )

    def _regions(self, info: FrameInfo) -> list[RegionOfInterest]:
        return unpack(self._state.regions, self._slide(info))

    def _slide(self, info: FrameInfo) -> Offset:
        x, y = _offset(info)
        return x - self._state.offset_x, y - self._state.offset_y


def _offset(info: FrameInfo) -> Offset:
    motion = info.motion
    return motion.x, motion.y
