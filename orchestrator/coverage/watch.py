"""Works out whether one camera is watched, from its state and from whether results come. Pure."""

from collections import deque
from typing import NamedTuple

from irwatch.v1 import types_pb2 as types
from orchestrator.coverage import causes
from orchestrator.coverage.causes import Condition
from workers.ledger.record import CRASHING, NO_FRAMES, NO_WORKERS, QUEUED, CameraRecord

# No result for this long, and for this many of the camera's own periods, is a hole.
SILENT_SECONDS, SILENT_PERIODS = 1.5, 3
# Starting takes a few seconds. A camera that takes this long is as good as down.
STARTING_SECONDS = 30
# Overload begins when less than the first share of a few seconds' frames has been searched, and
# ends above the second.
OVERLOAD_SECONDS, OVERLOAD_SHARES = 3, (0.5, 0.6)


class _Progress(NamedTuple):
    time: float
    done: int
    next_index: int
    epoch: int


class CameraWatch:
    def __init__(self, record: CameraRecord, now: float) -> None:
        self.condition = Condition(causes.STARTING, "", now, not record.spec.realtime)
        self._recent = deque([_Progress(now, record.done, record.next_index, record.epoch)])
        self._has_run, self._period = False, 0.0

    def observe(self, record: CameraRecord, rate: float, now: float) -> None:
        """`rate` is that of its recent results, or 0."""
        self._period = 1 / rate if rate else self._period
        if record.done != self._recent[-1].done:
            self._advance(_Progress(now, record.done, record.next_index, record.epoch))
        self.condition = self.condition._replace(is_replay=not record.spec.realtime)
        self.change(*self._judge(record, now), now)

    def change(self, cause: str, reason: str, now: float) -> None:
        old, since = self.condition, now
        is_explained = old.reason == NO_FRAMES and cause not in (causes.WATCHED, causes.BLIND)
        never_started = old.cause == causes.STARTING and cause in (causes.DOWN, causes.WORKER_FAULT)
        if cause == old.cause or is_explained or never_started:
            since = old.since
        elif old.cause in causes.RUNNING and cause not in causes.RUNNING:
            since = max(old.since, self._recent[-1].time)
        self.condition = Condition(cause, reason, since, old.is_replay)

    def _advance(self, progress: _Progress) -> None:
        recent = self._recent
        # What it missed between two connections, or two workers, is no overload.
        if progress.epoch != recent[-1].epoch or not self._has_run:
            recent.clear()
        recent.append(progress)
        while len(recent) > 2 and recent[1].time < progress.time - OVERLOAD_SECONDS:
            recent.popleft()
        self._has_run = True

    def _judge(self, record: CameraRecord, now: float) -> tuple[str, str]:
        state, reason, last = record.state, record.reason, self._recent[-1]
        if state == types.CAMERA_STATE_FINISHED:
            return causes.FINISHED, ""
        if state == types.CAMERA_STATE_DOWN and reason != NO_FRAMES:
            return causes.WORKER_FAULT if reason == CRASHING else causes.DOWN, reason
        if state == types.CAMERA_STATE_STARTING or not self._has_run:
            return self._starting(reason if state == types.CAMERA_STATE_STARTING else "", now)
        period = max(self._period, 1 / record.spec.frame_rate)
        is_silent = now - last.time > max(SILENT_SECONDS, SILENT_PERIODS * period)
        is_late = record.spec.realtime and is_silent
        if (is_late or reason == NO_FRAMES) and record.epoch != last.epoch:
            return causes.WORKER_FAULT, "one of its workers was replaced"
        if reason == NO_FRAMES or (is_late and self.condition.cause != causes.OVERLOADED):
            return causes.DOWN, NO_FRAMES
        if state == types.CAMERA_STATE_BLIND:
            return causes.BLIND, reason
        if self._is_overloaded():
            return causes.OVERLOADED, "about half of its frames or more are dropped"
        return causes.WATCHED, ""

    def _starting(self, reason: str, now: float) -> tuple[str, str]:
        cause, known, since, _ = self.condition
        is_overdue = cause in causes.FAULTS or (
            cause == causes.STARTING and now > since + STARTING_SECONDS
        )
        if reason == NO_WORKERS and (is_overdue or self._has_run):
            return causes.WORKER_FAULT, reason
        if cause == causes.DOWN and reason != QUEUED:  # Another try leaves the known reason true.
            return cause, known
        if is_overdue and reason != QUEUED:
            return causes.DOWN, "it has not given its first picture"
        return causes.STARTING, reason

    def _is_overloaded(self) -> bool:
        first, last = self._recent[0], self._recent[-1]
        share = OVERLOAD_SHARES[self.condition.cause == causes.OVERLOADED]
        is_few = last.done - first.done < share * (last.next_index - first.next_index)
        return is_few and last.time - first.time >= OVERLOAD_SECONDS / 2
