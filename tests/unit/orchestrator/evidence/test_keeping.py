"""What is kept of alerts, against the quota, retention and damage."""

import contextlib
import random
import time

import pytest

from irwatch.results.build import make_detection, make_result
from irwatch.site.alerts import TargetAlerts
from irwatch.types import SECOND
from irwatch.v1 import review_pb2 as api
from irwatch.v1.clips_pb2 import VideoPiece
from irwatch.v1.head_pb2 import GetPiecesRequest
from irwatch.v1.service_pb2 import QueryAlertsRequest
from orchestrator.alerts.notices import Notices
from orchestrator.alerts.store import AlertStore
from orchestrator.coverage.record import CoverageRecord
from orchestrator.evidence import cases
from orchestrator.evidence.keeper import Evidence
from orchestrator.history.store import History
from orchestrator.settings.service import Settings
from orchestrator.storage.result_stream import START, Cursor, Entry
from orchestrator.world.store import WorldStore
from workers.transport.streams import CLIPS

NOW, DAY = int(time.time()), 86_400


class Site(contextlib.ExitStack):
    """Its quota takes 100 pieces, of a second each."""

    def __init__(self, folder, ledger):
        super().__init__()
        settings = Settings(data_dir=folder, retention={"clip_gigabytes": 0.001005})
        self.days, self.notices, self.targets, self.index = 0, Notices(), TargetAlerts(), 0
        self.alerts = self.enter_context(AlertStore(folder / "alerts.sqlite"))
        self.history = History(folder / "history.sqlite", settings.retention, clock=self.clock)
        self.callback(self.history.close)
        coverage = self.enter_context(
            CoverageRecord(folder / "coverage.sqlite", self.notices.on_damage)
        )
        world = self.enter_context(WorldStore(folder / "world.sqlite", self.notices.on_damage))
        self.evidence = Evidence(
            self,
            settings,
            ledger,
            self.alerts,
            self.history.db,
            coverage.db,
            world.db,
            self.notices,
            self.clock,
        )
        self.clips = self.evidence._clips

    def clock(self):
        return time.time() + self.days * DAY

    def see(self, second, track_id, kind="target", ends=True):
        seen = make_detection((1, 2, 3, 4), 1, [1])
        seen.track_id, seen.alert, self.index = track_id, kind, self.index + 1
        result = make_result("north", self.index, (NOW + second) * SECOND, [seen], False)
        self.history.consume([Entry(Cursor(NOW * 1000, self.index), START, 1, result, False)])
        events = [*self.targets.update(result), *(self.targets.end_all("north") if ends else ())]
        self.alerts.save(events, START, "{}")
        return events[-1].alert.alert_id

    def film(self, seconds):
        """Returns why any was refused."""
        return {self.clips.add(piece(each)) for each in seconds} - {""}

    def case(self, alert_id):
        return self.evidence.cases.get(api.GetAlertRequest(alert_id=alert_id))

    def review(self, alert_id, **changes):
        return self.evidence.reviews.review(
            api.ReviewAlertRequest(alert_id=alert_id, **changes)
        ).alert

    def missing(self, alert_id):
        periods = self.case(alert_id).clip.missing
        return [
            tuple(round(t.ToNanoseconds() / SECOND - NOW) for t in (p.start, p.end))
            for p in periods
        ]

    def waiting(self):
        page = self.evidence.cases.query(QueryAlertsRequest(review="waiting"))
        return [each.alert_id for each in page.alerts]


def piece(second):
    """A key frame begins every fifth."""
    start, key = (NOW + second) * SECOND, (NOW + second - second % 5) * SECOND
    packet = {
        "time_ns": start,
        "is_key": start == key,
        "data": random.Random(second).randbytes(9950),
    }
    made = VideoPiece(camera_id="north", first_number=second, packets=[packet], key_ns=key)
    made.start_ns, made.end_ns, made.interval_ns = start, start + SECOND * 24 // 25, SECOND // 25
    return made.SerializeToString()


