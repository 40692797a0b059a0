"""Tracks each frame's detections, commits the result, and tells the decoder."""

import logging
import time

import numpy as np
import redis

from irwatch.nuc.sight import Sight
from irwatch.results import make_result
from irwatch.track.tracker import Tracker
from irwatch.track.verdict import follow
from irwatch.types import CLASSES, Detections, boxes_of
from irwatch.v1 import types_pb2 as types
from irwatch.v1.streams_pb2 import Lease
from workers.ledger import Ledger, Outcome
from workers.loop import Outgoing, Stage, Work, WorkerConfig, is_sound_frame, mark_failed
from workers.transport import letter_for

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.2


class TrackStage(Stage[Tracker]):
    batch_size = 64

    def __init__(self, config: WorkerConfig) -> None:
        self._ledger = Ledger(config.durable_url)

    def open(self, lease: Lease) -> Tracker:
        return Tracker(lease.checkpoint.snapshots.get("track", b""))

    def handle(self, batch: list[Work[Tracker]]) -> Outgoing:
        outcomes = [self._outcome(work) for work in batch]
        newest = {
            outcome.lease.key: (outcome.lease, outcome.frame.index)
            for outcome, held in zip(outcomes, self._commit(outcomes), strict=True)
            if held and outcome.frame is not None
        }
        return [
            (lease.inboxes["decode"], letter_for(lease, committed=index + 1))
            for lease, index in newest.values()
        ]

    def _outcome(self, work: Work[Tracker]) -> Outcome:
        lease, tracker, letter = work
        if letter.envelope.HasField("end"):
            failure = letter.envelope.end.failure
            state = types.CAMERA_STATE_DOWN if failure else types.CAMERA_STATE_FINISHED
            return Outcome(lease, state, failure, ended=True)
        frame = letter.envelope.frame
        if is_sound_frame(letter):
            found = Detections(
                boxes_of(frame.boxes[:]),
                np.array(frame.scores[:], np.float32),
                np.array(frame.classes[:], np.float32).reshape(-1, len(CLASSES)),
            )
            try:
                verdict = follow(
                    tracker, Sight(frame.repeat, frame.fault), found, frame.time_ns,
                    (frame.offset_x, frame.offset_y), (frame.height, frame.width),
                )  # fmt: skip
            except Exception as error:
                mark_failed(work, "track", error)
        frame.checkpoint.snapshots["track"] = tracker.snapshot()
        if frame.failure:
            return Outcome(lease, types.CAMERA_STATE_DOWN, frame.failure, frame)
        tracks, blindness, notice = verdict
        result = make_result(
            lease.spec.camera_id, frame.index, frame.time_ns, tracks, bool(blindness), notice
        )
        state = types.CAMERA_STATE_BLIND if blindness else types.CAMERA_STATE_LIVE
        return Outcome(lease, state, blindness or notice, frame, result)

    def _commit(self, outcomes: list[Outcome]) -> list[bool]:
        """Waits for as long as the durable Redis is down or full, which holds back the decoders."""
        warned = False
        while True:
            try:
                return self._ledger.commit(outcomes)
            except redis.RedisError as error:
                if not warned:
                    log.warning("cannot commit, and will keep trying: %s", str(error)[-200:])
                    warned = True
                time.sleep(RETRY_SECONDS)
