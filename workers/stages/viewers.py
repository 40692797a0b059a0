"""Makes previews for those who watch, and for nobody else."""

import contextlib
import time

import redis

from irwatch.pictures import make_preview
from irwatch.v1.streams_pb2 import FrameInfo, Lease
from irwatch.v1.types_pb2 import FrameResult
from workers.ledger import Ledger
from workers.payload import bias_of
from workers.pixels import PixelStore

ASK_SECONDS = 0.25
PREVIEW_SECONDS = 0.1
# A repeated frame is not corrected, so it is shown only when no other has come for this long.
REPEAT_SECONDS = 0.5


class Viewers:
    """A viewer is a subscription to a camera's channel, so none outlasts its connection."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._ask_due = 0.0
        self._due: dict[str, float] = {}  # By the channels that have a subscriber.

    def show(self, lease: Lease, frame: FrameInfo, store: PixelStore, result: FrameResult) -> None:
        now = time.monotonic()
        with contextlib.suppress(redis.RedisError):  # The commit reports it.
            if now > self._ask_due:
                self._ask_due = now + ASK_SECONDS
                self._due = {each: self._due.get(each, 0) for each in self._ledger.watched()}
            for detail in (False, True) if self._due else ():
                channel = self._ledger.preview_channel(lease.spec.camera_id, detail)
                due = self._due.get(channel)
                if due is not None and now >= due + REPEAT_SECONDS * frame.repeat:
                    self._due[channel] = max(due + PREVIEW_SECONDS, now + PREVIEW_SECONDS / 2)
                    preview = make_preview(
                        result,
                        store.corrected(frame),
                        store.raw(frame) if detail else None,
                        bias_of(frame),
                        lease.detector_subtracts_bias,
                    )
                    self._ledger.redis.publish(channel, preview.SerializeToString())
