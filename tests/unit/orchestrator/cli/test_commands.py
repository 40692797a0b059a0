"""The commands that need no service."""

import json
import re

import numpy as np
import pytest

from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.images import read_image, write_image
from irwatch.sources.source import open_source
from tests.support.commands import assert_one_line, irwatch, json_lines
from tests.support.video import make_clip

SCENE = Scene(SceneSettings(seed=1, width=320, height=256, bias=0.1))


@pytest.fixture
def labelled(tmp_path, clip):
    """The simulated scene as COCO stills, and as a clip with MOTChallenge text."""
    images, annotations, lines = [], [], []
    for index in range(0, 120, 20):
        write_image(tmp_path / "train" / f"{index}.png", SCENE.render(index))
        images.append({"id": index, "file_name": f"{index}.png"})
        annotations += [
            {"id": 0, "image_id": index, "bbox": box} for box in SCENE.truth(index).tolist()
        ]
    (tmp_path / "annotations").mkdir()
    (tmp_path / "annotations" / "instances_train.json").write_text(
        json.dumps({"images": images, "annotations": annotations})
    )
    for index in range(120):
        lines += [
            ",".join(map(str, [index + 1, n + 1, *box, 1, 1, 1]))
            for n, box in enumerate(SCENE.truth(index))
        ]
    (tmp_path / "clip.mp4").write_bytes(clip.read_bytes())
    (tmp_path / "clip.txt").write_text("\n".join(lines))
    return tmp_path


def test_track_prints_every_frame_and_renders(tmp_path, clip):
    frames = json_lines("track", clip, "--render", tmp_path / "out.mp4")
    assert [(frame["camera_id"], frame["frame_index"]) for frame in frames] == [
        ("clip", n) for n in range(120)
    ]
    assert frames[0]["detections"] == []
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", frames[0]["capture_time"])
    found = sorted(frames[60]["detections"], key=lambda each: each["box"]["x"])
    # A track's third frame is its first report. Clear drones alert with it.
    alerts = [[each["alert"] for each in frame["detections"]] for frame in frames]
    assert alerts == [[]] * 2 + [["target", "target"]] * 118
    order = SCENE.truth(60)[:, 0].argsort()
    assert np.array([list(each["box"].values()) for each in found]) == pytest.approx(
        SCENE.truth(60)[order], abs=2
    )
    speeds = (SCENE.truth(61) - SCENE.truth(59))[order, :2] * 12.5
    assert np.array([list(each["velocity"].values()) for each in found]) == pytest.approx(
        speeds, abs=8
    )
    with open_source(str(tmp_path / "out.mp4")) as rendered:
        assert [pixels.shape for _, pixels in rendered.pictures()] == [(256, 320)] * 120


def test_a_bad_file_is_one_line_and_the_others_go_on(tmp_path, clip):
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "junk.avi").write_bytes(b"junk" * 999)
    (tmp_path / "cut.mp4").write_bytes(clip.read_bytes()[:5000])
    run = irwatch(
        "track", "missing.mp4", "empty.mp4", "junk.avi", "cut.mp4", clip, "--json", cwd=tmp_path
    )
    assert run.returncode == 1
    assert [line.split()[1] for line in run.stderr.splitlines()] == [
        "missing.mp4",
        "empty.mp4",
        "junk.avi",
        "cut.mp4",
    ]
    assert len(run.stdout.splitlines()) == 120


def test_detect_gives_no_track_id(labelled):
    frames = json_lines("detect", labelled / "train")
    assert [(frame["camera_id"], frame["frame_index"]) for frame in frames] == [
        (str(n), 0) for n in range(0, 120, 20)
    ]
    assert [set(each) for each in frames[0]["detections"]] == [
        {"label", "label_confidence", "score", "box"}
    ] * 2
    assert_one_line(irwatch("detect", labelled / "clip.txt"), "clip.txt: not a PNG")


def test_correct_keeps_size_depth_and_names(tmp_path, labelled):
    assert irwatch("correct", labelled / "train", tmp_path / "out").returncode == 0
    assert sorted(p.name for p in (tmp_path / "out").iterdir()) == sorted(
        p.name for p in (labelled / "train").iterdir()
    )
    assert read_image(tmp_path / "out" / "0.png").std() != SCENE.render(0).std()
    assert_one_line(irwatch("correct", labelled / "train", labelled / "train"), "is the input")

    deep = make_clip(tmp_path / "deep.mkv", "sim:0?width=97&height=65&deep=1&frames=5&bias=0.3")
    assert irwatch("correct", deep, tmp_path / "out.mkv").returncode == 0
    with open_source(str(tmp_path / "out.mkv")) as video:
        assert [(pixels.shape, pixels.dtype) for _, pixels in video.pictures()] == [
            ((65, 97), np.uint16)
        ] * 5
    assert_one_line(irwatch("correct", deep, tmp_path / "out.mp4"), "16-bit video needs")
    assert not list(tmp_path.glob("*out.mp4"))


def test_eval_scores_stills_and_clips(labelled):
    stills, clip, overall = json_lines(
        "eval", labelled / "annotations" / "instances_train.json", labelled
    )
    assert stills["ap50"] > 0.8
    assert (stills["recall"], stills["false_per_image"]) == (1, 0)
    # A track is reported from its third frame.
    assert clip["recall"] == overall["mota"] == pytest.approx(118 / 120)
    assert clip["precision"] == 1
    assert clip["alerts"] == 2


def test_fine_tune_export_and_use(tmp_path, labelled):
    model = tmp_path / "model"
    train = ("train", labelled, "--out", model, "--start-from", "default", "--steps", 3)
    run = irwatch(*train)
    assert "clip.mp4 (mot), annotations/instances_train.json (coco)" in run.stderr
    assert_one_line(irwatch(*train[:4], "--recipe", "nothing"), "nothing does not exist")
    assert irwatch("export", model, labelled / "train").returncode == 0
    [frame] = json_lines("detect", labelled / "train" / "0.png", "--model", model)
    assert len(frame["detections"]) == 2


def test_pairs_are_made_and_their_correction_is_scored(tmp_path):
    write_image(tmp_path / "clean" / "a.jpg", Scene(SceneSettings(bias=0, drones=0)).render(0))
    assert irwatch("degrade", tmp_path / "clean", tmp_path / "biased").returncode == 0
    assert read_image(tmp_path / "biased" / "a.png").dtype == np.uint16
    assert_one_line(irwatch("degrade", tmp_path / "clean", tmp_path / "biased"), "exists")
    [row] = json_lines("eval", "--backgrounds", tmp_path / "clean", "--bias", 0.27)
    assert row["psnr"] > row["psnr_before"] + 5


def test_calibrate_and_correct(tmp_path):
    offsets = np.random.default_rng(0).integers(0, 99, (40, 50), np.uint16)
    for name, level in (("cold", 1000), ("hot", 2000), ("warm", 1500)):
        write_image(tmp_path / f"{name}.png", offsets + level)
    assert irwatch("calibrate", "cold.png", "hot.png", "camera.nuc", cwd=tmp_path).returncode == 0
    assert_one_line(
        irwatch("calibrate", "cold.png", "hot.png", "camera.nuc", cwd=tmp_path), "exists"
    )
    irwatch("correct", "warm.png", "even.png", "--nuc", "camera.nuc", cwd=tmp_path)
    assert np.ptp(read_image(tmp_path / "even.png")) == 0
    assert_one_line(
        irwatch("correct", "warm.png", "x.png", "--nuc", "hot.png", cwd=tmp_path),
        "not a calibration",
    )
