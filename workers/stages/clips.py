"""Hands the pieces of a camera's ring to the node's frame Redis, where the head collects them."""

import contextlib
import time
from typing import Any

import redis

from irwatch.clips.ring import Ring
from irwatch.v1.streams_pb2 import CameraSpec
from workers.transport.streams import CLIPS, STREAM_SECONDS

# While this many wait for the head, the rest stay in their rings.
MAX_WAITING = 64
# A recording, or a source that has ended, waits this long for room.
PATIENCE_SECONDS, PAUSE_SECONDS = 5, 0.05


class ClipSender:
    def __init__(self, ring: Ring, spec: CameraSpec, frames_redis: Any) -> None:
        self._ring, self._spec, self._redis = ring, spec, frames_redis
        self._is_full = self._has_given_up = False

    def send_next(self) -> None:
        """One piece at a time, so that the start of a clip does not hold up a live camera."""
        if self._ring.has_wanted() and self._has_room(may_wait=not self._spec.realtime):
            self._send(is_over=False)

    def send_rest(self) -> None:
        with contextlib.suppress(redis.RedisError):
            while self._ring.has_wanted() and self._has_room(may_wait=True):
                self._send(is_over=True)

    def _has_room(self, may_wait: bool) -> bool:
        deadline = time.monotonic() + PATIENCE_SECONDS * (may_wait and not self._has_given_up)
        while self._is_full:
            self._is_full = self._has_given_up = self._redis.llen(CLIPS) >= MAX_WAITING
            if self._is_full and time.monotonic() >= deadline:
                return False
            time.sleep(PAUSE_SECONDS * self._is_full)
        return True

    def _send(self, is_over: bool) -> None:
        if piece := self._ring.take(is_over):
            spec = self._spec
            piece.camera_id, piece.profile = spec.camera_id, spec.options.profile
            piece.recording = spec.first_index * spec.is_dated
            change = self._redis.pipeline(False).rpush(CLIPS, piece.SerializeToString())
            waiting, _ = change.expire(CLIPS, STREAM_SECONDS).execute()
            self._is_full = waiting >= MAX_WAITING
