"""Floors on the alert measures: on simulations, and on the public data where it is at hand."""

import pytest

from irwatch.detect import crowding
from irwatch.evaluation.alerts import AlertRecord
from irwatch.evaluation.clips import match_clip
from irwatch.evaluation.run import pictures_in, run_clips
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.site.events import TARGET, TRACK_KINDS
from tests.support.simulation import simulated_clip
from tests.support.tools import DATA

needs_data = pytest.mark.skipif(not (DATA / "ground").exists(), reason="needs the public data")


def total(records):
    return sum((each.alerts for each in records), AlertRecord()).figures()


def measured(pipeline, patterns, kinds):
    clips = [path for pattern in patterns for path in sorted(DATA.glob(pattern))]
    return total(run_clips(pipeline, clips, kinds=kinds))


def test_among_birds_insects_walkers_and_clouds_only_drones_alert(pipeline):
    records = []
    for seed in range(6):
        settings = SceneSettings(
            seed=seed, width=400, height=320, drones=1, birds=3, insects=1, walkers=2, clouds=2,
            pan=30 * (seed % 2),
        )  # fmt: skip
        labels, pictures = simulated_clip(Scene(settings), range(150))
        records.append(match_clip(labels, pipeline.track("", pictures)))
    figures = total(records)
    assert (figures["drones"], figures["in_time"], figures["false_alerts"]) == (6, 6, 0)
    assert figures["cover"] > 0.85
    assert figures["others"] > 8
    assert figures["others_alerted"] <= 1


@pytest.mark.parametrize(("drones", "notice"), [(60, ""), (500, crowding.NOTICE)])
def test_a_picture_that_is_too_crowded_to_count_says_so(pipeline, drones, notice):
    _, pictures = simulated_clip(Scene(SceneSettings(drones=drones)), range(4))
    assert {each.notice for each in pipeline.track("", pictures)} == {notice}


@needs_data
@pytest.mark.parametrize("name", ["stuck_cluster", "marker", "interlaced_pan", "zoom"])
def test_a_camera_s_artefacts_leave_one_drone_with_one_id(pipeline, name):
    results = pipeline.track("", pictures_in(DATA / f"inputs/{name}.mp4"))
    alerting = [each for result in results for each in result.detections if each.alert]
    assert len({each.track_id for each in alerting}) == 1
    assert (alerting[-1].alert, alerting[-1].label) == ("target", "drone")


@needs_data
def test_the_sky(pipeline):
    patterns = [
        "antiuav/test/*04.avi",
        *(f"halmstad/test/*_{n}.mp4" for n in ("039", "14[68]", "03[35]")),
    ]
    figures = measured(pipeline, patterns, [TARGET])
    assert figures["in_time"] == figures["drones"] == 5
    assert figures["cover"] > 0.9
    assert figures["others_alerted"] + figures["false_alerts"] <= 3


@needs_data
def test_dots_and_the_ground(pipeline):
    patterns = ["terrain/test/*.mp4", "halmstad/test/*_15[36].mp4", "ground/train/*_1654.mp4"]
    figures = measured(pipeline, patterns, TRACK_KINDS)
    assert (figures["drones"], figures["false_alerts"]) == (3, 0)
    assert figures["in_time"] == 3
    assert figures["cover"] > 0.7
