"""Follows one camera's motion from frame to frame."""

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load, save

from irwatch.scene.flow import AGREEMENT, Reference, texture_of
from irwatch.scene.pyramid import Pyramid
from irwatch.v1.frame_pb2 import CameraMotion
from irwatch.v1.state_pb2 import MotionState

# The first frame of each run of this many is a key frame.
RUN = 7
# A frame that is no farther from the key frame than this many times the noise is not measured.
REST_MARGIN = 1.05


class MotionEstimator:
    """From its `snapshot()` and its `memory()`, a new one goes on exactly as this one would."""

    def __init__(self, snapshot: bytes = b"", memory: bytes = b"") -> None:
        self.is_key = False  # The last frame has changed `memory()`.
        self._state = MotionState.FromString(snapshot)
        self._start(layout=[0, 0, 0])
        if memory:
            arrays = load(memory)
            *self._layout, self._run = arrays["counts"].tolist()
            self._key, self._key_offset = Reference(arrays["texture"]), arrays["offset"]

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def memory(self) -> bytes:
        counts = np.array([*self._layout, self._run])
        return save({"counts": counts, "texture": self._key.texture, "offset": self._key_offset})

    def update(self, pyramid: Pyramid, number: int) -> CameraMotion:
        pixels, texture = pyramid.pixels, texture_of(pyramid.thumbnail)
        was_turning = abs(self._state.step_x) + abs(self._state.step_y) > 1
        if (layout := [*pixels.shape, pixels.itemsize]) != self._layout:
            self._start(layout)
        self.is_key = number // RUN != self._run
        is_at_rest = not self.is_key and self._is_at_rest(texture)
        followed = is_at_rest or self._follow(texture, pixels.shape)
        x, y = self._state.x, self._state.y
        if self.is_key:
            self._key, self._key_offset = Reference(texture), np.array([x, y])
            self._run = number // RUN
        return CameraMotion(x=x, y=y, lost=not followed, was_turning=was_turning)

    def _start(self, layout: list[int]) -> None:
        self._layout, self._run = layout, -1
        self._key, self._key_offset = Reference(np.empty(0, np.uint8)), np.zeros(2)

    def _follow(self, texture: NDArray[np.uint8], shape: tuple[int, ...]) -> bool:
        """Measures from the last key frame, so that errors add up only from key to key."""
        motion, shift, scale = self._state, None, np.divide(shape, texture.shape)[::-1]
        if self._key.texture.size:
            expected = (motion.x + motion.step_x, motion.y + motion.step_y) - self._key_offset
            shift = self._key.shift_of(texture, tuple(expected / scale))
        x, y = (motion.x, motion.y) if shift is None else self._key_offset + shift * scale
        self._state = MotionState(x=x, y=y, step_x=x - motion.x, step_y=y - motion.y)
        if shift is not None and max(map(abs, shift)) < AGREEMENT:
            self._state.rest_distance = self._key.distance_to(texture)
        return shift is not None

    def _is_at_rest(self, texture: NDArray[np.uint8]) -> bool:
        """Most cameras stand still, and then a frame differs from the key frame only by noise."""
        motion = self._state
        if not motion.rest_distance or not self._key.texture.size:
            return False
        if self._key.distance_to(texture) > REST_MARGIN * motion.rest_distance:
            return False
        motion.step_x = motion.step_y = 0
        return True
