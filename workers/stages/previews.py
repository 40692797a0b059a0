"""Makes previews for those who watch, and for nobody else."""

import contextlib
import time
from typing import Any

import redis

from irwatch.visual.previews import make_preview
from workers.ledger.ledger import Ledger
from workers.stages.loop import Work

ASK_SECONDS = 0.25
PREVIEW_SECONDS = 0.1
# A repeated frame is not corrected, so it is shown only when no other has come for this long.
REPEAT_SECONDS = 0.5


class PreviewPublisher:
    """A viewer is a subscription to a camera's channel, so none outlasts its connection."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._ask_due = 0.0
        self._due: dict[str, float] = {}  # By the channels that have a subscriber.

    def publish(self, work: Work[Any]) -> None:
        now, info = time.monotonic(), work.message.frame.info
        with contextlib.suppress(redis.RedisError):  # The commit reports it.
            if now > self._ask_due:
                self._ask_due = now + ASK_SECONDS
                self._due = {each: self._due.get(each, 0) for each in self._ledger.watched()}
            for detail in (False, True) if self._due else ():
                channel = self._ledger.preview_channel(work.lease.spec.camera_id, detail)
                due = self._due.get(channel)
                if due is not None and now >= due + REPEAT_SECONDS * info.repeat:
                    self._due[channel] = max(due + PREVIEW_SECONDS, now + PREVIEW_SECONDS / 2)
                    frame = work.frame()
                    raw = frame.raw if detail else None
                    preview = make_preview(
                        info.result, frame.corrected, raw, frame.bias, info.is_biased
                    )
                    self._ledger.redis.publish(channel, preview.SerializeToString())
