"""What raises and ends a target's alert."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.client import CameraSetup, Rule, Zone
from irwatch.site.alerts import TargetAlerts
from irwatch.site.rules import RuleChecker
from irwatch.types import SECOND
from tests.support.stories import GONE, events_of, frames, marked

ZONED = CameraSetup(zones=[Zone(name="runway")])

STRICT = CameraSetup(rules=[Rule(name="sure", min_confidence=0.8, seconds=0.5)])


@pytest.mark.parametrize(
    ("story", "setup", "raised_at"),
    [
        ("d" * 100, None, 2),
        ("dd", None, None),
        ("b" * 50, None, None),
        ("bbbdddbbbddd", None, 5),
        ("ddd" + "." * 30 + "ddd", None, 2),
        ("ddd" + "x" * 100 + "ddd", None, 2),
        ("d" * 50, ZONED, None),
        ("dddzzdzzzdddzzz", ZONED, 8),
        ("ddd", CameraSetup(zones=[Zone(name="mask", ignore=True)]), 2),
        ("dddd?bbbbbb", STRICT, 10),
    ],
)
def test_a_track_raises_one_alert_and_one_end_or_neither(story, setup, raised_at):
    events = events_of(story + GONE, setup)
    if raised_at is None:
        assert not events
        return
    start, end = events
    assert (start.event, end.event, start.alert.frame_index) == ("raised", "ended", raised_at)
    assert start.alert.alert_id == end.alert.alert_id
    assert end.alert.end_time.ToNanoseconds() == (len(story) - 1) * SECOND // 10


stories = st.lists(st.sampled_from(["d", "ddd", "b", "z", "x", ".", GONE]), max_size=30).map(
    "".join
)


@given(stories)
def test_a_detection_is_marked_exactly_while_its_alert_lasts(story):
    alerts, rule = TargetAlerts(), ""
    for result in marked(story):
        for event in alerts.update(result):
            rule = event.alert.rule if event.event == "raised" else ""
        for each in result.detections:
            assert (each.alert, each.rule) == ("target" if rule else "", rule)


@given(stories)
def test_a_restart_at_every_frame_changes_nothing(story):
    events, active, snapshot, rules_snapshot = [], {}, "{}", b""
    for result in frames(story):
        rules = RuleChecker(CameraSetup(), snapshot=rules_snapshot)
        alerts = TargetAlerts(snapshot, active.values())
        rules.mark(result)
        events += alerts.update(result)
        active = {e.alert.alert_id: e.alert for e in events[-1:] if e.event == "raised"}
        snapshot, rules_snapshot = alerts.snapshot(), rules.snapshot()
    assert events == events_of(story)
