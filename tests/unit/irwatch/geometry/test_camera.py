import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from irwatch.client import Pose
from irwatch.geometry.camera import CameraModel
from irwatch.types import SECOND


def project(azimuth, elevation, heading, tilt, roll, fov):
    """The other way round, in an aircraft's axes: north, east and down."""
    a, e = np.radians([azimuth, elevation])
    ray = [np.cos(e) * np.cos(a), np.cos(e) * np.sin(a), -np.sin(e)]
    ahead, right, down = Rotation.from_euler("ZYX", [heading, tilt, roll], True).inv().apply(ray)
    focal = 320 / np.tan(np.radians(fov / 2))
    return np.array([320 + focal * right / ahead, 256 + focal * down / ahead])


def apart(a, b):
    return abs((a - b + 180) % 360 - 180)


angles = st.tuples(st.floats(0, 360), st.floats(-70, 70), st.floats(-180, 180), st.floats(2, 120))

pairs = st.tuples(st.floats(-1, 1), st.floats(-1, 1))


@given(angles, pairs, pairs, pairs)
def test_bearings_and_rates_agree_with_independent_geometry(view, place, motion, turning):
    heading, tilt, roll, fov = view
    target = np.array([heading, tilt]) + np.array(place) * fov / 4
    assume(abs(target[1]) < 80)

    def pixel(seconds):
        mount = np.array([heading, tilt]) + np.array(turning) * 5 * seconds
        return project(*(target + np.array(motion) * 3 * seconds), *mount, roll, fov)

    pose = Pose(heading=heading, tilt=tilt, roll=roll, horizontal_fov=fov)
    pose.heading_rate, pose.tilt_rate = np.array(turning) * 5
    velocity = (pixel(1e-5) - pixel(-1e-5)) / 2e-5
    [found] = CameraModel(pose, 640, 512, 0).bearings([pixel(0)], [1], [velocity], pan=(9, 9))
    assert 0 <= found.azimuth < 360
    assert apart(found.azimuth, target[0]) < 1e-3
    assert found.elevation == pytest.approx(target[1], abs=1e-3)
    assert [found.azimuth_rate, found.elevation_rate] == pytest.approx(
        np.array(motion) * 3, abs=0.02
    )


def test_errors_match_the_scatter_of_noisy_places():
    camera = CameraModel(Pose(tilt=60, roll=20, horizontal_fov=40, pointing_error=0), 640, 512, 0)
    places = np.random.default_rng(0).normal((500, 100), 2, (2000, 2))
    found = camera.bearings(places, [2] * 2000, [(0, 0)] * 2000)
    assert np.std([b.azimuth for b in found]) == pytest.approx(found[0].azimuth_error, rel=0.07)
    assert np.std([b.elevation for b in found]) == pytest.approx(found[0].elevation_error, rel=0.07)


def test_a_mount_is_followed_for_a_second_and_a_pan_is_no_motion():
    pose = Pose(heading=350, horizontal_fov=20, heading_rate=20, time={"seconds": 100})
    seen = [CameraModel(pose, 640, 512, n * SECOND // 2) for n in (200, 201, 900)]
    assert [each.bearings([(320, 256)], [1], [(0, 0)])[0].azimuth for each in seen] == [350, 0, 10]
    fixed = CameraModel(Pose(horizontal_fov=20), 640, 512, 0)
    assert fixed.bearings([(9, 9)], [1], [(50, 0)], pan=(50, 0))[0].azimuth_rate == 0
