"""Turns cameras that are not watched, or too seldom, into alerts."""

import copy
import time
from collections.abc import Iterable, Iterator, Mapping

from irwatch.site import events
from irwatch.types import SECOND
from irwatch.v1.alerts_pb2 import Alert, AlertEvent
from orchestrator.coverage import causes
from orchestrator.coverage.causes import FAULTS, WATCHED, Condition

KINDS = {causes.BLIND: events.CAMERA_BLIND, causes.OVERLOADED: events.CAMERA_OVERLOADED}
# A watched second makes up for this much of a lost one. So a camera alerts in the end if it loses
# over a fifth of the time, and a shutter that closes for a few seconds a minute does not.
RECOVERY = 0.25
# A camera's return, and a new reason, are believed after this long.
STEADY_SECONDS = 2
MAX_UPDATES = 10


class CameraAlerts:
    def __init__(self, seconds: float, active: Iterable[Alert] = ()) -> None:
        self._seconds = seconds
        self._cameras = {
            each.camera_id: _Camera(each.camera_id, seconds, each)
            for each in active
            if each.kind in events.CAMERA_KINDS
        }

    def update(self, conditions: Mapping[str, Condition], now: float) -> Iterator[AlertEvent]:
        """Of all the cameras, at a time on the steady clock."""
        unfinished = {n: each for n, each in conditions.items() if each.cause != causes.FINISHED}
        for name in sorted(self._cameras.keys() - unfinished.keys()):
            if alert := self._cameras.pop(name).alert:
                yield events.ended(alert, time.time_ns())
        for name, condition in unfinished.items():
            if name not in self._cameras:
                self._cameras[name] = _Camera(name, self._seconds)
            yield from self._cameras[name].update(condition, now)


class _Camera:
    def __init__(self, name: str, seconds: float, alert: Alert | None = None) -> None:
        self.alert, self._name, self._seconds = alert, name, seconds
        self._condition = Condition(causes.STARTING, "", 0)
        self._lost = seconds if alert else 0  # Seconds not made up for, when the condition began.
        self._start: float | None = None  # Of the first fault that is in them.
        self._is_intermittent = False
        self._described = 0.0  # When the cause or the reason last changed.
        self._told = {alert.summary} if alert else set()

    def update(self, condition: Condition, now: float) -> Iterator[AlertEvent]:
        self._take(condition, now)
        cause, held = condition.cause, now - condition.since
        if self.alert and cause == WATCHED:
            if held >= STEADY_SECONDS and not (self._is_intermittent and self._lost_at(now)):
                yield self._end(condition.since, now)
                self._lost /= 2
        elif self.alert and cause in FAULTS:
            if self.alert.kind != _kind(condition) and held >= max(self._seconds, STEADY_SECONDS):
                yield self._end(condition.since, now)
            elif self.alert.kind == _kind(condition) and now >= self._described + STEADY_SECONDS:
                yield from self._tell_reason(self.alert)
        if not self.alert and cause in FAULTS and self._lost_at(now) >= self._seconds:
            alert = Alert(kind=_kind(condition), camera_id=self._name, summary=self._summary())
            if condition.is_replay:
                alert.replay = True
            start_ns = time_at(condition.since if self._start is None else self._start, now)
            event = events.raised(alert, start_ns, self._name, time.time_ns())
            self.alert, self._told = event.alert, {alert.summary}
            yield event

    def _take(self, new: Condition, now: float) -> None:
        old = self._condition
        if new[:2] != old[:2]:
            self._described = now
        self._lost = self._lost_at(max(new.since, old.since))
        if new.cause in FAULTS and old.cause not in FAULTS:
            self._is_intermittent = self._lost > 0 and (
                old.cause == WATCHED or self._is_intermittent
            )
            if self._start is None or not self._lost:
                self._start = new.since
        self._condition = new

    def _lost_at(self, now: float) -> float:
        cause, _, since, _ = self._condition
        rate = 1 if cause in FAULTS else -RECOVERY * (cause == WATCHED)
        return min(max(0, self._lost + rate * (now - since)), self._seconds)

    def _tell_reason(self, alert: Alert) -> Iterator[AlertEvent]:
        if (summary := self._summary()) not in self._told and alert.revision < MAX_UPDATES:
            self._told.add(summary)
            self.alert = copy.copy(alert)  # The last event may still be waiting to be stored.
            self.alert.summary = summary
            yield events.updated(self.alert)

    def _end(self, steady: float, now: float) -> AlertEvent:
        assert self.alert
        event = events.ended(self.alert, time_at(steady, now))
        self.alert = self._start = None
        return event

    def _summary(self) -> str:
        often = " (again and again)" * self._is_intermittent
        return f"Camera {self._name} {self._condition.describe()}{often}"


def _kind(condition: Condition) -> str:
    return KINDS.get(condition.cause, events.CAMERA_DOWN)


def time_at(steady: float, now: float) -> int:
    return time.time_ns() - round((now - steady) * SECOND)
