"""The end of the last stage: commits each frame's result, and shows it to those who watch."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import redis

from irwatch.v1 import types_pb2 as types
from irwatch.v1.looks_pb2 import QuietedThings
from irwatch.v1.streams_pb2 import Attachments, Lease
from workers.ledger.commit import Committed, Outcome
from workers.ledger.ledger import CurrentSetup, Ledger
from workers.stages.loop import Work
from workers.stages.previews import PreviewPublisher
from workers.stages.timing import LatencyRecorder

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 0.2


class Committer:
    """It waits for as long as the durable Redis is down or full, which holds back the decoders."""

    def __init__(self, durable_url: str) -> None:
        self.latencies = LatencyRecorder()
        self._ledger = Ledger(durable_url)
        self._previews = PreviewPublisher(self._ledger)

    def commit(self, batch: Sequence[tuple[Work[Any], int, Attachments | None]]) -> list[Committed]:
        """Each message comes with the revision of the setup that its result was made with."""
        outcomes = [_outcome(*each) for each in batch]
        replies = _retrying(self._ledger.commit, outcomes)
        for (work, _, _), outcome, reply in zip(batch, outcomes, replies, strict=True):
            if reply == Committed.YES and outcome.result is not None:
                self.latencies.committed(work.lease.spec.camera_id, work.message.frame.stamps_ns)
                self._previews.publish(work)
            elif reply == Committed.YES and outcome.ended:
                self._previews.keep_last(work.lease)
        return replies

    def forget(self, lease: Lease) -> None:
        self.latencies.forget(lease.spec.camera_id)
        self._previews.forget(lease)

    def setup(self, lease: Lease) -> tuple[CurrentSetup, QuietedThings]:
        """The revision is read first, so that it is never newer than what comes with it."""
        ledger = self._ledger
        return _retrying(ledger.setup, lease.key), _retrying(ledger.quieted, lease.spec.camera_id)


def _retrying(call: Callable[..., T], *arguments: object) -> T:
    warned = False
    while True:
        try:
            return call(*arguments)
        except redis.RedisError as error:
            if not warned:
                log.warning("cannot commit, and will keep trying: %s", str(error)[-200:])
                warned = True
            time.sleep(RETRY_SECONDS)


def _outcome(work: Work[Any], revision: int, attachments: Attachments | None) -> Outcome:
    lease, message = work.lease, work.message
    if message.HasField("end"):
        failure = message.end.failure
        state = types.CAMERA_STATE_DOWN if failure else types.CAMERA_STATE_FINISHED
        return Outcome(lease, state, failure, ended=True, revision=revision)
    frame, info = message.frame, message.frame.info
    if frame.failure:
        return Outcome(lease, types.CAMERA_STATE_DOWN, frame.failure, frame, revision=revision)
    return Outcome(
        lease,
        types.CAMERA_STATE_BLIND if info.result.blind else types.CAMERA_STATE_LIVE,
        info.tracked.blindness or info.result.notice,
        frame,
        info.result,
        attachments,
        revision=revision,
    )
