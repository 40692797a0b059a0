"""Turns temperatures, in floats or signed numbers, into counts of 16 bits."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from irwatch.errors import BadInputError
from irwatch.types import Pixels

Values = NDArray[Any]

MIDDLE, TOP = 2**15, 2**16 - 1
# The counts that the usual span of values gets at most, and that the noise gets. The rest of the
# range is room for what the frames that were looked at did not show.
SPAN_COUNTS, NOISE_COUNTS = 4096, 4
# A wider span is squeezed to fit its extremes, down to this many. Beyond that, they are clipped.
LEAST_SPAN_COUNTS = 256


def are_counts(values: Values) -> bool:
    """Whole numbers from 0 to 65535, which are used bit for bit."""
    kind = values.dtype
    return kind.char in "BH" or (kind.kind in "ui" and values.min() >= 0 and values.max() <= TOP)


def as_counts(values: Values) -> Pixels:
    if not are_counts(values):
        raise BadInputError("its pixels are not whole numbers from 0 to 65535")
    pixels: Pixels = np.array(values, "u1" if values.itemsize == 1 else "u2", order="C")
    return pixels


class Scale(NamedTuple):
    """One for a whole source, so that no frame's level or gain differs from the next one's."""

    middle: float
    step: float  # For one count.

    @classmethod
    def fit(cls, frames: Sequence[Values]) -> "Scale":
        if any(each.dtype.kind not in "uif" for each in frames):
            raise BadInputError("its pixels are not numbers")
        rows = [each[:: len(each) // 64 + 1].astype(float) for each in frames]
        values = np.concatenate([each[np.isfinite(each)] for each in rows])
        if not len(values):
            raise BadInputError("none of its pixels has a value")
        low, middle, high = np.percentile(values, (0.1, 50, 99.9))
        reach = max(np.abs(each[np.isfinite(each)] - middle).max(initial=0) for each in frames)
        is_whole = all(each.dtype.kind != "f" for each in frames)
        if is_whole and reach < MIDDLE:
            return cls(round(middle), 1)
        with np.errstate(invalid="ignore"):
            steps = np.concatenate([np.abs(np.diff(each)).ravel() for each in rows])
        noise = np.median(np.append(steps[np.isfinite(steps)], 0))
        span = high - low or reach or 1
        widest = min(2 * reach / MIDDLE, span / LEAST_SPAN_COUNTS)
        return cls(middle, max(span / SPAN_COUNTS, noise / NOISE_COUNTS, widest, is_whole))

    def __call__(self, values: Values) -> Pixels:
        """A pixel without a value gets the middle one."""
        counts = (values.astype(float) - self.middle) / self.step + MIDDLE + 0.5
        pixels: Pixels = np.nan_to_num(counts, nan=MIDDLE).clip(0, TOP).astype(np.uint16, order="C")
        return pixels


def as_pixels(values: Values) -> Pixels:
    """Of a still, which has a scale of its own."""
    return as_counts(values) if are_counts(values) else Scale.fit([values])(values)
