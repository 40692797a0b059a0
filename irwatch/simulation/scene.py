"""A camera's view of drones over terrain, under drifting clouds."""

import math
import time
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from irwatch.errors import BadInputError
from irwatch.nuc.field import random_field
from irwatch.simulation.birds import BIRD, Flight
from irwatch.simulation.bystanders import KINDS, Bystanders
from irwatch.simulation.sprite import MARGIN, drone_sprite
from irwatch.simulation.world import View, World, pose_at
from irwatch.types import Floats, Grey, Pixels, boxes_of
from irwatch.util.config import Section
from irwatch.v1.setup_pb2 import Pose

HORIZON = 0.8  # As a share of the height.
CLOUD_SPEED = 4  # px/s
PAN_SECONDS = 4  # For one swing there and back.
EXPOSURE = 0.008  # Seconds.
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
    size: int | None = Field(default=None, ge=2, le=200)  # The drones' width; by default 5 to 16.
    speed: float = Field(default=1, ge=0, le=50)  # A factor on the drones' 15 to 60 px/s.
    contrast: float = Field(default=1, ge=-2, le=2)  # A factor on their 60 to 100 counts.
    pan: int = Field(default=0, ge=0, le=1000)  # How far the camera swings each way, in pixels.
    stripes: float = Field(default=0, ge=0, le=100)  # The columns' sigma, in 8-bit counts.
    dead: int = Field(default=0, ge=0, le=10_000)  # Stuck pixels, of which a third blink.
    overlay: bool = False  # Burned-in text and a reticle.
    # With these, the drones fly in one world, which a camera so many metres from its middle sees.
    world: int | None = Field(default=None, ge=0)  # Its seed.
    east: float = Field(default=0, ge=-10_000, le=10_000)
    north: float = Field(default=-130, ge=-10_000, le=10_000)
    heading: float | None = None  # By default, towards the middle.
    fov: float = Field(default=40, ge=1, le=120)
    start: float | None = None  # The world's time at frame 0. By default it is the clock's.
    # How many of each are in the scene at a time. The clouds are small ones, beside the sky's.
    birds: int = Field(default=0, ge=0, le=100)
    insects: int = Field(default=0, ge=0, le=100)
    walkers: int = Field(default=0, ge=0, le=100)
    clouds: int = Field(default=0, ge=0, le=100)


