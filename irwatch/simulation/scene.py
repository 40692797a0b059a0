"""A fixed camera's view of drones over terrain, under drifting clouds."""

import math

import cv2
import numpy as np
from pydantic import Field

from irwatch.config import Section
from irwatch.nuc.field import random_field
from irwatch.simulation.sprite import MARGIN, drone_sprite
from irwatch.types import Floats, Pixels, boxes_of

CLOUD_SPEED = 4  # px/s
NOISE_SHIFTS = 64
# A 16-bit picture uses a narrow part of its range, as a real sensor's does.
DEEP_PEDESTAL, DEEP_GAIN = 7000, 4


class SceneSettings(Section):
    seed: int = Field(default=0, ge=0)
    width: int = Field(default=640, ge=64, le=4096)
    height: int = Field(default=512, ge=64, le=4096)
    drones: int = Field(default=2, ge=0, le=500)
    fps: float = Field(default=25, ge=0.01, le=1000)
    frames: int | None = Field(default=None, ge=1)  # Endless by default.
    bias: float = Field(default=0.04, ge=0, le=1)  # The field's RMS, as a share of full scale.
    noise: float = Field(default=1.5, ge=0, le=100)  # Its sigma, in 8-bit counts.
    deep: bool = False  # 16-bit pixels.


class Scene:
    """Each frame depends only on the settings and its index."""

    def __init__(self, settings: SceneSettings) -> None:
        self.settings = settings
        rng = np.random.default_rng(settings.seed)
        width, height = settings.width, settings.height
        rows = np.arange(height, dtype=np.float32)[:, None]
        horizon = height * (0.8 + 0.03 * _fractal(rng, width, 1, 2.0))
        ground = np.clip(rows - horizon, 0, 2) / 2
        field = random_field(rng, 255 * settings.bias, width, height)
        terrain = 150 + 12 * _fractal(rng, width, height, 1.3)
        self._still = ground * terrain + (1 - ground) * (60 + 35 * rows / height) + field
        self._sky = 1 - ground
        self._clouds = np.tile(
            18 * np.logaddexp(0, 2 * _fractal(rng, width, height, 1.8) - 1) / 2, 2
        )
        self._noise = rng.standard_normal((height + NOISE_SHIFTS, width + NOISE_SHIFTS), np.float32)
        self._noise *= settings.noise

        widths = rng.integers(5, 17, settings.drones)
        self._sizes = np.column_stack([widths, np.maximum(3, widths * 0.6).astype(int)])
        self._sprites = [drone_sprite(rng, *size) * rng.uniform(60, 100) for size in self._sizes]
        # Each drone flies a Lissajous curve in the sky.
        self._middle = np.array([0.5 * width, 0.36 * height])
        self._swing = (self._middle - 20) * rng.uniform(0.5, 0.95, (settings.drones, 2))
        self._pace = rng.uniform(15, 60, (settings.drones, 2)) / np.maximum(self._swing, 60)
        self._phase = rng.uniform(0, 2 * math.pi, (settings.drones, 2))

    def truth(self, index: int) -> Floats:
        """The drones' boxes, in the same order in every frame."""
        centres = self._middle + self._swing * np.sin(
            self._pace * index / self.settings.fps + self._phase
        )
        return boxes_of(np.hstack([centres - self._sizes / 2, self._sizes]))

    def render(self, index: int) -> Pixels:
        width, height = self.settings.width, self.settings.height
        drift = int(CLOUD_SPEED * index / self.settings.fps) % width
        picture = self._clouds[:, drift : drift + width] * self._sky
        picture += self._still
        for sprite, box in zip(self._sprites, self.truth(index), strict=True):
            (dx, x), (dy, y) = math.modf(box[0] - MARGIN), math.modf(box[1] - MARGIN)
            shifted = cv2.warpAffine(sprite, np.array([[1, 0, dx], [0, 1, dy]]), sprite.shape[::-1])
            picture[int(y) : int(y) + sprite.shape[0], int(x) : int(x) + sprite.shape[1]] += shifted
        top, left = np.random.default_rng([self.settings.seed, index]).integers(
            NOISE_SHIFTS, size=2
        )
        picture += self._noise[top : top + height, left : left + width]
        if self.settings.deep:
            return np.asarray(picture * DEEP_GAIN + DEEP_PEDESTAL, np.uint16)
        return np.asarray(np.clip(picture, 0, 255, out=picture), np.uint8)


def _fractal(rng: np.random.Generator, width: int, height: int, smoothness: float) -> Floats:
    """Tileable noise of unit variance, whose amplitude falls with frequency to this power."""
    frequency = np.hypot(np.fft.fftfreq(height)[:, None], np.fft.rfftfreq(width))
    frequency[0, 0] = np.inf
    spectrum = np.fft.rfft2(rng.standard_normal((height, width))) * frequency**-smoothness
    noise = np.fft.irfft2(spectrum, (height, width))
    return np.asarray(noise / noise.std(), np.float32)
