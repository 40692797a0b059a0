"""Zones, and the files that describe them."""

import pytest

from irwatch.client import CameraSetup, Pose, Rule
from irwatch.errors import BadInputError
from irwatch.site.setup import check_setup, read_setup
from irwatch.sources.source import open_source
from tests.support.checks import SMALL
from tests.support.footage import strip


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
        ("pose: {heading: 10}", "pose.horizontal_fov: is missing"),
        ("pose: {horizontal_fov: 180}", "less than 180"),
        ("pose: {horizontal_fov: 20, tilt: .nan}", "pose.tilt"),
        ("zones: [{name: a, points: [[0, 0], [640, 0], [640, 512]]}]", "not in pixels"),
        ("zones: [{name: a, points: [[0, 0], [0.5, 0.5], [1, 1]]}]", "one line"),
        (f"zones: [{{name: a, {TRIANGLE}}}, {{name: a, {TRIANGLE}}}]", "twice"),
        ("rules: [{name: r, zones: runway}]", "'runway', which is no alert zone"),
        ("rules: [{name: r, labels: [drones]}]", "rules.0.labels.0"),
        ("pose: {horizontal_fov: 12,5}", "with a point and not a comma"),
        (f"zones: [{{name: ' ', {TRIANGLE}}}]", r"zone 1, name \(zones.0.name\): is empty"),
        ("rules: [{name: r, min_confidence: 80}]", "min_confidence"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, words):
    (tmp_path / "setup.yaml").write_text(text)
    with pytest.raises(BadInputError, match=words):
        read_setup(tmp_path / "setup.yaml")


@pytest.mark.parametrize("value", [float("nan"), float("inf"), 1e9])
def test_the_api_is_checked_as_files_are(value):
    with pytest.raises(BadInputError, match=r"^pose, heading: (must be|is not a number)"):
        check_setup(CameraSetup(pose=Pose(heading=value, horizontal_fov=20)))


def test_values_are_read_as_they_are_meant(tmp_path):
    (tmp_path / "setup.yaml").write_text(
        "pose:\n  heading: 045\n  tilt: \u22125\n  horizontal_fov: 12,5\n  latitude: 33.8688° S\n"
        f"zones: [{{name: 27, {TRIANGLE}}}, {{name: no, ignore: no, {TRIANGLE}}}]\n"
        "rules: [{name: ' 007 ', labels: Drone, zones: [27, no]}]"
    )
    setup = read_setup(tmp_path / "setup.yaml").as_message()
    assert setup.pose == Pose(heading=45, tilt=-5, horizontal_fov=12.5, latitude=-33.8688)
    assert [(each.name, each.ignore) for each in setup.zones] == [("27", False), ("no", False)]
    assert list(setup.rules) == [Rule(name="007", labels=["drone"], zones=["27", "no"])]


def test_a_pasted_name_is_the_one_that_it_looks_like(tmp_path):
    rules = '[{name: "north\N{NO-BREAK SPACE}gate"}, {name: "a\N{ZERO WIDTH JOINER}b"}]'
    (tmp_path / "setup.yaml").write_text(f"rules: {rules}")
    names = [each.name for each in read_setup(tmp_path / "setup.yaml").rules]
    assert names == ["north gate", "a\N{ZERO WIDTH JOINER}b"]
