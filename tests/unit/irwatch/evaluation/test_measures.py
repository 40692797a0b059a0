import numpy as np
import pytest

from irwatch.datasets.labels import Label
from irwatch.evaluation.alerts import judge_alerts
from irwatch.evaluation.clips import match_clip, score_clips
from irwatch.evaluation.fidelity import psnr, signal_to_clutter, ssim
from irwatch.evaluation.stills import StillScores
from irwatch.results.build import make_detection, make_result
from irwatch.simulation.faults import Faults, FaultyCamera
from irwatch.types import SECOND, Detections, boxes_of


def figures_of(labels, found):
    scores = StillScores()
    scores.add(labels, found, (64, 64))
    return scores.figures()


def test_average_precision_of_a_known_ranking():
    truth = [Label((10, 10, 8, 8))]
    wrong_first = Detections(boxes_of([(50, 50, 8, 8), (10, 10, 8, 8)]), np.float32([0.9, 0.8]))
    figures = figures_of(truth, wrong_first)
    assert (figures["ap50"], figures["recall"], figures["false_per_image"]) == (0.5, 1, 1)
    assert figures_of(truth, Detections())["ap50"] == 0


def test_a_right_box_with_a_wrong_mask():
    triangle = Label((10, 10, 20, 20), outline=((10, 10, 29, 10, 10, 29),))
    for mask, expected in ((triangle.mask((64, 64)), 1), (np.eye(64), 0)):
        found = Detections(boxes_of(triangle.box), np.float32([0.9]), masks=mask[None] > 0)
        figures = figures_of([triangle], found)
        assert (figures["ap50"], figures["mask_ap50"]) == pytest.approx((1, expected))


def test_clip_figures_of_a_known_run():
    def frame(index, track_id, x, classes=(1, 0)):
        detection = make_detection((x - 1, 14, 2, 2), 1, classes)
        detection.track_id = track_id
        return make_result("", index, index * SECOND, [detection], False)

    labels = {index: [Label((10, 10, 10, 10))] for index in range(4)}
    # 22 is just within the grown box, and 22.5 is not.
    run = [frame(0, "c", 22.5), frame(1, "a", 22), frame(2, "a", 15), frame(3, "b", 15, (0, 1))]
    assert score_clips([match_clip(labels, run)])[-1] == pytest.approx(
        {
            "frames": 4,
            "minutes": 4 / 60,
            "recall": 0.75,
            "precision": 0.75,
            "mota": 0.25,
            "idf1": 0.5,
            "id_switches": 1,
            "false_drone_tracks": 1,
            "alerts": 0,
            "drones": 1,
            "in_time": 0,
            "cover": 0,
            "miscalled": 1 / 3,
            "others": 0,
            "others_alerted": 0,
            "false_alerts": 0,
            "false_an_hour": 0,
            "drone_precision": 2 / 3,
            "median_delay": 1,
            "worst_delay": 1,
            "called_drone": 2 / 3,
            "class_accuracy": 2 / 3,
        }
    )


@pytest.mark.parametrize("k", [0.05, 0.27])
def test_the_bias_test_adds_a_field_of_the_stated_size(k):
    clean = np.random.default_rng(0).integers(0, 256, (128, 160), np.uint8)
    camera = FaultyCamera(Faults(bias=k), 0)
    biased = camera(clean)
    assert biased.dtype == np.uint16
    assert psnr(clean, biased / camera.gain, 255) == pytest.approx(-20 * np.log10(k), abs=0.02)


def test_ssim_and_scr_of_known_pictures():
    checks = np.indices((64, 64)).sum(axis=0).astype(np.float32) % 2 * 100 + 50
    assert ssim(checks, checks + 9, 255) == pytest.approx(1, abs=1e-4)
    # Twice the contrast gives 2 * 2 / (1 + 4), but for the small constant.
    assert ssim(checks, 2 * checks, 255) == pytest.approx(0.8, abs=0.005)
    checks[30:34, 30:34] = 400
    assert signal_to_clutter(checks, boxes_of([30, 30, 4, 4])[0]) == pytest.approx(6)


def test_several_clips_are_pooled_frame_by_frame():
    def clip(frames, found):
        tracks = [make_detection((1, 1, 4, 4), 1, [1])] * found
        labels = {index: [Label((1, 1, 4, 4))] for index in range(frames)}
        return match_clip(labels, [make_result("", n, n, tracks, False) for n in range(frames)])

    assert [row["recall"] for row in score_clips([clip(3, 1), clip(1, 0)])] == [1, 0, 0.75]


def test_alert_measures_of_a_known_run():
    def frame(index):
        detections = []
        for name, x, start, alert in (
            ("prompt", 15, 10, "target"),
            ("late", 55, 25, "target"),
            ("bird", 95, 45, "target"),
            ("cloud", 200, 0, "target"),
            ("glint", 300, 0, "unidentified"),
        ):
            detections.append(make_detection((x - 1, 14, 2, 2), 1, (0, 1) if index < 5 else (1, 0)))
            detections[-1].track_id, detections[-1].alert = name, alert * (index >= start)
        return make_result("", index, index * SECOND // 10, detections, False)

    objects = [Label((10 + 40 * n, 10, 10, 10), kind, n) for n, kind in enumerate((0, 0, 1))]
    labels, run = dict.fromkeys(range(50), objects), list(map(frame, range(50)))
    record = judge_alerts(labels, run)
    assert record.figures() == pytest.approx(
        {
            "drones": 2,
            "in_time": 1,
            "cover": 0.65,
            "miscalled": 0.1,
            "others": 1,
            "others_alerted": 1,
            "false_alerts": 1,
            "false_an_hour": 720,
        }
    )
    assert [each.what for each in record.failures] == [
        "drone late by 0.5 s",
        "bird alerted",
        "false alert",
    ]
    either = judge_alerts(labels, run, ("target", "unidentified")).figures()
    assert (either["in_time"], either["false_alerts"]) == (2, 2)