class Scene:
    """Each frame depends only on the settings and its index."""

    def __init__(
        self, settings: SceneSettings, backdrop: Grey | None = None, flights: Sequence[Flight] = ()
    ) -> None:
        """A real picture may be the `backdrop`, and birds may follow real `flights`."""
        self.settings = settings
        rng = np.random.default_rng(settings.seed)
        width, height = settings.width, settings.height
        rows = np.arange(height, dtype=np.float32)[:, None]
        horizon = height * (HORIZON + 0.03 * _fractal(rng, width, 1, 2.0))
        ground = np.clip(rows - horizon, 0, 2) / 2
        field = random_field(rng, 255 * settings.bias, width, height)
        terrain = 150 + 12 * _fractal(rng, width, height, 1.3)
        self._still = ground * terrain + (1 - ground) * (60 + 35 * rows / height)
        self._sky = 1 - ground
        if backdrop is not None:
            self._still = cv2.resize(backdrop, (width, height)).astype(np.float32)
            self._sky *= 0
        counts = {kind: getattr(settings, kind) for kind in KINDS}
        self._bystanders = Bystanders(settings.seed, counts, complex(width, height), flights)
        self._clouds = np.tile(
            18 * np.logaddexp(0, 2 * _fractal(rng, width, height, 1.8) - 1) / 2, 2
        )
        self._noise = rng.standard_normal((height + NOISE_SHIFTS, width + NOISE_SHIFTS), np.float32)
        self._noise *= settings.noise

        widths = rng.integers(5, 17, settings.drones)
        widths = np.full_like(widths, settings.size) if settings.size else widths
        self._sizes = np.column_stack(
            [widths, np.maximum(np.minimum(3, widths), widths * 0.6).astype(int)]
        )
        self.start = time.time() if settings.start is None else settings.start
        self._view = (
            None
            if settings.world is None
            else View(World(settings.world, settings.drones), pose_of(settings), width, height)
        )
        self._sprites = [
            drone_sprite(rng, *size) * rng.uniform(60, 100) * settings.contrast
            for size in self._sizes
        ]
        # Each drone flies a Lissajous curve in the sky.
        self._middle = np.array([0.5 * width, 0.36 * height])
        room = self._middle - np.maximum(20, self._sizes / 2 + 2 * MARGIN) - (settings.pan, 0)
        if room.min(initial=0) < 0:
            raise BadInputError("the drones and the pan do not fit into the simulated picture")
        self._swing = room * rng.uniform(0.5, 0.95, (settings.drones, 2))
        self._rate_of = rng.uniform(15, 60, (settings.drones, 2)) / np.maximum(self._swing, 60)
        self._phase = rng.uniform(0, 2 * math.pi, (settings.drones, 2))
        self._pattern = field + rng.normal(0, settings.stripes, width).astype(np.float32)
        self._dead = rng.integers(0, width * height, settings.dead)

    def offset(self, index: int) -> int:
        """How far the scene has slid to the right."""
        return round(
            self.settings.pan * math.sin(2 * math.pi * index / self.settings.fps / PAN_SECONDS)
        )

    def truth(self, index: int) -> Floats:
        """The drones' boxes, in the same order in every frame."""
        if self._view:
            return boxes_of(self._view.boxes(self.start + index / self.settings.fps))
        centres = self._middle + self._swing * np.sin(
            self._rate_of * self.settings.speed * index / self.settings.fps + self._phase
        )
        centres += (self.offset(index), 0)
        return boxes_of(np.hstack([centres - self._sizes / 2, self._sizes]))

    def birds(self, index: int) -> dict[int, tuple[float, float, float, float]]:
        """The boxes of those in the picture, by a number that each keeps."""
        boxes = {}
        for number, actor, age in self._bystanders.at(index / self.settings.fps):
            place, size = actor.path(age) + self.offset(index), actor.size
            is_inside = (
                0 <= place.real < self.settings.width and 0 <= place.imag < self.settings.height
            )
            if actor.kind == BIRD and is_inside:
                corner = place - size / 2
                boxes[number] = corner.real, corner.imag, size.real, size.imag
        return boxes

    def render(self, index: int) -> Pixels:
        width, height = self.settings.width, self.settings.height
        drift = int(CLOUD_SPEED * index / self.settings.fps) % width
        picture = self._clouds[:, drift : drift + width] * self._sky
        picture += self._still
        if self.settings.pan:  # The scene is a panorama.
            picture = np.roll(picture, self.offset(index), axis=1)
        picture += self._pattern
        for _, actor, age in self._bystanders.at(index / self.settings.fps):
            place = actor.path(age)
            actor.draw(picture, age, place + self.offset(index), place - actor.path(age - EXPOSURE))
        if self._view:
            self._view.draw(picture, self.start + index / self.settings.fps)
        for sprite, box in zip(
            self._sprites, () if self._view else self.truth(index), strict=False
        ):
            (dx, x), (dy, y) = math.modf(box[0] - MARGIN), math.modf(box[1] - MARGIN)
            shifted = cv2.warpAffine(sprite, np.array([[1, 0, dx], [0, 1, dy]]), sprite.shape[::-1])
            picture[int(y) : int(y) + sprite.shape[0], int(x) : int(x) + sprite.shape[1]] += shifted
        top, left = np.random.default_rng([self.settings.seed, index]).integers(
            NOISE_SHIFTS, size=2
        )
        picture += self._noise[top : top + height, left : left + width]
        if self.settings.overlay:
            picture[_overlay(width, height, f"{index / self.settings.fps:07.2f}")] = 250
        if self.settings.deep:
            pixels: Pixels = np.asarray(picture * DEEP_GAIN + DEEP_PEDESTAL, np.uint16)
        else:
            pixels = np.asarray(np.clip(picture, 0, 255, out=picture), np.uint8)
        top = np.iinfo(pixels.dtype).max
        pixels.put(self._dead[::3], 0)
        pixels.put(self._dead[1::3], top)
        if index % 4 < 2:
            pixels.put(self._dead[2::3], top)
        return pixels


def pose_of(settings: SceneSettings) -> Pose:
    """Of a camera in a world. It is tilted so that the scene's horizon is the true one."""
    rise = (
        (HORIZON - 0.5)
        * settings.height
        * math.tan(math.radians(settings.fov / 2))
        / (settings.width / 2)
    )
    tilt = round(math.degrees(math.atan(rise)), 2)
    return pose_at(settings.east, settings.north, settings.fov, tilt, settings.heading)


def _overlay(width: int, height: int, clock: str) -> NDArray[np.bool_]:
    canvas, x, y = np.zeros((height, width), np.uint8), width // 2, height // 2
    cv2.putText(canvas, f"IR-1  AZ 132.5  {clock}", (8, 20), cv2.FONT_HERSHEY_SIMPLEX, 0.5, 255)
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        cv2.line(canvas, (x + 6 * dx, y + 6 * dy), (x + 30 * dx, y + 30 * dy), 255)
    return canvas > 127


def _fractal(rng: np.random.Generator, width: int, height: int, smoothness: float) -> Floats:
    """Tileable noise of unit variance, whose amplitude falls with frequency to this power."""
    frequency = np.hypot(np.fft.fftfreq(height)[:, None], np.fft.rfftfreq(width))
    frequency[0, 0] = np.inf
    spectrum = np.fft.rfft2(rng.standard_normal((height, width))) * frequency**-smoothness
    noise = np.fft.irfft2(spectrum, (height, width))
    return np.asarray(noise / noise.std(), np.float32)
