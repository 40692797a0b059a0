"""The whole pipeline on simulated cameras."""

import pytest

from irwatch.evaluation.clips import match_clip, score_clips
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.timeline import timed
from irwatch.v1.setup_pb2 import CameraSetup
from tests.support.simulation import simulated_clip

FRAMES = range(100)


def scene(**settings):
    return Scene(SceneSettings(**{"width": 320, "height": 256, "drones": 1} | settings))


def identities(results):
    return {each.track_id for result in results for each in result.detections}


@pytest.mark.parametrize(
    "settings",
    [
        {"size": 2},
        {"size": 3, "speed": 5},
        {"size": 150, "width": 640, "height": 512},
        {"speed": 0},
        {"seed": 3, "width": 160, "height": 128, "speed": 0.1},  # A dot that all but hovers.
        {"contrast": -0.6},
        {"pan": 100},
        {"deep": True, "bias": 0.27, "stripes": 5, "dead": 40, "overlay": True},
    ],
    ids=str,
)
def test_one_drone_is_one_track(pipeline, settings):
    labels, pictures = simulated_clip(scene(**settings), FRAMES)
    results = list(pipeline.track("", pictures))
    assert len(identities(results)) == 1
    assert score_clips([match_clip(labels, results)])[-1]["mota"] > 0.9


@pytest.mark.parametrize("pan", [0, 100])
def test_text_a_reticle_stuck_pixels_and_gain_jumps_raise_no_track(pipeline, pan):
    empty = scene(drones=0, overlay=True, dead=40, pan=pan)
    frames = ((None, (empty.render(n) * (0.5 if n // 20 % 2 else 1)).astype("B")) for n in FRAMES)
    assert not identities(pipeline.track("", timed(frames)))


def test_velocity_is_in_the_picture_while_the_camera_pans(pipeline):
    panning = scene(pan=80)
    *_, last = pipeline.track("", simulated_clip(panning, range(51))[1])
    expected = (panning.truth(51) - panning.truth(49))[0, :2] * 12.5
    velocity = last.detections[0].velocity
    assert (velocity.x, velocity.y) == pytest.approx(expected, abs=12)


def test_a_swarm_keeps_its_identities(pipeline):
    labels, pictures = simulated_clip(Scene(SceneSettings(drones=100)), range(60))
    assert score_clips([match_clip(labels, pipeline.track("", pictures))])[-1]["idf1"] > 0.85


@pytest.mark.parametrize("shift", [0, 20])
def test_a_knock_is_noticed_and_drifting_clouds_are_none(pipeline, shift):
    view = scene(seed=2, fps=10, drones=0, width=340)
    frames = (view.render(n)[:, shift * (n > 350) :][:, :320].copy() for n in range(430))
    pictures = timed(((None, each) for each in frames), 10)
    setup = CameraSetup(pose={"horizontal_fov": 40})
    notices = [each.notice for each in pipeline.track("", pictures, setup=setup)]
    assert not any(notices[:350])
    assert ("knocked" in notices[-1]) == bool(shift)
