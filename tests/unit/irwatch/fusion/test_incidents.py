"""Alerts that ask fusion: one incident for a target, and rules about the ground."""

import numpy as np
import pytest

from irwatch.fusion.fuser import Fuser
from irwatch.fusion.ground import Ground
from irwatch.fusion.incidents import Incidents
from irwatch.geometry.earth import places_around
from irwatch.simulation.world import ORIGIN, World
from irwatch.site.alerts import TargetAlerts
from irwatch.types import SECOND
from irwatch.v1.setup_pb2 import Area, Place, Rule
from tests.support.worlds import START, Watched, ring


def square(name, east, north, half):
    offsets = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * half
    corners = places_around(ORIGIN, offsets + np.array([east, north, 0])).tolist()
    return Area(name=name, points=[Place(latitude=a, longitude=b) for a, b, _ in corners])


def raised(watched, rule=None, is_late=lambda _: False):
    """The alerts as they were raised, and as they last stood."""
    fuser = Fuser(Ground([square("middle", 0, 0, 60), square("far", 900, 0, 60)], ORIGIN.altitude))
    incidents, alerts, events = Incidents(fuser), TargetAlerts(), []
    for result in watched.results():
        pose = watched.poses[result.camera_id]
        for each in result.detections:
            each.label = "drone"
            if rule:
                each.pending.kind = "target"
                each.pending.rules.append(rule)
            else:
                each.alert = "target"
        fuser.advance(result.capture_time.ToNanoseconds())
        if not is_late(result):
            fuser.add(result, pose)
        decided = incidents.decided(result, pose, alerts.by_track)
        events += alerts.update(decided, place=incidents.standing)
    return [each.alert for each in events if each.event == "raised"], alerts.by_track.values()


def test_one_drone_in_three_cameras_is_one_incident_that_disturbs_once():
    news, lasting = raised(Watched(World(1, 1), ring(3, 150), 1, seconds=4))
    assert [each.follows for each in news] == [False, True, True]
    assert {each.incident_id for each in lasting} == {news[0].alert_id}
    assert all(each.HasField("fix") for each in lasting)


def test_a_camera_that_falls_behind_disturbs_nobody_again():
    def is_late(result):
        return result.camera_id == "c2" and result.capture_time.ToNanoseconds() > START + 3 * SECOND

    news, _ = raised(Watched(World(1, 1), ring(3, 150), 1, seconds=8), is_late=is_late)
    assert [each.follows for each in news] == [False, True, True]


def test_alerts_that_were_raised_apart_are_joined_once_fusion_can_tell():
    def is_late(result):
        return result.capture_time.ToNanoseconds() < START + 2 * SECOND

    news, lasting = raised(Watched(World(1, 1), ring(3, 150), 1, seconds=6), is_late=is_late)
    assert [each.follows for each in news[:3]] == [False] * 3
    assert sorted(each.follows for each in lasting) == [False, True, True]
    assert {each.incident_id for each in lasting} == {news[0].alert_id}


def test_a_second_drone_is_never_hidden_behind_the_first():
    news, lasting = raised(Watched(World(1, 2), ring(3, 150), 2, seconds=6))
    assert {each.detection.track_id[0] for each in news if not each.follows} == {"0", "1"}
    assert len({each.incident_id for each in lasting}) == 2


@pytest.mark.parametrize(
    ("cameras", "rule", "alerts"),
    [
        (3, Rule(area="middle", max_height=60), True),
        (3, Rule(area="far"), False),
        (3, Rule(min_height=100), False),
        (3, Rule(area="deleted"), True),
        # One camera cannot rule out any place on its line.
        (1, Rule(min_height=100), True),
        (1, Rule(area="middle"), True),
        (1, Rule(area="far"), False),
    ],
)
def test_a_rule_asks_where_its_target_is(cameras, rule, alerts):
    news, _ = raised(Watched(World(1, 1), ring(cameras, 150), 1, seconds=4), rule)
    assert bool(news) == alerts
