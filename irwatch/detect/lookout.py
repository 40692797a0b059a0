"""All that a detector carries from one of a camera's frames to the next."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from irwatch.detect.leads import Lead, next_leads, pack, unpack
from irwatch.detect.memory import Memory, Sighting, View
from irwatch.types import SECOND, Floats, Offset, Pixels
from irwatch.v1.state_pb2 import LookoutState

# Timestamps jitter, and a sweep that is nearly due must not wait for another frame.
EARLY_SHARE = 0.95
# A camera that turns by more in a frame is swept in each, for new scenery keeps coming in.
TURNING_PIXELS = 2


class Moment(NamedTuple):
    number: int
    time_ns: int
    offset: Offset


class Lookout:
    """From its `snapshot()` and what its memory has saved, a new one goes on as this one would."""

    def __init__(
        self, sweep_seconds: float, snapshot: bytes = b"", saved: Iterable[bytes] = ()
    ) -> None:
        self.memory = Memory(saved)
        self._sweep_ns = EARLY_SHARE * sweep_seconds * SECOND
        self._state = LookoutState.FromString(snapshot)

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def view(self, pixels: Pixels, at: Moment, bias: Floats | None = None) -> View:
        leads = None if self._is_due(at) else self._leads(at)
        return self.memory.view(pixels, at.number, at.offset, bias, leads)

    def note(self, sighting: Sighting, at: Moment) -> None:
        if sighting.picture is not None:
            self.memory.keep(sighting.picture, at.number, at.offset)
        if self._sweep_ns:
            state = self._state
            state.leads = pack(next_leads(self._leads(at), sighting.detections))
            if self._is_due(at):
                state.swept_ns = at.time_ns
            state.offset_x, state.offset_y = at.offset

    def _is_due(self, at: Moment) -> bool:
        state = self._state
        return (
            not state.HasField("swept_ns")
            or not 0 < at.time_ns - state.swept_ns < self._sweep_ns
            or math.hypot(*self._slide(at)) > TURNING_PIXELS
        )

    def _leads(self, at: Moment) -> list[Lead]:
        return unpack(self._state.leads, self._slide(at))

    def _slide(self, at: Moment) -> Offset:
        return at.offset[0] - self._state.offset_x, at.offset[1] - self._state.offset_y
