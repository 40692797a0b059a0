"""What raises and ends a target's alert."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.client import CameraSetup, Rule, Zone
from irwatch.site.alerts import TargetAlerts
from irwatch.site.rules import RuleChecker
from irwatch.types import SECOND
from irwatch.v1.types_pb2 import Detection
from tests.support.stories import GONE, events_of, frames, marked

ZONED = CameraSetup(zones=[Zone(name="runway")])

STRICT = CameraSetup(rules=[Rule(name="sure", min_confidence=0.8, seconds=0.5)])


@pytest.mark.parametrize(
    ("story", "setup", "raised_at"),
    [
        ("d" * 100, None, 0),
        ("b" * 50, None, None),
        ("bbbddd", None, 3),
        ("ddd" + "." * 30 + "ddd", None, 0),
        ("ddd" + "x" * 100 + "ddd", None, 0),
        ("d" * 50, ZONED, None),
        ("dddzzdzzzdddzzz", ZONED, 3),
        ("ddd", CameraSetup(zones=[Zone(name="mask", ignore=True)]), 0),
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


stories = st.lists(
    st.sampled_from(["d", "ddd", "b", "u" * 9, "z", "x", ".", GONE]), max_size=30
).map("".join)


@given(stories)
def test_a_detection_is_marked_exactly_while_its_alert_lasts(story):
    alerts, lasting = TargetAlerts(), ("", "")
    for result in marked(story):
        for event in alerts.update(result):
            lasting = ("", "") if event.event == "ended" else (event.alert.kind, event.alert.rule)
        for each in result.detections:
            assert (each.alert, each.rule) == lasting


@given(stories)
def test_a_restart_at_every_frame_changes_nothing(story):
    events, active, snapshot, rules_snapshot = [], {}, "{}", b""
    for result in frames(story):
        rules = RuleChecker(CameraSetup(), snapshot=rules_snapshot)
        alerts = TargetAlerts(snapshot, active.values())
        rules.mark(result)
        events += alerts.update(result)
        active = {e.alert.alert_id: e.alert for e in events[-1:] if e.event != "ended"}
        snapshot, rules_snapshot = alerts.snapshot(), rules.snapshot()
    assert events == events_of(story)


def told(story, setup=None):
    return [
        (e.event, e.alert.kind, e.alert.detection.label) for e in events_of(story + GONE, setup)
    ]


def test_a_rule_s_seconds_are_held_throughout():
    patient = CameraSetup(rules=[Rule(name="patient", seconds=3)])
    assert not told("d" + "." * 29 + "d", patient)
    assert not told("d" * 15 + "x" * 10 + "d" * 15, patient)
    assert told("d" * 15 + "." + "d" * 15, patient)


def test_an_alert_follows_its_track_s_class_and_rule():
    setup = CameraSetup(
        rules=[Rule(name="runway", zones=["runway"]), Rule(name="sure", min_confidence=0.8)]
    )
    events = events_of("bbbdddzzz?" + GONE, setup)
    assert [(e.event, e.alert.summary, e.alert.rule) for e in events] == [
        ("raised", "Bird seen by north", "sure"),
        ("updated", "Drone seen by north", "sure"),
        ("ended", "Drone seen by north", "sure"),
    ]
    setup.rules[1].labels.append("bird")
    events = events_of("bbbzzz" + GONE, setup)
    assert [each.alert.rule for each in events] == ["sure", "runway", "runway"]
    assert len({each.event_id for each in events}) == 3
    assert len({(e.alert.alert_id, e.alert.start_time.ToNanoseconds()) for e in events}) == 1


def test_what_stays_unknown_is_unidentified_until_it_is_a_target():
    assert not told("u" * 10 + "b" * 50)
    assert not told("~" * 50)
    assert told("u" * 30 + "ddd") == [
        ("raised", "unidentified", "unknown"),
        ("ended", "unidentified", "unknown"),
        ("raised", "target", "drone"),
        ("ended", "target", "drone"),
    ]
    assert told("u" * 30 + "bbb")[1] == ("updated", "unidentified", "bird")


def test_nothing_is_unidentified_where_no_drone_would_alert():
    assert not told("u" * 30, ZONED)
    assert not told("u" * 30, CameraSetup(rules=[Rule(name="rotors", labels=["helicopter"])]))


@pytest.mark.parametrize(
    ("bounds", "with_pose", "without"),
    [
        ({"min_size": 8, "max_size": 8}, True, True),
        ({"min_size": 9}, False, False),
        ({"max_size": 0}, False, False),
        ({"min_elevation": 0, "max_angular_speed": 5.1}, True, True),
        ({"max_elevation": 0}, False, True),
        ({"min_angular_speed": 5.1}, False, True),
    ],
)
def test_rules_bound_size_speed_and_elevation(bounds, with_pose, without):
    bearing = {"elevation": 60, "azimuth_rate": 8, "elevation_rate": -3}
    for given_bearing, expected in ((bearing, with_pose), (None, without)):
        [result] = frames("d")
        result.detections[0].MergeFrom(
            Detection(box={"width": 3, "height": 8}, bearing=given_bearing)
        )
        RuleChecker(CameraSetup(rules=[Rule(name="bounded", **bounds)])).mark(result)
        assert bool(result.detections[0].alert) == expected
