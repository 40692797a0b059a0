"""Looks at every camera twice a second, and keeps the record of coverage."""

import time
from typing import NamedTuple

import redis

from irwatch.types import SECOND
from orchestrator.cameras.listing import read_rates
from orchestrator.coverage import causes
from orchestrator.coverage.causes import Condition
from orchestrator.coverage.record import Alive, CoverageRecord, Span
from orchestrator.coverage.watch import CameraWatch
from workers.ledger.ledger import Ledger

LOOK_SECONDS, SAVE_SECONDS = 0.5, 2
# Without a save for this long, the record can no longer vouch for anything.
STALLED_SECONDS = 10
# A change of the clock by more than this is a jump.
JUMP_NS = SECOND
# After it has jumped ahead by over a day, nothing is removed for its age until it has had an hour
# to be put right.
FAR_NS, DOUBT_SECONDS = 86_400 * SECOND, 3600
NO_WORKERS_SECONDS = 10
STOPPED, STALLED = "the service was stopped", "the service was stalled"
CLOCK_WENT_BACK = ", for longer than this: its clock has gone back"


class Outage(NamedTuple):
    reason: str
    start_ns: int


class Monitor:
    def __init__(self, ledger: Ledger, record: CoverageRecord, days: float) -> None:
        self.conditions: dict[str, Condition] = {}  # By camera ID.
        self.has_looked = self.has_supervisor = self.has_started = False
        self.outages: list[Outage] = []  # For whoever takes them. They last until `has_started`.
        self._ledger, self._record, self._days = ledger, record, days
        self._watches: dict[tuple[str, str], CameraWatch] = {}  # By key and ID.
        self._look_due, self._save_due, self._is_saved = 0.0, 0.0, False
        self._doubt_until = time.monotonic() + (record.alive.doubt_seconds if record.alive else 0)
        self._saved = _seconds_since_boot()
        self._resume(time.monotonic(), causes.SERVICE_STOPPED, STOPPED)

    def retention_time(self) -> float:
        """The time by which stored things age."""
        alive = self._record.alive
        return alive.time_ns / SECOND if alive and not alive.doubt_seconds else 0

    def lacks_workers(self, now: float) -> bool:
        """No live camera has had its workers for a while."""
        live = [each for each in self.conditions.values() if not each.is_replay]
        failed = [each for each in live if each.cause == causes.WORKER_FAULT]
        is_long = any(now > each.since + NO_WORKERS_SECONDS for each in failed)
        return is_long and not any(each.cause in causes.RUNNING for each in live)

    def update(self, now: float) -> None:
        """After an error, the next call tries to save again."""
        if now >= self._look_due:
            self._look_due, self._is_saved = now + LOOK_SECONDS, False
            self._look(now)
        if self._is_saved:
            return
        if _seconds_since_boot() > self._saved + STALLED_SECONDS:
            self._resume(time.monotonic(), causes.SERVICE_FAULT, STALLED)
        elif abs(_clock_offset() - self._offset_ns) > JUMP_NS:
            self._resume(time.monotonic())
        self.save(now, is_due=now >= self._save_due)
        self._is_saved = True

    def save(self, now: float, is_due: bool = True) -> None:
        spans = {
            name: Span(cause, reason, self._time_at(max(since, self._resumed)))
            for name, (cause, reason, since, is_replay) in self.conditions.items()
            if not is_replay
        }
        if is_due or not self._record.is_current(spans):
            self._record.save(spans, self._alive(max(now, self._resumed)))
            self._record.prune(int(max(0, self.retention_time() - self._days * 86_400) * SECOND))
            self._save_due, self._saved = now + SAVE_SECONDS, _seconds_since_boot()

    def _look(self, now: float) -> None:
        fault = "the supervisor does not report"
        try:
            records, rates = self._ledger.cameras(), read_rates(self._ledger)
        except redis.RedisError:
            self.has_supervisor, fault = False, "the durable Redis is down"
        else:
            self.has_looked, self.has_supervisor = True, rates is not None
            self.has_started |= self.has_supervisor
            old, self._watches = self._watches, {}
            for record in records:
                name = record.spec.camera_id
                watch = old.get((record.key, name)) or CameraWatch(record, now)
                self._watches[record.key, name] = watch
                if rates is not None:
                    watch.observe(record, rates[name].frame_rate if name in rates else 0, now)
        for watch in self._watches.values() if not self.has_supervisor else ():
            if not self.has_started:
                watch.change(causes.SERVICE_STOPPED, "", now)
            elif watch.condition.cause != causes.FINISHED:
                watch.change(causes.SERVICE_FAULT, fault, now)
        self.conditions = {name: watch.condition for (_, name), watch in self._watches.items()}

    def _resume(self, now: float, cause: str = "", reason: str = "") -> None:
        """After a time of which nothing is known or, without a cause, a jump of the clock."""
        self._offset_ns, self._resumed = _clock_offset(), now
        time_ns, span = self._time_at(now), None
        if (alive := self._record.alive) and time_ns > alive.time_ns + FAR_NS:
            self._doubt_until = now + DOUBT_SECONDS
        if alive and cause:
            reason += CLOCK_WENT_BACK * (time_ns < alive.time_ns)
            span = Span(cause, reason, min(alive.time_ns, time_ns))
        self._record.interrupt(span, self._alive(now))
        self._saved = _seconds_since_boot()
        if span:
            self.outages.append(Outage(reason, span.start_ns))

    def _time_at(self, steady: float) -> int:
        return round(steady * SECOND) + self._offset_ns

    def _alive(self, now: float) -> Alive:
        return Alive(self._time_at(now), max(0, self._doubt_until - now))


def _clock_offset() -> int:
    return time.time_ns() - time.monotonic_ns()


def _seconds_since_boot() -> float:
    """Unlike the steady clock, it goes on while the machine is suspended."""
    return time.clock_gettime(time.CLOCK_BOOTTIME)
