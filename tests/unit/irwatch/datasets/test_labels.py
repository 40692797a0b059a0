import json

import numpy as np
import pytest

from irwatch.datasets.labels import Label, read_coco, read_mot, read_yolo
from irwatch.errors import BadInputError
from irwatch.sources.images import write_image
from irwatch.training.data import discover_sets

GREY = np.zeros((100, 200), np.uint8)


@pytest.fixture
def yolo(tmp_path):
    for name in "ab":
        write_image(tmp_path / "images" / "train" / f"{name}.png", GREY)
    (tmp_path / "labels" / "train").mkdir(parents=True)
    return tmp_path / "images" / "train", tmp_path / "labels" / "train" / "a.txt"


def test_mot_labels_as_people_save_them(tmp_path):
    text = b"\xef\xbb\xbf1, 7, 1.5,2,3,4,1,2,1\r\n\r\n2.0,7,1,2,3,4,0,1,1\r\n3 7 1 2 3 4\n"
    (tmp_path / "a.txt").write_bytes(text + b"4,7,1,2,3,4,1,-1,-1,-1,\n5;7;1;2;3;4;1")
    drone = [Label((1, 2, 3, 4), 0, 7)]
    assert read_mot(tmp_path / "a.mp4") == {
        0: [Label((1.5, 2, 3, 4), 1, 7)],
        2: drone,
        3: drone,
        4: drone,
    }


@pytest.mark.parametrize("separator", [";", "\t", " "])
def test_decimal_commas(tmp_path, separator):
    (tmp_path / "a.txt").write_text(separator.join(["1", "7", "1,5", "2", "3,25", "4"]))
    assert read_mot(tmp_path / "a.mp4") == {0: [Label((1.5, 2, 3.25, 4), 0, 7)]}


@pytest.mark.parametrize(
    "row", ["0,1,1,1,1,1", "1,1,1,1,0,1", "1,1,nan,1,1,1", "1,1", "1,1,1,1,1,1,1,9", "x"]
)
def test_a_bad_mot_row_names_its_file_and_line(tmp_path, row):
    (tmp_path / "a.txt").write_text(f"1,1,1,1,1,1\n{row}\n")
    with pytest.raises(BadInputError, match=r"a\.txt:2:"):
        read_mot(tmp_path / "a.mp4")


def test_yolo_boxes_polygons_and_class_names(tmp_path, yolo):
    images, text = yolo
    text.write_text("1 0.5 0.5 0.1 0.2\r\n0 0.1 0.1 0.2 0.1 0.2 0.3\n2 0.5 0.5 0.1 0.1\n")
    with pytest.raises(BadInputError, match="name its classes"):
        read_yolo(images)
    (tmp_path / "data.yaml").write_text("names: [Bird, UAV, car]")
    with pytest.raises(BadInputError, match=r"what is car\?.*irwatch-classes.yaml"):
        read_yolo(images)
    (tmp_path / "irwatch-classes.yaml").write_text("Car: background")
    first, second = read_yolo(images)
    assert [label.kind for label in first.labels] == [0, 1]
    assert np.allclose([label.box for label in first.labels], [(90, 40, 20, 20), (20, 10, 20, 20)])
    assert second.labels == []


@pytest.mark.parametrize(
    "row", ["0 90 40 20 20", "0 0.5 0.5", "0.5 0.5 0.5 0.1 0.1", "0 0.5 0.5 0 0.1"]
)
def test_a_bad_yolo_row_names_its_file_and_line(yolo, row):
    yolo[1].write_text(f"0 0.5 0.5 0.1 0.1\n\n{row}")
    with pytest.raises(BadInputError, match=r"a\.txt:3:"):
        read_yolo(yolo[0])


def test_cvats_class_names_and_labels_in_capitals(tmp_path, yolo):
    (tmp_path / "img1").mkdir(), (tmp_path / "gt").mkdir()
    (tmp_path / "gt/gt.txt").write_text("1,1,1,2,3,4,1,1,1\n1,2,1,2,3,4,1,2,1\n1,3,1,2,3,4,1,3,1")
    (tmp_path / "gt/labels.txt").write_text("bird\r\nQuadcopter\r\nfpv\r\nunused\r\n")
    (tmp_path / "irwatch-classes.yaml").write_text("fpv: drone")
    assert [each.kind for each in read_mot(tmp_path / "img1")[0]] == [1, 0, 0]
    yolo[1].with_suffix(".TXT").write_text("0 0.5 0.5 0.1 0.1")
    assert len(read_yolo(yolo[0])[0].labels) == 1
    assert "yolo" in [each.kind for each in discover_sets(tmp_path)]
    (tmp_path / "CLIP.TXT").write_text("1,1,1,2,3,4")
    assert len(read_mot(tmp_path / "CLIP.MP4")) == 1


def test_a_bad_coco_label_names_its_place(tmp_path):
    annotations = [{"image_id": 1, "bbox": [0, 0, 1, size]} for size in (1, -1)]
    (tmp_path / "a.json").write_text(json.dumps({"images": [], "annotations": annotations}))
    with pytest.raises(BadInputError, match=r"a\.json: annotations\.1\.bbox"):
        read_coco(tmp_path / "a.json")


def test_sets_are_found_but_never_test_data(tmp_path, yolo):
    yolo[1].write_text("0 0.5 0.5 0.1 0.1")
    for name in ("run [1]/img1/1.png", "backgrounds/1.png", "test/backgrounds/1.png"):
        write_image(tmp_path / name, GREY)
    (tmp_path / "run [1]" / "gt").mkdir()
    for name in ("run [1]/gt/gt.txt", "clip.mp4", "clip.txt", "unlabelled.mp4"):
        (tmp_path / name).touch()
    for name in ("instances_train2017.json", "instances_val2017.json"):
        (tmp_path / name).write_text('{"annotations": []}')
    assert {(each.kind, each.files) for each in discover_sets(tmp_path)} == {
        ("yolo", "images/train"),
        ("mot", "run [[]1]/img1"),
        ("mot", "clip.mp4"),
        ("coco", "instances_train2017.json"),
        ("backgrounds", "backgrounds"),
    }
