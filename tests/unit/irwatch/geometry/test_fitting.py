"""Finding a pose from landmarks and from a flight, and noticing that it no longer holds."""

import copy
from datetime import UTC, datetime

import numpy as np
import pytest

from irwatch.errors import BadInputError
from irwatch.geometry import earth
from irwatch.geometry.camera import CameraModel
from irwatch.geometry.fitting import fit_landmarks
from irwatch.simulation.world import ORIGIN, World, pose_at
from irwatch.site.flights import fit_poses, read_flight
from irwatch.site.knocks import Knocks
from irwatch.types import SECOND
from irwatch.v1.frame_pb2 import FrameInfo
from irwatch.v1.types_pb2 import FrameResult
from irwatch.v1.world_pb2 import Landmark
from tests.support.worlds import START

SIZE, WORLD, TRUE = (640, 512), World(2, 1, 1), pose_at(20, -150, 40, 12)
TRUE.roll, TRUE.lens.k1 = 1.5, -0.2


def guess():
    pose = copy.copy(TRUE)
    pose.heading, pose.tilt, pose.roll, pose.horizontal_fov = TRUE.heading + 9, 9, 0, 42
    return pose


def pixels(places):
    offsets = earth.local_points(TRUE, earth.points_at(*np.transpose(places)))
    return CameraModel(TRUE, *SIZE).places(offsets)


def assert_true(pose, within):
    for name in ("heading", "tilt", "roll", "horizontal_fov"):
        assert getattr(pose, name) == pytest.approx(getattr(TRUE, name), abs=within), name


def landmarks():
    places = earth.places_around(ORIGIN, np.array([(-150, 400, 5), (90, 500, 60), (-30, 300, 90)]))
    return [
        Landmark(point={"x": x, "y": y}, place={"latitude": a, "longitude": b, "altitude": c})
        for (x, y), (a, b, c) in zip(pixels(places) / SIZE, places, strict=True)
    ]


def test_landmarks_give_the_pose_and_a_mistyped_one_is_named():
    assert_true(fit_landmarks(guess(), SIZE, marks := landmarks()).pose, 0.05)
    marks[2].place.longitude += 0.002
    with pytest.raises(BadInputError, match="landmarks disagree: number 3"):
        fit_landmarks(guess(), SIZE, marks)


def log_rows(shift=0):
    times = np.arange(0, 60, 0.5)
    places = earth.places_around(ORIGIN, np.array([WORLD.at(each)[0] for each in times]))
    stamps = (datetime.fromtimestamp(START / SECOND + each + shift, UTC) for each in times)
    return [(at, *place) for at, place in zip(stamps, places.tolist(), strict=True)]


def plain(rows):
    return "time,lat,lon,alt\n" + "".join(f"{t.timestamp()},{a},{b},{c}\n" for t, a, b, c in rows)


def spreadsheet(rows):
    lines = [
        f"{t:%Y-%m-%d %H:%M:%S.%f};" + f"{b};{a};{c / 0.3048}".replace(".", ",")
        for t, a, b, c in rows
    ]
    return "\ufeffDateTime (UTC);Longitude;Latitude;Altitude (feet)\r\n" + "\r\n".join(lines[::-1])


def gpx(rows):
    points = "".join(
        f'<trkpt lat="{a}" lon="{b}"><ele>{c}</ele><time>{t.isoformat()}</time></trkpt>'
        for t, a, b, c in rows
    )
    return (
        f'<gpx xmlns="http://www.topografix.com/GPX/1/1"><trk><trkseg>{points}</trkseg></trk></gpx>'
    )


def fitted(path):
    """The camera's clock is 0.3 s ahead, and it also sees a bird."""
    results = []
    for seconds in np.arange(0, 60, 0.2).tolist():
        results.append(result := FrameResult(width=SIZE[0], height=SIZE[1]))
        result.capture_time.FromNanoseconds(START + round((seconds + 0.3) * SECOND))
        for number, (x, y) in enumerate(pixels(earth.places_around(ORIGIN, WORLD.at(seconds)))):
            result.detections.add(track_id=str(number), box={"x": x, "y": y})

    def between(_, start, end):
        return [each for each in results if start <= each.capture_time.ToNanoseconds() <= end]

    return fit_poses({"a": guess()}, read_flight(path), between).fits[0]


@pytest.mark.parametrize("form", [plain, spreadsheet, gpx])
def test_a_log_in_any_form_gives_the_pose_and_the_clock(tmp_path, form):
    (tmp_path / "log").write_text(form(log_rows()))
    pose = fitted(tmp_path / "log").pose
    assert_true(pose, 0.1)
    assert pose.clock_offset == pytest.approx(-0.3, abs=0.02)


def test_a_log_in_local_time_gives_no_pose(tmp_path):
    (tmp_path / "log").write_text(plain(log_rows(3600)))
    assert "time zone" in fitted(tmp_path / "log").failure


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no column for the time"),
        ("time,lat,lon\n1800000000,54,3", "no column for the altitude"),
        ("time,lat,lon,alt\n12.5,54,3,20", "line 2: the time 12.5 has no date"),
        ("time,lat,lon,alt\n1800000000,north,3,20", "line 2"),
        ("time,lat,lon,alt\n1800000000,54,3,20", "not 1"),
        ("<gpx><trk>", "not valid GPX"),
    ],
)
def test_a_bad_log_is_explained(tmp_path, text, words):
    (tmp_path / "log").write_text(text)
    with pytest.raises(BadInputError, match=words):
        read_flight(tmp_path / "log")


@pytest.mark.parametrize(
    ("slid", "degrees"),
    [
        (lambda t: 40 * (t > 10), 2.6),
        (lambda t: 40 * (10 < t < 20), 0),  # It has been put back.
        (lambda t: 6 * np.sin(5 * t) * (10 < t < 14), 0),  # A gust.
        (lambda t: 0.5 * t, 0),  # Clouds.
        (lambda t: 3 * np.clip(t // 0.7 - 14, 0, 5), 0),  # Clouds that are followed for a while.
    ],
)
def test_only_a_sudden_and_lasting_move_is_a_knock(slid, degrees):
    knocks = Knocks(TRUE)
    for seconds in np.arange(0, 40, 0.1).tolist():
        info = FrameInfo(time_ns=START + round(seconds * SECOND), motion={"x": slid(seconds)})
        moved, knocks = knocks.update(info, SIZE[0]), Knocks(TRUE, knocks.snapshot())
    assert moved == pytest.approx(degrees, abs=0.05)
    assert Knocks(guess(), knocks.snapshot()).update(info, SIZE[0]) == 0
