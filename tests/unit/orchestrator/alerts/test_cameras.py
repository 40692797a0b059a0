from types import SimpleNamespace

import pytest

from orchestrator.alerts import cameras
from orchestrator.alerts.cameras import CameraAlerts
from tests.support.coverage import conditions_of


@pytest.fixture
def events_of(monkeypatch):
    def events_of(story):
        alerts, found = CameraAlerts(5), []
        for now, condition in conditions_of(story):
            monkeypatch.setattr(cameras, "time", SimpleNamespace(time_ns=int(now * 1e9).__int__))
            found += [(now, event) for event in alerts.update({"a": condition}, now)]
        return found

    return events_of


def outline(now, event):
    """When it came, what it is, and the time that it gives."""
    time = event.alert.end_time if event.event == "ended" else event.alert.start_time
    return now, event.event, event.alert.kind.removeprefix("camera_"), time.ToMilliseconds() / 1000


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("LL" + "D" * 8 + "L" * 9, []),
        (("L" * 60 + "B" * 6) * 9, []),  # A shutter.
        ("S" * 40 + "L" + "F" * 80, []),
        ("LLDDSDDDDDDDDBLLLLLL", [(5.5, "raised", "down", 0.5), (9, "ended", "down", 7)]),
        ("B" * 12 + "F", [(5, "raised", "blind", 0), (6, "ended", "blind", 6)]),
        ("S" * 62, [(30.5, "raised", "down", 0)]),
        ("LL" + "o" * 20, [(7, "raised", "overloaded", 2)]),
        # One good moment neither keeps an alert away nor ends it.
        ("LL" + "BBBBBBBBLL" * 9, [(7.5, "raised", "blind", 1)]),
        (
            "LL" + "_____________L" * 9,
            [(5.5, "raised", "down", 0.5), (11.5, "updated", "down", 0.5)],
        ),
        (
            ("BBBB" + "L" * 6) * 9 + "L" * 40,
            [(16.5, "raised", "blind", 0), (62, "ended", "blind", 42)],
        ),
        (
            "B" * 12 + "D" * 12,
            [
                (5, "raised", "blind", 0),
                (10.5, "ended", "blind", 5.5),
                (10.5, "raised", "down", 5.5),
            ],
        ),
    ],
)
def test_a_camera_alerts_by_its_share_of_lost_time(events_of, story, expected):
    assert [outline(*each) for each in events_of(story)] == expected


def test_a_new_reason_is_told_once(events_of):
    events = [event for _, event in events_of("D" * 12 + ("P" * 6 + "D" * 6) * 3)]
    assert [(each.event, each.alert.summary) for each in events] == [
        ("raised", "Camera a is down: it hung up"),
        ("updated", "Camera a is down: it refused the login"),
    ]
