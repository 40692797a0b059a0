"""Bearings, zones, and the files that describe them."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from irwatch.bearings import Optics
from irwatch.camera_setup import check_setup, read_setup
from irwatch.client import CameraSetup, Point, Pose, Zone
from irwatch.errors import BadInputError
from irwatch.sources.source import open_source
from irwatch.types import SECOND
from tests.support import SMALL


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
    found = Optics(pose, 640, 512, 0).bearing(pixel(0), 1, velocity, pan=(9, 9))
    assert 0 <= found.azimuth < 360
    assert apart(found.azimuth, target[0]) < 1e-3
    assert found.elevation == pytest.approx(target[1], abs=1e-3)
    assert [found.azimuth_rate, found.elevation_rate] == pytest.approx(
        np.array(motion) * 3, abs=0.02
    )


def test_errors_match_the_scatter_of_noisy_places():
    optics = Optics(Pose(tilt=60, roll=20, horizontal_fov=40, pointing_error=0), 640, 512, 0)
    places = np.random.default_rng(0).normal((500, 100), 2, (2000, 2))
    found = [optics.bearing(place, 2, (0, 0), (0, 0)) for place in places]
    assert np.std([b.azimuth for b in found]) == pytest.approx(found[0].azimuth_error, rel=0.07)
    assert np.std([b.elevation for b in found]) == pytest.approx(found[0].elevation_error, rel=0.07)


def test_a_mount_is_followed_for_a_second_and_a_pan_is_no_motion():
    pose = Pose(heading=350, horizontal_fov=20, heading_rate=20, time={"seconds": 100})
    seen = [Optics(pose, 640, 512, n * SECOND // 2) for n in (200, 201, 900)]
    assert [each.bearing((320, 256), 1, (0, 0), (0, 0)).azimuth for each in seen] == [350, 0, 10]
    fixed = Optics(Pose(horizontal_fov=20), 640, 512, 0)
    assert fixed.bearing((9, 9), 1, (50, 0), pan=(50, 0)).azimuth_rate == 0


def strip(name, left, right, ignore=False):
    corners = ((left, 0), (right, 0), (right, 1), (left, 1))
    return Zone(name=name, ignore=ignore, points=[Point(x=x, y=y) for x, y in corners])


def test_masks_hide_and_zones_name_without_changing_the_tracks(pipeline):
    def track(setup=None):
        with open_source(f"sim:2?{SMALL}&frames=120") as source:
            results = pipeline.track("", source.pictures(), setup)
            return [(r.frame_index, each) for r in results for each in r.detections]

    def share(each):
        return (each.box.x + each.box.width / 2) / 160

    plain = track()
    zoned = track(CameraSetup(zones=[strip("mask", 0.4, 0.6, True), strip("east", 0.5, 1)]))
    outside = [(n, each.box) for n, each in plain if not 0.4 <= share(each) <= 0.6]
    assert 20 < len(outside) < len(plain)
    assert [(n, each.box) for n, each in zoned] == outside
    assert all(each.zones == ["east"] * (share(each) > 0.5) for _, each in zoned)
    assert len({each.track_id for _, each in zoned}) == 2
    assert not any(each.HasField("bearing") for _, each in zoned)


TRIANGLE = "points: [[0, 0], [1, 0], [1, 1]]"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# nothing", "no pose, zones or rules"),
        ("pose: {heading: 10}", "pose.horizontal_fov: Field required"),
        ("pose: {horizontal_fov: 180}", "less than 180"),
        ("pose: {horizontal_fov: 20, tilt: .nan}", "pose.tilt"),
        ("zones: [{name: a, points: [[0, 0], [640, 0], [640, 512]]}]", "not in pixels"),
        ("zones: [{name: a, points: [[0, 0], [0.5, 0.5], [1, 1]]}]", "one line"),
        (f"zones: [{{name: a, {TRIANGLE}}}, {{name: a, {TRIANGLE}}}]", "twice"),
        ("rules: [{name: r, zones: runway}]", "'runway', which is no alert zone"),
        ("rules: [{name: r, labels: [drones]}]", "rules.0.labels.0"),
        ("rules: [{name: r, min_confidence: 80}]", "min_confidence"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, words):
    (tmp_path / "setup.yaml").write_text(text)
    with pytest.raises(BadInputError, match=words):
        read_setup(tmp_path / "setup.yaml")


@pytest.mark.parametrize("value", [float("nan"), float("inf"), 1e9])
def test_the_api_is_checked_as_files_are(value):
    with pytest.raises(BadInputError, match=r"pose\.heading"):
        check_setup(CameraSetup(pose=Pose(heading=value, horizontal_fov=20)))