@pytest.fixture
def site(tmp_path, ledger, monkeypatch):
    monkeypatch.setattr(cases, "RECORDING_SECONDS", 0)
    with Site(tmp_path, ledger) as site:
        yield site


def test_the_quota_takes_the_oldest_that_is_not_locked(site):
    locked, old = site.see(12, "a"), site.see(42, "b")
    assert not site.film(range(60))
    site.review(locked, locked=True)
    assert not site.film(range(100, 152))
    assert site.missing(locked) == []
    assert site.missing(old) == [(32, 35)]
    site.review(locked, locked=False)
    assert not site.film(range(200, 260))
    assert site.missing(locked) == [(2, 22)]


def test_locked_clips_that_fill_the_quota_are_reported(site, ledger):
    site.film(range(100))
    for second in range(10, 100, 20):
        site.review(site.see(second, f"t{second}"), locked=True)
    ledger.redis.set("irwatch:nodes", ledger.url)
    ledger.redis.rpush(CLIPS, piece(500))
    site.evidence.collector.collect()
    assert not ledger.redis.llen(CLIPS)
    assert "locked clips fill" in str(site.evidence.collector.problems())


def test_retention_spares_all_of_a_locked_alert(site, tmp_path):
    locked, other = site.see(12, "a"), site.see(42, "b")
    site.film(range(60))
    site.review(locked, locked=True, verdict="drone")
    before, site.days = site.case(locked), 100
    site.history.prune(), site.clips.prune(), site.alerts.prune(30, site.clock())
    assert site.case(locked) == before and before.path
    assert len(list(tmp_path.glob("clips/*/*"))) == 23
    assert (
        [a.alert_id for a in site.evidence.cases.query(QueryAlertsRequest()).alerts]
        == [locked]
        != [other]
    )
    assert site.review(locked, verdict="bird").review.verdict == "bird"


def test_a_damaged_piece_is_missing_and_a_lost_index_is_made_anew(tmp_path, ledger, monkeypatch):
    monkeypatch.setattr(cases, "RECORDING_SECONDS", 0)
    with Site(tmp_path, ledger) as site:
        alert_id = site.see(12, "a")
        site.film(range(25))
        [path] = (each for each in tmp_path.glob("clips/*/*") if each.read_bytes() == piece(11))
        path.write_bytes(piece(11)[:-9] + bytes(9))
        assert len(site.evidence.cases.pieces(GetPiecesRequest(alert_id=alert_id)).pieces) == 22
        assert site.missing(alert_id) == [(11, 15)]
        assert "a piece of video" in site.notices.current()
    (tmp_path / "clips.sqlite").write_bytes(b"\xff" * 5000)
    with Site(tmp_path, ledger) as site:
        site.clips.prune()
        assert site.missing(alert_id) == [(11, 15)]


def test_a_muted_track_alerts_again_only_as_something_worse(site):
    site.review(site.see(0, "a", "unidentified"), muted=True, note="ours")
    again = site.case(site.see(20, "a", "unidentified")).alert.review
    assert (again.muted, again.note, site.waiting()) == (True, "", [])
    target = site.see(40, "a")
    assert site.waiting() == [target]
    assert not site.case(target).alert.HasField("review")


def test_a_review_outlasts_the_alerts_end_and_a_verdict_holds_for_the_track(site):
    first, second = site.see(0, "a", "unidentified", ends=False), site.see(1, "a", ends=False)
    assert site.waiting() == [second]
    site.review(second, reviewer="one", note="looking")
    site.review(second, reviewer="two", verdict="drone")
    site.review(second, reviewer="three")
    site.alerts.save(list(site.targets.end_all("north")), START, "{}")
    case = site.case(second)
    assert case.alert.HasField("end_time")
    assert [each.reviewer for each in case.reviews] == ["one", "two"]
    assert (case.alert.review.acknowledged_by, case.alert.review.note) == ("one", "looking")
    assert site.case(first).alert.review.verdict == "drone"
