"""Frozen, repeated, covered and saturated pictures."""

import cv2
import numpy as np
import pytest

from irwatch.scene.health import FrameHealth
from irwatch.scene.pyramid import Pyramid
from irwatch.simulation.scene import Scene, SceneSettings
from tests.support.footage import FRAMES, SCENE, identities, pictures, track
from tests.support.video import encode


@pytest.mark.parametrize("compressed", [False, True])
def test_a_freeze_is_blindness_and_the_track_goes_on_after_it(tmp_path, pipeline, compressed):
    frames = [*FRAMES[:40], *[FRAMES[39]] * 50, *(cv2.add(each, 40) for each in FRAMES[90:130])]
    if compressed:
        frames = [
            each.pixels
            for each in pictures(encode(tmp_path / "a.mp4", frames, options={"g": "25"}))
        ]
    results = track(pipeline, frames)
    assert all(
        each.blind and not each.detections for each in results[65 if compressed else 51 : 90]
    )
    assert not any(each.blind for each in results[:40] + results[90:])
    assert len(identities(results)) == 1
    for result in results[90:]:
        [found] = result.detections
        assert (found.box.x, found.box.y) == pytest.approx(
            SCENE.truth(result.frame_index)[0, :2], abs=3
        )


@pytest.mark.parametrize("compressed", [False, True])
def test_repeats_neither_confirm_a_track_nor_blind_the_camera(tmp_path, pipeline, compressed):
    frames = [each for each in FRAMES[:60:3] for _ in range(3)]
    if compressed:
        frames = [each.pixels for each in pictures(encode(tmp_path / "a.mp4", frames, options={}))]
    results = track(pipeline, frames)
    assert [len(each.detections) for each in results] == [0] * 6 + [1] * 54
    assert not any(each.blind for each in results)


@pytest.mark.parametrize("drones", [0, 1])
def test_a_quiet_scene_at_a_low_bit_rate_is_not_frozen(tmp_path, pipeline, drones):
    still = Scene(SceneSettings(seed=1, width=320, height=256, drones=drones, noise=0)).render(0)
    noise = np.random.default_rng(0).normal(0, 1, (100, *still.shape))
    path = encode(tmp_path / "a.mp4", (still + noise).astype("B"), options={"crf": "30", "g": "50"})
    results = list(pipeline.track("", pictures(path)))
    assert not any(each.blind for each in results)
    assert all(len(each.detections) == drones for each in results[15:])


def test_a_picture_that_never_changed_is_frozen_in_the_end(pipeline):
    results = track(pipeline, [FRAMES[0]] * 20, range(0, 20_000, 1000))
    assert [each.blind for each in results] == [False] * 12 + [True] * 8


def covered(kind):
    noise = np.random.default_rng(0).normal(0, 2, (30, 256, 320))
    y, x = np.ogrid[-128:128, -160:160]
    levels = {"even": 120, "vignetted": 90 + (x * x + y * y) / 1000, "saturated": 262, "black": -20}
    return list((levels[kind] + noise).clip(0, 255).astype(np.uint8))


@pytest.mark.parametrize("kind", ["even", "vignetted", "saturated", "black"])
def test_a_covered_lens_or_a_saturated_picture_is_blind(pipeline, kind):
    results = track(pipeline, FRAMES[:20] + covered(kind) + FRAMES[50:60])
    assert [each.blind for each in results] == [False] * 20 + [True] * 30 + [False] * 10
    if kind != "vignetted":  # From the start, that is just what a clear sky looks like.
        assert all(each.blind for each in track(pipeline, covered(kind)))


def test_a_clear_sky_is_not_blind(pipeline):
    sky = Scene(SceneSettings(drones=0, bias=0))
    assert not any(
        each.blind for each in track(pipeline, (sky.render(n)[:256, :320] for n in range(20)))
    )


def test_a_sky_whose_whole_gradient_is_taken_for_a_bias_field_is_not_blind(pipeline):
    y, x = np.ogrid[:256, :320]
    frames = (80 + y / 12 + x / 7 + np.random.default_rng(0).normal(0, 1.5, (20, 256, 320))).astype(
        "B"
    )
    assert pipeline.correct(frames[0]).std() < 2 < 10 < frames[0].std()
    assert not any(each.blind for each in track(pipeline, frames))


@pytest.mark.parametrize("compressed", [False, True])
def test_a_freeze_behind_a_ticking_clock_is_blindness(tmp_path, pipeline, compressed):
    frames = [each.copy() for each in [*FRAMES[:40], *[FRAMES[39]] * 480]]
    for number, each in enumerate(frames):
        cv2.putText(each, f"12:00:{number / 25:05.2f}", (8, 20), 0, 0.5, 255)
    if compressed:
        like_a_camera = {"g": "25", "crf": "23", "tune": "zerolatency", "preset": "veryfast"}
        path = encode(tmp_path / "a.mp4", frames, options=like_a_camera)
        frames = [each.pixels for each in pictures(path)]
    results = track(pipeline, frames)
    assert not any(each.blind for each in results[:40])
    assert all(each.blind for each in results[-25:])


def test_a_lens_that_was_covered_while_nobody_looked_is_told_by_the_last_known_scene():
    before = FrameHealth()
    assert not before.examine(FRAMES[0], Pyramid(FRAMES[0]))
    after = FrameHealth(before.snapshot())
    assert all("vanished" in after.examine(each, Pyramid(each)) for each in covered("vignetted"))
