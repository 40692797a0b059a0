"""Fusion of simulated bearings."""

import copy

import numpy as np
import pytest

from irwatch.fusion.classes import combine
from irwatch.fusion.fuser import Fuser, locate
from irwatch.fusion.ground import Ground
from irwatch.simulation.world import World, pose_at
from irwatch.types import SECOND
from irwatch.v1.types_pb2 import Detection
from tests.support.worlds import START, Watched, ring


def fused(watched, results=None):
    return list(locate(results or watched.results(), watched.poses, Ground()))


def one_drone(poses=None, **options):
    return Watched(World(1, 1), poses or ring(3, 150), 1, **{"seconds": 8} | options)


def seconds_of(message):
    time = message.capture_time if hasattr(message, "capture_time") else message.time
    return (time.ToNanoseconds() - START) / SECOND


def test_among_thirty_targets_nearly_all_have_a_fix_with_an_honest_error():
    watched = Watched(World(0, 10, 20, 1000), ring(4, 700), 10, bias=0, noise=0.05)
    score = watched.score(fused(watched))
    assert score["fixed"] > 0.95
    assert score["ghosts"] < 0.01
    assert 0.9 < score["inside"] < 0.99


def test_many_cameras_leave_no_second_target_behind():
    watched = Watched(World(3, 15, 25, 1500), ring(60, 1500), 15, seconds=3, seed=3)
    assert watched.score([each for each in fused(watched) if seconds_of(each) > 1.5])["ghosts"] == 0


def test_one_camera_gives_no_fix_and_nor_do_two_that_stand_together():
    assert not fused(one_drone(ring(1, 150)))
    assert not fused(one_drone({"a": pose_at(0, -600, 40, 5), "b": pose_at(0.5, -600, 40, 5)}))


def test_a_short_baseline_gives_a_long_error_that_holds_the_truth():
    """A mount's error is the same all through a run, so the share is over many runs."""
    poses, shares = {"a": pose_at(0, -600, 40, 5), "b": pose_at(30, -600, 40, 5)}, []
    for seed in range(40):
        fixes = fused(watched := one_drone(poses, seed=seed, seconds=3))
        assert min(each.error.north for each in fixes) > 15
        shares.append(watched.score(fixes)["inside"])
    assert np.mean(shares) > 0.9


def test_a_target_keeps_its_id_while_cameras_drop_out_and_has_no_fix_from_one():
    def is_off(name, now):
        return {"c0": 2 < now < 7, "c1": 4 < now < 6}.get(name, False)

    fixes = fused(one_drone(seconds=10, is_off=is_off))
    assert len({each.target_id for each in fixes}) == 1
    assert not [each for each in fixes if 4.7 < seconds_of(each) < 6]
    assert len(fixes[-1].sources) == 3


@pytest.mark.parametrize("fault", ["coasting", "repeated"])
def test_a_frame_that_holds_no_news_is_no_measurement(fault):
    watched = one_drone(ring(3, 150))
    del watched.poses["c2"]
    results, last = list(watched.results()), None
    for result in (each for each in results if each.camera_id == "c0"):
        [detection] = result.detections
        if seconds_of(result) < 4:
            detection.bearing.azimuth_rate = 0.1
            last = copy.copy(detection)
        elif fault == "coasting":
            detection.coasting = True
        else:
            detection.CopyFrom(last)
    assert 3.5 < seconds_of(fused(watched, results)[-1]) < 4.7


def test_a_snapshot_keeps_the_id_and_the_velocity_is_the_true_one():
    watched, fuser, fixes = one_drone(), Fuser(), []
    for number, result in enumerate(watched.results()):
        fuser = Fuser(snapshot=fuser.snapshot()) if number == 200 else fuser
        fixes += fuser.advance(result.capture_time.ToNanoseconds())
        fuser.add(result, watched.poses[result.camera_id])
    assert len({each.target_id for each in fixes}) == 1
    now, velocity = seconds_of(fixes[-1]), fixes[-1].velocity
    [true] = (watched.world.at(now + 0.05) - watched.world.at(now - 0.05)) * 10
    assert [velocity.east, velocity.north, velocity.up] == pytest.approx(true, abs=1)


@pytest.mark.parametrize(
    ("labels", "speeds", "sizes", "expected"),
    [
        (["drone", "unknown"], (5, 9), (0, np.inf), "drone"),
        (["drone", "bird"], (5, 9), (0, np.inf), "unknown"),
        (["drone", "bird"], (55, 65), (0.3, 2), "drone"),
        (["drone", "airplane"], (55, 65), (15, 60), "airplane"),
        (["unknown", "unknown"], (5, 9), (0.3, 2), "unknown"),
    ],
)
def test_speed_and_size_decide_between_cameras(labels, speeds, sizes, expected):
    seen = [Detection(label=each, label_confidence=0.95) for each in labels]
    assert combine(seen, speeds, sizes)[0] == expected
