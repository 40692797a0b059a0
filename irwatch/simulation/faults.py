"""Turns clean pictures into those of a worse camera."""

from dataclasses import dataclass

import numpy as np

from irwatch.nuc.field import random_field
from irwatch.types import Floats, Pixels


@dataclass(frozen=True)
class Faults:
    # The cubic field's RMS and the column stripes' sigma, as shares of the picture's full scale.
    # With either, even of 0, pictures come in 16 bits at an arbitrary gain and pedestal, unclipped.
    bias: float | None = None
    stripes: float | None = None
    invert: bool = False

    @property
    def is_deep(self) -> bool:
        return self.bias is not None or self.stripes is not None


class FaultyCamera:
    """Has the same pattern in every frame of one size."""

    def __init__(self, faults: Faults, seed: int) -> None:
        self._faults, self._rng = faults, np.random.default_rng(seed)
        self._pattern: Floats = np.zeros(0, np.float32)
        self.full_scale = self.gain = 1.0

    def __call__(self, clean: Pixels) -> Pixels:
        faults, rng = self._faults, self._rng
        clean = ~clean if faults.invert else clean
        if not faults.is_deep:
            return clean
        if self._pattern.shape != clean.shape:
            height, width = clean.shape
            # A 16-bit picture's full scale is its own range.
            low, high = (0, 255) if clean.itemsize == 1 else (int(clean.min()), int(clean.max()))
            self.full_scale = max(1, high - low)
            counts = rng.uniform(1500, 4000)
            self.gain = counts / self.full_scale
            pattern = random_field(rng, faults.bias or 0, width, height)
            pattern += rng.normal(0, faults.stripes or 0, width)
            pedestal = rng.uniform(28_000, 34_000) - low * self.gain
            self._pattern = np.asarray(pattern * counts + pedestal, np.float32)
        return (
            np.rint(clean * np.float32(self.gain) + self._pattern).clip(0, 65535).astype(np.uint16)
        )
