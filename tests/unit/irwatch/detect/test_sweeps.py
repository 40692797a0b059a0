"""Between sweeps the detector follows regions. That must cost no target and little time."""

import json
import os

import numpy as np
import pytest

from irwatch.evaluation.matching import centres_inside
from irwatch.pipeline import Pipeline
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.timeline import timed
from tests.support.commands import irwatch


@pytest.fixture(scope="module")
def thorough():
    return Pipeline(threads=1, sweep_seconds=0)


def scene(**settings):
    return Scene(SceneSettings(**{"width": 480, "height": 384, "drones": 1} | settings))


def hits(pipeline, frames, truths, rate=25):
    watched = pipeline.frames("", timed(((None, each) for each in frames), rate))
    return [
        centres_inside(each.detections[each.detections.scores > 0.5].centres, truth)
        .any(axis=1)
        .all()
        for each, truth in zip(watched, truths, strict=True)
    ]


@pytest.mark.parametrize("start", range(11, 16))
def test_a_new_target_is_found_in_its_first_frame(pipeline, start):
    empty, full = scene(seed=start, contrast=0), scene(seed=start)
    frames = [(full if n >= start else empty).render(n) for n in range(18)]
    assert hits(pipeline, frames, map(full.truth, range(18))) == [n >= start for n in range(18)]


@pytest.mark.parametrize("settings", [{"speed": 25}, {"size": 60}, {"pan": 150}, {"drones": 6}])
def test_fast_large_panned_and_many_targets_are_found_as_sweeps_find_them(
    pipeline, thorough, settings
):
    sky = scene(seed=2, **settings)
    frames, truths = (list(map(each, range(40))) for each in (sky.render, sky.truth))
    assert sum(expected := hits(thorough, frames, truths)) > 30
    assert hits(pipeline, frames, truths) == expected


def test_a_steady_target_that_vanishes_is_not_taken_on_trust(pipeline):
    empty, full = scene(contrast=0), scene()
    frames = [(full if n < 22 else empty).render(n) for n in range(28)]
    assert hits(pipeline, frames, map(full.truth, range(28))) == [n < 22 for n in range(28)]


def test_a_slow_camera_is_swept_in_every_frame(pipeline, thorough):
    def found(engine):
        pictures = timed(((None, scene().render(n)) for n in range(12)), rate=5)
        return [each.detections.scores.tolist() for each in engine.frames("", pictures)]

    assert found(pipeline) == found(thorough)


def test_a_processor_without_avx512_gives_the_same_tracks(clip):
    capped = {
        "ONEDNN_MAX_CPU_ISA": "AVX2",
        "OPENCV_CPU_DISABLE": "AVX512-SKX",
        "OPENBLAS_CORETYPE": "Haswell",
        "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    }

    def rows(environment):
        lines = irwatch("track", clip, "--json", env=os.environ | environment).stdout.splitlines()
        return np.array(
            [
                (frame["frame_index"], *each["box"].values(), 10 * each["score"])
                for frame in map(json.loads, lines)
                for each in frame["detections"]
            ]
        )

    full = rows({})
    assert len(full) > 200
    assert rows(capped) == pytest.approx(full, abs=0.3)
