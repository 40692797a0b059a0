"""Tells a picture of nothing from a picture of a clear sky."""

import zlib
from typing import NamedTuple

import cv2
import numpy as np

from irwatch.nuc.motion import thumbnail_of
from irwatch.types import SECOND, Pixels
from irwatch.v1.state_pb2 import SightState

# A 9 Hz core sends each image three times; a shutter freezes it for a second or more.
FROZEN_REPEATS, FROZEN_NS = 4, int(0.4 * SECOND)
SATURATED_SHARE = 0.9
# The lens counts as covered when the detail falls to this share of what the camera used to see.
COVERED_SHARE, DETAIL_MEMORY = 0.12, 100
# Compression changes a repeated picture a little. That is told from a quiet scene only by being far
# less than the last real change, and only for the two repeats of a 9 Hz core or within a freeze.
CODEC_COUNTS, CODEC_SHARE = 10, 0.2
GRID = (40, 32)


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
        state, checksum = self._state, zlib.crc32(np.ascontiguousarray(pixels).data)
        last, self._last, change = self._last, pixels, np.inf
        if state.HasField("checksum") and checksum == state.checksum:
            change = 0
        elif (
            last is not None
            and last.shape == pixels.shape
            and last.itemsize == pixels.itemsize == 1
        ):
            change = cv2.norm(last, pixels, cv2.NORM_INF)
        state.checksum = checksum
        tolerance = min(CODEC_COUNTS, CODEC_SHARE * (state.change or np.inf)) * (state.repeats < 2)
        tolerance, state.seen_ns = (
            CODEC_COUNTS if self._is_frozen(state.seen_ns) else tolerance,
            time_ns,
        )
        if change <= tolerance:
            state.repeats += 1
            return Sight(
                True, state.fault or ("the picture is frozen" if self._is_frozen(time_ns) else "")
            )
        state.repeats, state.changed_ns = 0, time_ns
        state.change = change if change < np.inf else state.change
        state.fault = self._fault(pixels, turning)
        return Sight(False, state.fault)

    def _is_frozen(self, time_ns: int) -> bool:
        return (
            self._state.repeats >= FROZEN_REPEATS and time_ns - self._state.changed_ns >= FROZEN_NS
        )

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
        if _rank(small, 0.9) - _rank(small, 0.1) < max(0.8, 4 * noise):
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
        state.detail += (detail - state.detail) / DETAIL_MEMORY
        return ""


def _rank(values: cv2.typing.MatLike, share: float) -> float:
    rank = int(share * values.size)
    return float(np.partition(values, rank, axis=None)[rank])
