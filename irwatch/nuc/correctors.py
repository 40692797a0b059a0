"""The corrections that `--nuc` chooses from. A corrector serves one camera."""

from collections.abc import Callable
from typing import Protocol, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.errors import NotFoundError
from irwatch.nuc.bias import GRID, TERMS, bias_field, bias_weights, estimate_bias
from irwatch.types import Floats, Pixels
from irwatch.v1.state_pb2 import BiasState

# The field drifts over minutes, so it is estimated once in this many frames...
REFRESH_FRAMES = 50
# ...and averaged over about this many estimates.
MEMORY = 8


class Corrector(Protocol):
    def correct(self, pixels: Pixels, index: int) -> Pixels:
        """The picture of frame `index`, corrected, at the same size, depth and scale."""

    def snapshot(self) -> bytes:
        """The state from which a new corrector goes on exactly as this one would."""


class NoCorrection:
    def __init__(self, snapshot: bytes = b"") -> None:
        pass

    def correct(self, pixels: Pixels, index: int) -> Pixels:
        return pixels

    def snapshot(self) -> bytes:
        return b""


class CubicCorrector:
    """Subtracts a smooth bias field, such as warm optics give."""

    def __init__(self, snapshot: bytes = b"") -> None:
        self._state = BiasState.FromString(snapshot)
        self._weights = self._current_weights()
        self._field: NDArray[np.signedinteger] | None = None

    def correct(self, pixels: Pixels, index: int) -> Pixels:
        weights = self.estimate(pixels, index)
        if not weights.any():
            return pixels
        if self._field is None:
            field = np.rint(bias_field(weights, self._state.width, self._state.height))
            self._field = field.astype(np.int16 if pixels.itemsize == 1 else np.int32)
        depth = cv2.CV_8U if pixels.itemsize == 1 else cv2.CV_16U
        return cast(Pixels, cv2.subtract(pixels, self._field, dtype=depth))

    def estimate(self, pixels: Pixels, index: int) -> Floats:
        """The weights of the field that `correct` would subtract, for a GPU to subtract instead."""
        height, width = pixels.shape
        layout = (width, height, 8 * pixels.itemsize)
        if layout != (self._state.width, self._state.height, self._state.bits):
            self._state = BiasState(
                width=width, height=height, bits=layout[2], coefficients=[0] * len(TERMS)
            )
        if index >= self._state.due:
            if width >= GRID[0] and height >= GRID[1]:
                self._refresh(pixels)
            self._state.due = index + REFRESH_FRAMES
            self._weights, self._field = self._current_weights(), None
        return self._weights

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def _refresh(self, pixels: Pixels) -> None:
        state = self._state
        thumbnail = cv2.resize(pixels.astype(np.float32), GRID, interpolation=cv2.INTER_AREA)
        state.estimates = min(state.estimates + 1, MEMORY)
        old = np.array(state.coefficients)
        mean = old + (estimate_bias(thumbnail.astype(float)) - old) / state.estimates
        state.coefficients[:] = mean
        state.strength = state.offset = 0
        if np.abs(mean).sum() > 0.1:  # Less would round to nothing.
            sample = pixels[::8, ::8]
            field = bias_field(bias_weights(mean), sample.shape[1], sample.shape[0])
            state.strength, state.offset = _fit_range(sample, field)

    def _current_weights(self) -> Floats:
        state = self._state
        return bias_weights(np.array(state.coefficients or [0]) * state.strength, -state.offset)


def _fit_range(sample: Pixels, field: Floats) -> tuple[float, float]:
    """How much of the field to remove, and what level to add, so that the picture is not clipped.

    Clipping would erase the targets in that part of the picture.
    """
    top = np.iinfo(sample.dtype).max
    for strength in (1, 0.75, 0.5, 0.25):
        low, high = np.percentile(sample - strength * field, (0.2, 99.8))
        if high - low <= top:
            margin = min(0.02 * (high - low), (top - (high - low)) / 2)
            return strength, float(min(max(0, margin - low), top - margin - high))
    return 0, 0


CORRECTORS: dict[str, Callable[[bytes], Corrector]] = {
    "cubic": CubicCorrector,
    "none": NoCorrection,
}


def open_corrector(name: str, snapshot: bytes = b"") -> Corrector:
    if name not in CORRECTORS:
        raise NotFoundError(f"no correction named {name!r}; choose from: {', '.join(CORRECTORS)}")
    return CORRECTORS[name](snapshot)
