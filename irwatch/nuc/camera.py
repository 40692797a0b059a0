"""Corrects one camera's frames."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from safetensors.numpy import load, save

from irwatch.nuc.calibration import Calibration
from irwatch.nuc.correctors import Corrector
from irwatch.types import Floats, Offset, Pixels

# The first frame of each run of this many is a key frame. It is a prime, so that a pixel that
# blinks regularly is caught in both of its states.
RUN = 7


@dataclass(frozen=True)
class Method:
    new_corrector: Callable[[], Corrector]
    calibration: Calibration | None = None


class CameraNuc:
    """From its `memory()`, a new one goes on exactly as this one would.

    The memory is large, and is learnt again in seconds if it is lost.
    """

    def __init__(self, method: Method, memory: bytes = b"") -> None:
        self.is_key = False  # The last frame has changed `memory()`.
        self._method = method
        self._key_frame: Pixels | None = None  # Until its motion is known.
        self._start(layout=[0, 0, 0])
        if memory:
            arrays = load(memory)
            *self._layout, self._run, self._key = arrays.pop("counts").tolist()
            vars(self._corrector).update(arrays)

    @property
    def bias(self) -> Floats:
        """The weights of the field, as it is now estimated."""
        return self._corrector.weights

    def memory(self) -> bytes:
        arrays = {name: each for name, each in vars(self._corrector).items() if name[0] != "_"}
        arrays["counts"] = np.array([*self._layout, self._run, self._key])
        return save({name: np.ascontiguousarray(each) for name, each in arrays.items()})

    def correct(
        self, pixels: Pixels, number: int = 0, with_bias: bool = True, out: Pixels | None = None
    ) -> Pixels:
        """It may use `out` for the result."""
        if self._method.calibration:
            pixels = self._method.calibration.apply(pixels)
        if (layout := [*pixels.shape, pixels.itemsize]) != self._layout:
            self._start(layout)
        self.is_key = number // RUN != self._run
        if self.is_key:
            self._run, self._key, self._key_frame = number // RUN, self._key + 1, pixels
            self._corrector.observe(pixels, self._key)
        return self._corrector.apply(pixels, with_bias, out)

    def follow(self, offset: Offset, lost: bool) -> None:
        """Learns from the camera's motion at the frame that was last corrected."""
        pixels, self._key_frame = self._key_frame, None
        if pixels is not None and self.is_key:
            if lost:  # No pan reaches across the gap.
                self._corrector.follow(pixels, self._key, None)
            self._corrector.follow(pixels, self._key, offset)

    def _start(self, layout: list[int]) -> None:
        self._corrector = self._method.new_corrector()
        self._layout, self._run, self._key = layout, -1, -1
