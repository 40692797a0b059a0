"""Tells a repeated or frozen picture from a new one."""

from typing import NamedTuple

import cv2
import numpy as np
import xxhash

from irwatch.scene.renewal import note_picture
from irwatch.types import SECOND, Pixels
from irwatch.v1.state_pb2 import RepeatState

# A 9 Hz core sends each image three times; a shutter freezes it for one to three seconds.
MAX_REPEATS, FROZEN_NS, SHUTTER_NS = 2, int(0.4 * SECOND), 4 * SECOND
# At a low bit rate a quiet scene repeats too, until the next key frame. So where most pictures
# barely change, only a far longer stillness is a freeze.
QUIET_FROZEN_NS, LIVELY_MEAN_CHANGE, LIVELY_MEMORY = 12 * SECOND, 0.2, 25
# Compression changes a repeated picture by up to these counts, and this share of a real change.
CODEC_COUNTS, CODEC_SHARE = 10, 0.2


class Comparison(NamedTuple):
    repeat: bool  # It is the last picture again, and so no new evidence.
    frozen: bool
    change: float | None  # The pixels' mean, if the picture has changed at all.


class RepeatCheck:
    """Watches one camera. From its `snapshot()`, a new one goes on as this one would."""

    def __init__(self, snapshot: bytes = b"") -> None:
        self._state = RepeatState.FromString(snapshot)
        self._last: Pixels | None = None

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def check(self, pixels: Pixels, time_ns: int) -> Comparison:
        state = self._state
        largest, mean = self._change_to(pixels)
        if largest <= self._tolerance(time_ns):
            state.repeats += 1
            waited = time_ns - state.changed_ns
            limit = FROZEN_NS if state.liveliness > 0.5 else QUIET_FROZEN_NS
            state.frozen |= state.repeats > MAX_REPEATS and waited >= limit
            # In a quiet scene, a hovering drone is seen anew in each picture.
            repeat = state.frozen or state.repeats <= MAX_REPEATS or limit == FROZEN_NS
            return Comparison(repeat, state.frozen, None)
        if largest < np.inf:
            lively = largest > CODEC_COUNTS or mean > LIVELY_MEAN_CHANGE
            state.change, state.pictures = largest, min(state.pictures + 1, LIVELY_MEMORY)
            state.liveliness += (lively - state.liveliness) / state.pictures
            if state.frozen and largest <= CODEC_COUNTS:  # It was quiet after all.
                state.liveliness = 0
        state.repeats, state.frozen, state.changed_ns = 0, False, time_ns
        return Comparison(False, False, mean)

    def is_stale(self, pixels: Pixels, time_ns: int, repeat: bool) -> bool:
        if not repeat:
            note_picture(self._state.renewal, pixels, time_ns)
        return self._state.renewal.is_stale

    def _change_to(self, pixels: Pixels) -> tuple[float, float]:
        """The largest and the mean, since the last picture. Infinite if that is not at hand."""
        state = self._state
        checksum = xxhash.xxh3_64_intdigest(np.ascontiguousarray(pixels).data) % 2**32
        is_same = state.HasField("checksum") and checksum == state.checksum
        last, state.checksum = self._last, checksum
        if last is None or (last.shape, last.itemsize) != (pixels.shape, pixels.itemsize):
            self._last = pixels.copy()
            return (0, 0) if is_same else (np.inf, np.inf)
        # The copy of the last picture first takes the differences, and then this picture.
        changes = cv2.absdiff(last, pixels, last)
        largest, mean = float(changes.max()), cv2.sumElems(changes)[0] / last.size
        last[:] = pixels
        return largest, mean

    def _tolerance(self, time_ns: int) -> float:
        state = self._state
        if self._last is not None and self._last.itemsize > 1:  # No lossy codec is that deep.
            return 0
        if state.frozen:
            return CODEC_COUNTS * (time_ns - state.changed_ns < SHUTTER_NS)
        share = CODEC_SHARE * (state.change or np.inf)
        return min(CODEC_COUNTS, share) * (state.repeats < MAX_REPEATS)
