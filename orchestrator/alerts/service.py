"""The service's own alerts: its outages, its lasting problems, and damage."""

import copy
import time
from collections.abc import Callable, Iterable, Iterator, Mapping

from irwatch.results.json_form import format_duration
from irwatch.site import events
from irwatch.types import SECOND
from irwatch.v1.alerts_pb2 import Alert, AlertEvent
from orchestrator.alerts.cameras import time_at
from orchestrator.alerts.notices import Notices
from orchestrator.coverage.monitor import Monitor

# A problem that passes sooner is only shown in the status.
PROBLEM_SECONDS = 30


class ServiceAlerts:
    def __init__(
        self,
        monitor: Monitor,
        notices: Notices,
        problems: Callable[[], Mapping[str, str]],
        active: Iterable[Alert] = (),
    ) -> None:
        """`problems` gives each one's text, by its subject."""
        self._monitor, self._notices, self._problems = monitor, notices, problems
        own = [each for each in active if not each.camera_id]
        self._outage = next((each for each in own if each.kind == events.OUTAGE), None)
        # No subject has these keys, so the first update ends them.
        self._alerts = {each.alert_id: each for each in own if each is not self._outage}
        self._since: dict[str, float] = {}

    def update(self, now: float) -> Iterator[AlertEvent]:
        yield from self._outages()
        problems, time_ns = self._problems(), time.time_ns()
        self._since = {subject: self._since.get(subject, now) for subject in problems}
        wanted = {subject: each[:2] for subject, each in self._notices.current().items()} | {
            subject: (events.PROBLEM, text)
            for subject, text in problems.items()
            if now >= self._since[subject] + PROBLEM_SECONDS
        }
        for subject in sorted(self._alerts.keys() - wanted.keys()):
            yield events.ended(self._alerts.pop(subject), time_ns)
        for subject, (kind, text) in wanted.items():
            if subject not in self._alerts:
                start_ns = time_at(self._since.get(subject, now), now)
                event = events.raised(Alert(kind=kind, summary=text), start_ns, subject, time_ns)
                self._alerts[subject] = event.alert
                yield event

    def _outages(self) -> Iterator[AlertEvent]:
        """One that is cut short by the next stop goes on."""
        while self._monitor.outages:
            reason, start_ns = self._monitor.outages.pop(0)
            if not self._outage:
                alert = Alert(kind=events.OUTAGE, summary=f"Nothing was watched: {reason}")
                event = events.raised(alert, start_ns, reason, time.time_ns())
                self._outage = event.alert
                yield event
        if self._outage and self._monitor.has_started:
            alert, self._outage, end_ns = copy.copy(self._outage), None, time.time_ns()
            seconds = max(0, end_ns - alert.start_time.ToNanoseconds()) / SECOND
            span = f"watched for {format_duration(seconds)}:"
            alert.summary = alert.summary.replace("watched:", span)
            yield events.ended(alert, end_ns)
