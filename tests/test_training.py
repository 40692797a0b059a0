import numpy as np
import pytest
import torch
from irwatch.detect.network import Proposer
from irwatch.training.step import make_targets, proposal_loss, train_step

from irwatch.detect.contrast import clutter_level, detail_of
from irwatch.detect.peaks import pick_peaks
from irwatch.errors import BadInputError
from irwatch.evaluation.clips import match_clip, score_clips
from irwatch.evaluation.stills import score_stills
from irwatch.labels import Label, boxes_of, read_mot
from irwatch.results import make_detection, make_result
from irwatch.training.augment import Augmenter
from irwatch.training.data import Example
from irwatch.types import Detections, centres_of


def test_the_targets_decode_to_their_boxes():
    boxes = boxes_of([(10.5, 20, 3, 2), (60, 70.25, 41, 17)])
    targets = make_targets([boxes], [[True, True]], 128)
    maps = torch.full((32 * 32, 5), -9.0)
    maps[targets.cell] = torch.cat([torch.full((len(targets.cell), 1), 9.0), targets.box], 1)
    assert pick_peaks(maps.view(32, 32, 5).numpy(), (128, 128), 0.5).boxes == pytest.approx(
        boxes, abs=1e-3
    )
    assert proposal_loss(maps.view(1, 32, 32, 5), targets) < 1e-3


def test_a_step_learns():
    torch.manual_seed(0)
    network, cells = Proposer((16, 16, 16)), torch.randint(0, 255, (2, 8, 8, 16), dtype=torch.uint8)
    optimiser = torch.optim.Adam(network.parameters(), 0.01)
    targets = make_targets([boxes_of([9, 9, 6, 4]), boxes_of([])], [[True], []], 32)
    losses = [
        train_step(network, optimiser, cells, lambda maps: proposal_loss(maps, targets))
        for _ in range(30)
    ]
    assert losses[-1] < losses[0] / 3


@pytest.mark.parametrize("width", [10, 70])
def test_augmented_boxes_stay_on_their_target(width):
    pixels = np.zeros((300, 300), np.uint8)
    pixels[140:150, 120 : 120 + width] = 200
    detail = detail_of(pixels)
    example = Example(detail, clutter_level(detail) * 4, boxes_of([120, 140, width, 10]), True)
    augmenter, errors = Augmenter(np.random.default_rng(0)), []
    for _ in range(60):
        crop = augmenter.close_up(example, example.boxes[0], True)
        size = np.abs(crop.picture - 128.0)
        rows, columns = np.nonzero(size > 0.85 * np.sort(size, axis=None)[-10])
        errors.append(
            np.array([np.median(columns), np.median(rows)]) + 0.5 - centres_of(crop.boxes)[0]
        )
    assert np.median(np.abs(errors)) < 0.4


def test_average_precision_of_a_known_ranking():
    truth = boxes_of([10, 10, 8, 8])
    wrong_first = Detections(
        boxes_of([(50, 50, 8, 8), (10, 10, 8, 8)]), np.array([0.9, 0.8], np.float32)
    )
    figures = score_stills([(truth, wrong_first)])
    assert (figures["ap50"], figures["recall"], figures["false_per_image"]) == (0.5, 1, 1)
    assert score_stills([(truth, Detections())])["ap50"] == 0


def test_clip_figures_of_a_known_run():
    def frame(index, track_id, x):
        detection = make_detection((x - 1, 14, 2, 2), 1)
        detection.track_id = track_id
        return make_result("", index, 0, [detection], False)

    labels = {index: [Label(1, (10, 10, 10, 10))] for index in range(4)}
    # 22 is just within the grown box, and 22.5 is not.
    run = [frame(0, "a", 15), frame(1, "a", 22), frame(2, "a", 22.5), frame(3, "b", 15)]
    figures = score_clips([match_clip(labels, run)])[-1]
    assert figures == {
        "frames": 4,
        "recall": 0.75,
        "precision": 0.75,
        "mota": 0.25,
        "idf1": 0.5,
        "id_switches": 1,
    }


def test_labels_as_people_save_them(tmp_path):
    (tmp_path / "a.txt").write_bytes(
        b"\xef\xbb\xbf1, 7, 1.5,2,3,4,1,1,1\r\n\r\n2.0,7,1,2,3,4,0,1,1\r\n"
    )
    assert read_mot(tmp_path / "a.mp4") == {0: [Label(7, (1.5, 2, 3, 4))]}
    (tmp_path / "a.txt").write_text("1,1,1,1,1,1\n0,1,1,1,1,1\n")
    with pytest.raises(BadInputError, match=r"a\.txt:2:"):
        read_mot(tmp_path / "a.mp4")
