"""Corrects one camera's frames, and measures its motion."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load, save

from irwatch.nuc.methods import Method
from irwatch.nuc.motion import AGREEMENT, Reference, texture_of, thumbnail_of
from irwatch.types import Floats, Offset, Pixels
from irwatch.v1.state_pb2 import MotionState

# The first frame of each run of this many is a key frame. It is a prime, so that a pixel that
# blinks regularly is caught in both of its states.
RUN = 7
# A frame that is no farther from the key frame than this many times the noise is not measured.
REST_MARGIN = 1.05


class Corrected(NamedTuple):
    pixels: Pixels
    offset: Offset
    bias: Floats | None  # The weights of a field that was left for the detector to subtract.
    is_key: bool  # `memory()` has changed.


class CameraNuc:
    """From its `snapshot()` and its `memory()`, a new one goes on exactly as this one would.

    The snapshot is a few bytes. The memory is large, and is learnt again in seconds if it is lost.
    """

    def __init__(self, method: Method, snapshot: bytes = b"", memory: bytes = b"") -> None:
        self._method = method
        self._motion = MotionState.FromString(snapshot)
        self._start(layout=[0, 0, 0])
        if memory:
            arrays = load(memory)
            *self._layout, self._run, self._keys = arrays.pop("counts").tolist()
            self._key, self._key_offset = Reference(arrays.pop("texture")), arrays.pop("offset")
            vars(self._corrector).update(arrays)

    @property
    def is_turning(self) -> bool:
        return abs(self._motion.step_x) + abs(self._motion.step_y) > 1

    @property
    def bias(self) -> Floats:
        """The weights of the field, as it is now estimated."""
        return self._corrector.weights

    def snapshot(self) -> bytes:
        return self._motion.SerializeToString()

    def memory(self) -> bytes:
        arrays = {name: each for name, each in vars(self._corrector).items() if name[0] != "_"}
        arrays |= {
            "counts": np.array([*self._layout, self._run, self._keys]),
            "texture": self._key.texture,
            "offset": self._key_offset,
        }
        return save({name: np.ascontiguousarray(each) for name, each in arrays.items()})

    def process(
        self, pixels: Pixels, index: int, with_bias: bool = True, out: Pixels | None = None
    ) -> Corrected:
        if self._method.calibration:
            pixels = self._method.calibration.apply(pixels)
        if (layout := [*pixels.shape, pixels.itemsize]) != self._layout:
            self._start(layout)
        corrector, is_key = self._corrector, index // RUN != self._run
        if is_key:
            corrector.observe(pixels, self._keys)
        corrected, bias = (
            corrector.apply(pixels, with_bias, out),
            None if with_bias else corrector.weights,
        )
        texture = texture_of(thumbnail_of(corrected))
        followed = (not is_key and self._is_at_rest(texture)) or self._follow(texture, pixels.shape)
        offset = (self._motion.x, self._motion.y)
        if is_key:
            if not followed:  # No pan reaches across the gap.
                corrector.follow(pixels, self._keys, None)
            corrector.follow(pixels, self._keys, offset)
            self._key, self._key_offset = Reference(texture), np.array(offset)
            self._run, self._keys = index // RUN, self._keys + 1
        return Corrected(corrected, offset, bias, is_key)

    def _start(self, layout: list[int]) -> None:
        self._corrector = self._method.new_corrector()
        self._layout, self._run, self._keys = layout, -1, 0
        self._key, self._key_offset = Reference(np.empty(0, np.uint8)), np.zeros(2)

    def _follow(self, texture: NDArray[np.uint8], shape: tuple[int, ...]) -> bool:
        """Measures from the last key frame, so that errors add up only from key to key."""
        motion, shift, scale = self._motion, None, np.divide(shape, texture.shape)[::-1]
        if self._key.texture.size:
            expected = (motion.x + motion.step_x, motion.y + motion.step_y) - self._key_offset
            shift = self._key.shift_of(texture, tuple(expected / scale))
        x, y = (motion.x, motion.y) if shift is None else self._key_offset + shift * scale
        self._motion = MotionState(x=x, y=y, step_x=x - motion.x, step_y=y - motion.y)
        if shift is not None and max(map(abs, shift)) < AGREEMENT:
            self._motion.rest_distance = self._key.distance_to(texture)
        return shift is not None

    def _is_at_rest(self, texture: NDArray[np.uint8]) -> bool:
        """Most cameras stand still, and then a frame differs from the key frame only by noise."""
        motion = self._motion
        if not motion.rest_distance or not self._key.texture.size:
            return False
        if self._key.distance_to(texture) > REST_MARGIN * motion.rest_distance:
            return False
        motion.step_x = motion.step_y = 0
        return True
