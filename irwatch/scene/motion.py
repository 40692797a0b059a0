"""Follows one camera's motion from frame to frame."""

import numpy as np
from safetensors.numpy import load, save

from irwatch.geometry.similarity import IDENTITY, Similarity
from irwatch.scene.flow import AGREEMENT, Reference, Texture, texture_of
from irwatch.scene.pyramid import Pyramid
from irwatch.v1.frame_pb2 import CameraMotion
from irwatch.v1.state_pb2 import MotionState

# The first frame of each run of this many is a key frame.
RUN = 7
# A frame that is no farther from the key frame than this many times the noise is not measured.
REST_MARGIN = 1.05
# One that is this much farther from it than the last frame was may have been zoomed.
JUMP = 1.5
# So may one in which the scene is lost, after it was followed for this many.
SURE_FRAMES = 3


class MotionEstimator:
    """From its `snapshot()` and its `memory()`, a new one goes on exactly as this one would.

    It measures from the last key frame, so that errors add up only from key to key.
    """

    def __init__(self, snapshot: bytes = b"", memory: bytes = b"") -> None:
        self.is_key = False  # The last frame has changed `memory()`.
        self._state = MotionState.FromString(snapshot)
        self._start(layout=[0, 0, 0])
        if memory:
            arrays = load(memory)
            *self._layout, self._run = arrays["counts"].tolist()
            self._key = Reference(arrays["texture"])

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def memory(self) -> bytes:
        return save({"counts": np.array([*self._layout, self._run]), "texture": self._key.texture})

    def update(self, pyramid: Pyramid, number: int) -> CameraMotion:
        state, pixels, texture = self._state, pyramid.pixels, texture_of(pyramid.thumbnail)
        if (layout := [*pixels.shape, pixels.itemsize]) != self._layout:
            self._start(layout)
        self.is_key = number // RUN != self._run
        before, last_step = map(Similarity.from_numbers, (state.since_key, state.step))
        now = self._follow(texture, before, last_step) if self._key.texture.size else None
        step = IDENTITY if now in (None, before) else now.after(before.inverse())
        state.step[:], state.since_key[:] = step.numbers(), (now or before).numbers()
        state.followed = min(state.followed + 1, SURE_FRAMES) if now else 0
        if self.is_key:
            self._key, self._run = Reference(texture), number // RUN
            del state.since_key[:]

        scale = pixels.shape[1] / texture.shape[1]
        step = Similarity(step.scale, step.shift * scale)
        middle = complex(*pixels.shape[::-1]) / 2
        slide = step(middle) - middle
        state.x, state.y = state.x + slide.real, state.y + slide.imag
        return CameraMotion(
            x=state.x,
            y=state.y,
            step=step.numbers(),
            lost=now is None,
            was_turning=last_step.largest_move(texture.shape) * scale > 1,
        )

    def _start(self, layout: list[int]) -> None:
        self._layout, self._run, self._key = layout, -1, Reference(np.empty(0, np.uint8))

    def _follow(self, texture: Texture, before: Similarity, step: Similarity) -> Similarity | None:
        state, distance = self._state, self._key.distance_to(texture)
        has_jumped, state.distance = distance > JUMP * state.distance > 0, distance
        # Most cameras stand still, and then a frame differs from the key frame only by noise.
        if not self.is_key and distance <= REST_MARGIN * state.rest_distance:
            return before
        if abs(step.scale - 1) > 0.05:  # A step of zoom does not go on.
            step = IDENTITY
        now = self._key.motion_to(texture, step.after(before))
        is_still = now is not None and now.largest_move(texture.shape) < AGREEMENT
        # Burned-in text stands still through a zoom.
        may_be_zoom = has_jumped if is_still else not now and state.followed == SURE_FRAMES
        if may_be_zoom and (zoom := self._key.zoom_to(texture, before)):
            self.is_key = True
            return zoom
        if is_still:
            state.rest_distance = distance
        return now
