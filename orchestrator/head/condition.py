"""How the service stands, for its status, its probes and its receivers."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from google.protobuf.timestamp_pb2 import Timestamp

from irwatch.results.json_form import format_time
from irwatch.v1.coverage_pb2 import CameraCoverage
from irwatch.v1.head_pb2 import GetConditionResponse
from orchestrator.alerts.notices import Notices
from orchestrator.coverage import causes
from orchestrator.coverage.monitor import Monitor
from orchestrator.coverage.queries import last_day
from orchestrator.coverage.record import CoverageRecord
from workers.ledger.keys import FLOWING
from workers.ledger.ledger import Ledger

# How often the head says that results get through, and for how long that is believed.
CHECK_SECONDS, FLOWING_SECONDS = 1, 5
MAX_NAMED_CAMERAS = 5
# The last day's coverage is worked out in at most this share of the time.
COVERAGE_SHARE = 0.05


class ServiceCondition:
    def __init__(
        self, ledger: Ledger, monitor: Monitor, record: CoverageRecord, notices: Notices
    ) -> None:
        self.sources: list[Callable[[], Mapping[str, str]]] = []  # Of problems, by subject.
        self._ledger, self._monitor, self._record, self._notices = ledger, monitor, record, notices
        self._flowing_until = self._check_due = self._coverage_due = 0.0
        self._coverage: list[CameraCoverage] = []

    def check(self, is_flowing: Callable[[], bool], now: float) -> None:
        """Call it from the consumers' loop, so that it lapses if that hangs."""
        if now < self._check_due:
            return
        if is_flowing() and not self._monitor.lacks_workers(now):
            self._ledger.redis.set(FLOWING, b"", ex=FLOWING_SECONDS)
            self._flowing_until = now + FLOWING_SECONDS
        else:
            self._flowing_until = 0
            self._ledger.redis.delete(FLOWING)
        self._check_due = now + CHECK_SECONDS

    def is_ready(self) -> bool:
        return self._monitor.has_supervisor and time.monotonic() < self._flowing_until

    def own_problems(self) -> dict[str, str]:
        """By subject. Cameras and notices raise alerts of their own."""
        return {subject: text for source in self.sources for subject, text in source().items()}

    def summary(self) -> dict[str, Any]:
        now = Timestamp()
        now.FromNanoseconds(time.time_ns())
        live = [each.cause for each in self._monitor.conditions.values() if not each.is_replay]
        return {
            "time": format_time(now),
            "cameras": len(live),
            "watched": live.count(causes.WATCHED),
            "problems": self._problems(),
        }

    def answer(self, _: object) -> GetConditionResponse:
        if (start := time.monotonic()) >= self._coverage_due:
            self._coverage = self._record.db.read(last_day)
            self._coverage_due = start + (time.monotonic() - start) / COVERAGE_SHARE
        return GetConditionResponse(problems=self._problems(), coverage=self._coverage)

    def _problems(self) -> list[str]:
        failed = [
            f"camera {name!r} {each.describe()}"
            for name, each in self._monitor.conditions.items()
            if each.cause in causes.FAULTS and not each.is_replay
        ]
        if (rest := len(failed) - MAX_NAMED_CAMERAS) > 1:
            failed[MAX_NAMED_CAMERAS:] = [f"{rest} more cameras are not watched"]
        notices = [each.text for each in self._notices.current().values()]
        return [*self.own_problems().values(), *failed, *notices]
