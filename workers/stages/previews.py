"""Makes previews for those who watch, and now and then one to keep."""

import contextlib
import time
from typing import Any

import redis

from irwatch.v1.streams_pb2 import Lease
from irwatch.v1.types_pb2 import Preview
from irwatch.visual.previews import make_preview
from workers.ledger.ledger import Ledger
from workers.stages.loop import Work

ASK_SECONDS = 0.25
PREVIEW_SECONDS = 0.1
# A repeated frame is not corrected, so it is shown only when no other has come for this long.
REPEAT_SECONDS = 0.5
# A camera's picture is kept this often, and at its end.
KEEP_SECONDS = 300


class PreviewPublisher:
    """A viewer is a subscription to a camera's channel, so none outlasts its connection."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._ask_due = 0.0
        self._due: dict[str, float] = {}  # By the channels that have a subscriber.
        # By lease: its last frame that showed something, and when a picture is next kept.
        self._last: dict[tuple[str, int], tuple[Work[Any], float]] = {}

    def keep_last(self, lease: Lease) -> None:
        """No frame follows the end of a source, so the last one's pixels are still in place."""
        if last := self._last.pop((lease.key, lease.epoch), None):
            self._keep(last[0])

    def forget(self, lease: Lease) -> None:
        self._last.pop((lease.key, lease.epoch), None)

    def publish(self, work: Work[Any]) -> None:
        now, info = time.monotonic(), work.message.frame.info
        name = (work.lease.key, work.lease.epoch)
        _, keep_due = self._last.get(name, (None, 0))
        if not (info.repeat or info.result.blind):
            if now >= keep_due:
                self._keep(work)
            self._last[name] = work, now + KEEP_SECONDS if now >= keep_due else keep_due
        with contextlib.suppress(redis.RedisError):  # The commit reports it.
            if now > self._ask_due:
                self._ask_due = now + ASK_SECONDS
                self._due = {each: self._due.get(each, 0) for each in self._ledger.watched()}
            for detail in (False, True) if self._due else ():
                channel = self._ledger.preview_channel(work.lease.spec.camera_id, detail)
                due = self._due.get(channel)
                if due is not None and now >= due + REPEAT_SECONDS * info.repeat:
                    self._due[channel] = max(due + PREVIEW_SECONDS, now + PREVIEW_SECONDS / 2)
                    self._ledger.redis.publish(
                        channel, preview_of(work, detail).SerializeToString()
                    )

    def _keep(self, work: Work[Any]) -> None:
        with contextlib.suppress(redis.RedisError):
            self._ledger.set_picture(work.lease.key, preview_of(work, detail=False))


def preview_of(work: Work[Any], detail: bool) -> Preview:
    frame = work.frame()
    raw = frame.raw if detail else None
    return make_preview(frame.info.result, frame.corrected, raw, frame.bias, frame.info.is_biased)
