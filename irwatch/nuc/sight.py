"""Tells a picture of nothing from a picture of a clear sky."""

from typing import NamedTuple

import cv2
import numpy as np
import xxhash

from irwatch.nuc.bias import GRID
from irwatch.nuc.motion import thumbnail_of
from irwatch.types import SECOND, Pixels
from irwatch.v1.state_pb2 import SightState

# A 9 Hz core sends each image three times; a shutter freezes it for one to three seconds.
MAX_REPEATS, FROZEN_NS, SHUTTER_NS = 2, int(0.4 * SECOND), 4 * SECOND
# At a low bit rate a quiet scene repeats too, until the next key frame. So where most pictures
# barely change, only a far longer stillness is a freeze.
QUIET_FROZEN_NS, LIVELY_MEAN_CHANGE, LIVELY_MEMORY = 12 * SECOND, 0.2, 25
SATURATED_SHARE = 0.9
# The lens counts as covered when the detail falls to this share of what the camera used to see.
COVERED_SHARE, DETAIL_MEMORY = 0.12, 50
# A picture is examined anew after this many, or once it has changed by this share of its spread.
EXAMINE_FRAMES, LEEWAY_SHARE = 6, 0.15
# Compression changes a repeated picture by up to these counts, and this share of a real change.
CODEC_COUNTS, CODEC_SHARE = 10, 0.2


class Sight(NamedTuple):
    repeat: bool  # It is the last picture again, and so no new evidence.
    fault: str  # Why the camera is blind, unless a target is seen all the same.


class SightCheck:
    """Watches one camera. From its `snapshot()`, a new one goes on as this one would."""

    def __init__(self, snapshot: bytes = b"") -> None:
        self._state = SightState.FromString(snapshot)
        self._last: Pixels | None = None

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def check(self, pixels: Pixels, time_ns: int = 0, turning: bool = False) -> Sight:
        state = self._state
        largest, mean = self._change_to(pixels)
        if largest <= self._tolerance(time_ns):
            state.repeats += 1
            waited = time_ns - state.changed_ns
            limit = FROZEN_NS if state.liveliness > 0.5 else QUIET_FROZEN_NS
            state.frozen |= state.repeats > MAX_REPEATS and waited >= limit
            # In a quiet scene, a hovering drone is seen anew in each picture.
            repeat = state.frozen or state.repeats <= MAX_REPEATS or limit == FROZEN_NS
            return Sight(repeat, state.fault or ("the picture is frozen" if state.frozen else ""))
        if largest < np.inf:
            lively = largest > CODEC_COUNTS or mean > LIVELY_MEAN_CHANGE
            state.change, state.pictures = largest, min(state.pictures + 1, LIVELY_MEMORY)
            state.liveliness += (lively - state.liveliness) / state.pictures
            if state.frozen and largest <= CODEC_COUNTS:  # It was quiet after all.
                state.liveliness = 0
        state.repeats, state.frozen, state.changed_ns = 0, False, time_ns
        state.leeway -= mean
        state.unexamined += 1
        if state.fault or state.leeway <= 0 or state.unexamined >= EXAMINE_FRAMES:
            state.leeway = state.unexamined = 0
            state.fault = self._fault(pixels, turning)
        return Sight(False, state.fault)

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

    def _fault(self, pixels: Pixels, turning: bool) -> str:
        state = self._state
        if min(pixels.shape) < GRID[1]:
            return "the picture is one flat level" if pixels.min() == pixels.max() else ""
        small = cv2.resize(thumbnail_of(pixels), GRID, interpolation=cv2.INTER_AREA)
        sample = pixels[::16, :-1:16]
        if np.count_nonzero(sample == sample.max()) >= SATURATED_SHARE * sample.size:
            return "the picture is saturated, or one flat level"
        # Ranks rather than means, so that burned-in text and stuck pixels count for nothing.
        steps = np.sort(cv2.absdiff(sample, pixels[::16, 1::16]), axis=None)
        sigma = 1.1 * float(steps[: len(steps) * 9 // 10].mean())
        noise = sigma / (pixels.size / small.size) ** 0.5  # What is left of it in a cell.
        spread = _rank(small, 0.9) - _rank(small, 0.1)
        if spread < max(0.8, 4 * noise):
            return "the picture is only noise, as from a covered lens"
        detail = _rank(
            np.abs(small - cv2.blur(small, (3, 3), borderType=cv2.BORDER_REPLICATE)), 0.9
        )
        detail = max(0, detail - 1.6 * noise)
        # A camera that turns may well have turned to an empty sky.
        if turning or not state.detail:
            state.detail = detail
        if detail < COVERED_SHARE * state.detail and state.detail > max(0.5, 3 * noise):
            return "the scene has vanished, as behind a cover or in fog"
        state.leeway = LEEWAY_SHARE * spread
        state.detail += (detail - state.detail) / DETAIL_MEMORY
        return ""


def _rank(values: cv2.typing.MatLike, share: float) -> float:
    rank = int(share * values.size)
    return float(np.partition(values, rank, axis=None)[rank])
