"""Tracks each frame's detections, commits the result, and tells the decoder."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

import redis

from irwatch.nuc.sight import Sight
from irwatch.pictures import make_thumbnail
from irwatch.track.surroundings import Surroundings
from irwatch.track.tracker import Tracker
from irwatch.track.verdict import Verdict, follow
from irwatch.v1 import types_pb2 as types
from irwatch.v1.streams_pb2 import Lease, Thumbnails
from workers.commit import Committed, Outcome
from workers.ledger import Ledger
from workers.loop import Stage, Work, WorkerConfig, is_sound_frame, mark_failed
from workers.payload import detections_of
from workers.stages.viewers import Viewers
from workers.timing import Stopwatch
from workers.transport import Outgoing, letter_for

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 0.2
# The sightings of a track that give its thumbnail: at once, and when its box has settled.
THUMBNAIL_SIGHTINGS = (1, 25)


@dataclass
class Following:
    camera_id: str
    tracker: Tracker
    surroundings: Surroundings = field(default_factory=Surroundings)
    revision: int = 0  # Of the setup. The commit tells when there is a newer one.
    sightings: Counter[str] = field(default_factory=Counter)


class TrackStage(Stage[Following]):
    batch_size = 64

    def __init__(self, config: WorkerConfig) -> None:
        self._ledger = Ledger(config.durable_url)
        self._viewers = Viewers(self._ledger)
        self.stopwatch: Stopwatch = Stopwatch()

    def open(self, lease: Lease) -> Following:
        return Following(
            lease.spec.camera_id, Tracker(lease.checkpoint.snapshots.get("track", b""))
        )

    def close(self, state: Following) -> None:
        self.stopwatch.forget(state.camera_id)

    def handle(self, batch: list[Work[Following]]) -> Outgoing:
        newest: dict[str, tuple[Lease, int]] = {}
        pending = [(work, *self._follow(work)) for work in batch]
        while pending:
            outcomes = [_outcome(*each) for each in pending]
            replies = self._patiently(self._ledger.commit, outcomes)
            for (work, *_), outcome, reply in zip(pending, outcomes, replies, strict=True):
                if reply == Committed.YES and outcome.frame is not None:
                    newest[work.lease.key] = (work.lease, outcome.frame.index)
                    if outcome.result is not None:
                        self.stopwatch.committed(work.state.camera_id, outcome.frame.stamps_ns)
                        self._viewers.show(work.lease, outcome.frame, work.store, outcome.result)
            pending = [
                each for each, r in zip(pending, replies, strict=True) if r == Committed.OUTDATED
            ]
            for key, camera in {work.lease.key: work.state for work, *_ in pending}.items():
                camera.revision, setup = self._patiently(self._ledger.setup, key)
                camera.surroundings = Surroundings(setup)
        return [
            (lease.inboxes["decode"], letter_for(lease, committed=index + 1))
            for lease, index in newest.values()
        ]

    def _follow(self, work: Work[Following]) -> tuple[Verdict | None, dict[str, bytes]]:
        """The frame's verdict, and the thumbnails that are due."""
        if not work.letter.HasField("frame"):
            return None, {}
        frame, tracker = work.letter.frame, work.state.tracker
        verdict, thumbnails = None, {}
        if is_sound_frame(work.letter):
            try:
                verdict = follow(
                    tracker, Sight(frame.repeat, frame.fault), detections_of(frame), frame.time_ns,
                    (frame.offset_x, frame.offset_y), (frame.height, frame.width),
                )  # fmt: skip
                thumbnails = _thumbnails(work, verdict)
            except Exception as error:
                mark_failed(work, "track", error)
        frame.checkpoint.snapshots["track"] = tracker.snapshot()
        return verdict, thumbnails

    def _patiently(self, call: Callable[..., T], *arguments: object) -> T:
        """Waits for as long as the durable Redis is down or full, which holds back the decoders."""
        warned = False
        while True:
            try:
                return call(*arguments)
            except redis.RedisError as error:
                if not warned:
                    log.warning("cannot commit, and will keep trying: %s", str(error)[-200:])
                    warned = True
                time.sleep(RETRY_SECONDS)


def _thumbnails(work: Work[Following], verdict: Verdict) -> dict[str, bytes]:
    frame, sightings = work.letter.frame, work.state.sightings
    if frame.repeat or verdict.blindness:
        return {}
    for ended in sightings.keys() - verdict.sigmas.keys():
        del sightings[ended]
    seen = [each for each in verdict.tracks if not each.coasting]
    sightings.update(each.track_id for each in seen)
    return {
        each.track_id: make_thumbnail(work.store.corrected(frame), each.box)
        for each in seen
        if sightings[each.track_id] in THUMBNAIL_SIGHTINGS
    }


def _outcome(
    work: Work[Following], verdict: Verdict | None, thumbnails: dict[str, bytes]
) -> Outcome:
    lease, camera, letter, _ = work
    if letter.HasField("end"):
        failure = letter.end.failure
        state = types.CAMERA_STATE_DOWN if failure else types.CAMERA_STATE_FINISHED
        return Outcome(lease, state, failure, ended=True, revision=camera.revision)
    frame = letter.frame
    if frame.failure or verdict is None:
        down = types.CAMERA_STATE_DOWN
        return Outcome(lease, down, frame.failure, frame, revision=camera.revision)
    result = camera.surroundings.result(camera.camera_id, frame.index, verdict)
    shown = {each.track_id for each in result.detections} & thumbnails.keys() if thumbnails else ()
    return Outcome(
        lease,
        types.CAMERA_STATE_BLIND if verdict.blindness else types.CAMERA_STATE_LIVE,
        verdict.blindness or verdict.notice,
        frame,
        result,
        Thumbnails(pictures={name: thumbnails[name] for name in shown}) if shown else None,
        revision=camera.revision,
    )
