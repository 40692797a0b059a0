"""Two-point calibration: each pixel's gain and offset, from a cold and a hot flat field."""

import functools
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import cast

import cv2
import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from irwatch.errors import BadInputError
from irwatch.nuc.defects import Filler, Places
from irwatch.types import Floats, Pixels
from irwatch.util.files import replacing, require

FORMAT = {"irwatch_calibration": "1"}
# A pixel is dead if its response, or its noise, is off by these factors.
MAX_GAIN, MAX_NOISE = 2, 6
MIN_SPAN = 4


@dataclass(frozen=True)
class Calibration:
    gains: Floats
    offsets: Floats
    dead: Places
    bits: int

    def apply(self, pixels: Pixels) -> Pixels:
        if (pixels.shape, 8 * pixels.itemsize) != (self.gains.shape, self.bits):
            raise BadInputError(
                f"the calibration is for {_describe(self.gains.shape, self.bits)}, "
                f"and the frame is {_describe(pixels.shape, 8 * pixels.itemsize)}"
            )
        depth = cv2.CV_8U if self.bits == 8 else cv2.CV_16U
        even = cast(Pixels, cv2.add(pixels * self.gains, self.offsets, dtype=depth))
        self._filler.fill(even)
        return even

    @functools.cached_property
    def _filler(self) -> Filler:
        return Filler(self.dead, self.gains.shape)

    def save(self, path: Path) -> None:
        arrays = {name: np.ascontiguousarray(value) for name, value in asdict(self).items()}
        with replacing(path) as draft:
            draft.write_bytes(save(arrays, FORMAT))

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        try:
            with safe_open(require(path), "np") as file:
                if file.metadata() == FORMAT:
                    gains, offsets, dead, bits = map(
                        file.get_tensor, ("gains", "offsets", "dead", "bits")
                    )
                    return cls(gains, offsets, dead, int(bits[0]))
        except (SafetensorError, OSError):
            pass
        raise BadInputError(f"{path} is not a calibration that this irwatch can read")


def calibrate(cold: Iterable[Pixels], hot: Iterable[Pixels]) -> Calibration:
    """Corrected pictures keep the sensor's mean scale and level."""
    (low, low_noise, layout), (high, high_noise, other) = _moments(cold), _moments(hot)
    if layout != other:
        raise BadInputError(
            f"the cold frames are {_describe(*layout)}, the hot {_describe(*other)}"
        )
    span = np.median(high - low)
    if abs(span) < MIN_SPAN:
        raise BadInputError(f"the two flat fields are only {abs(span):.1f} counts apart")
    response, noise = (high - low) / span, np.maximum(low_noise, high_noise)
    dead = (response < 1 / MAX_GAIN) | (response > MAX_GAIN)
    dead |= noise > MAX_NOISE * max(1, float(np.median(noise)))
    if dead.mean() > 0.1:
        raise BadInputError(f"{dead.mean():.0%} of the pixels look dead; are both fields flat?")
    gains = 1 / np.where(dead, 1, response)
    offsets = low[~dead].mean() - gains * low
    return Calibration(
        gains.astype(np.float32), offsets.astype(np.float32), np.flatnonzero(dead), layout[1]
    )


def _moments(frames: Iterable[Pixels]) -> tuple[Floats, Floats, tuple[tuple[int, ...], int]]:
    """Each pixel's mean and standard deviation, and the frames' shape and depth."""
    layouts, count, sums = set(), 0, np.zeros((2, 1, 1))
    for pixels in frames:
        layouts.add((pixels.shape, 8 * pixels.itemsize))
        if len(layouts) > 1:
            raise BadInputError("the frames of a flat field differ in size or depth")
        sums, count = sums + np.array([pixels, pixels.astype(float) ** 2]), count + 1
    mean, square = sums / count
    return mean, np.sqrt(np.maximum(square - mean**2, 0)), layouts.pop()


def _describe(shape: tuple[int, ...], bits: int) -> str:
    return f"{shape[1]}x{shape[0]} at {bits} bits"
