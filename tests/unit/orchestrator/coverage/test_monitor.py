"""The record of coverage across stops, stalls and changes of the clock."""

from types import SimpleNamespace

import pytest

from irwatch.types import SECOND
from irwatch.v1 import service_pb2 as api
from orchestrator.coverage import monitor as monitor_module
from orchestrator.coverage.monitor import Monitor
from orchestrator.coverage.queries import add_coverage, query_coverage
from orchestrator.coverage.record import CoverageRecord
from tests.support.results import commit, new_lease
from workers.ledger.keys import STATUS

START = 1_800_000_000


class Site:
    """One live camera, on clocks that the test moves."""

    def __init__(self, ledger, path, monkeypatch):
        self.steady, self.offset, self.frames = 0, START, 0
        self.ledger, self.lease = ledger, new_lease(ledger, realtime=True)
        self.record = CoverageRecord(path)
        clocks = SimpleNamespace(
            monotonic=lambda: self.steady,
            monotonic_ns=lambda: int(self.steady * SECOND),
            time_ns=lambda: int((self.steady + self.offset) * SECOND),
            clock_gettime=lambda _: self.steady,
            CLOCK_BOOTTIME=0,
        )
        monkeypatch.setattr(monitor_module, "time", clocks)
        ledger.redis.set(STATUS, b"")
        self.start()

    def start(self):
        self.monitor = Monitor(self.ledger, self.record, 30)
        self.monitor.update(self.steady)

    def run(self, seconds):
        for _ in range(seconds):
            self.steady, self.frames = self.steady + 1, self.frames + 1
            commit(self.ledger, self.lease, self.frames - 1)
            self.monitor.update(self.steady)

    def spans(self):
        page = self.record.db.read(lambda db: query_coverage(db, api.QueryCoverageRequest()))
        return [
            (each.cause, each.start_time.seconds - START, each.end_time.seconds - START)
            for each in reversed(page.spans[1:])
        ]


@pytest.fixture
def site(ledger, tmp_path, monkeypatch):
    site = Site(ledger, tmp_path / "coverage", monkeypatch)
    site.run(9)
    with site.record:
        yield site


BEFORE = [("starting", 0, 1), ("watched", 1, 9)]


def test_a_stop_is_a_gap_from_the_last_sign_of_life(site):
    site.steady += 91
    site.start()
    site.run(3)
    assert site.spans() == [*BEFORE, ("service_stopped", 9, 100), ("starting", 100, 101)]
    assert site.monitor.outages == [("the service was stopped", (START + 9) * SECOND)]
    timeline = [api.TimelineSpan(), api.TimelineSpan()]
    for number, span in enumerate(timeline):
        span.time_range.start.seconds = START + 60 * number
        span.time_range.end.seconds = START + 60 * number + 60
    site.record.db.read(lambda db: add_coverage(db, ["north"], timeline))
    assert [dict(each.coverage) for each in timeline] == [
        {"starting": 1, "watched": 8, "service_stopped": 51},
        {"starting": 1, "watched": 2, "service_stopped": 40},
    ]


def test_a_stall_is_a_gap_though_results_went_on(site):
    site.steady += 20
    site.run(3)
    assert site.spans() == [*BEFORE, ("service_fault", 9, 30)]
    assert site.monitor.outages == [("the service was stalled", (START + 9) * SECOND)]


def test_a_stop_with_the_clock_set_back_is_still_a_gap(site):
    site.offset -= 3600
    site.ledger.redis.delete(STATUS)
    site.start()
    site.steady += 3
    site.ledger.redis.set(STATUS, b"")
    site.run(3)
    assert site.spans() == [*BEFORE, ("service_stopped", -3591, -3587)]
    assert "its clock has gone back" in site.monitor.outages[0].reason


def test_a_clock_that_jumps_years_ahead_is_no_outage_and_ages_nothing_for_an_hour(site):
    site.offset += 10**9
    site.run(3)
    assert (site.spans(), site.monitor.outages) == (BEFORE, [])
    site.start()
    site.run(3)
    assert site.monitor.retention_time() == 0
    site.steady += 3600
    site.run(3)
    assert site.monitor.retention_time() > START + 10**9
    assert BEFORE[1] not in site.spans()
