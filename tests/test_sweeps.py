"""Between sweeps the detector follows leads. That must cost no target and little time."""

import json
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.detect import leads
from irwatch.detect.detector import open_detector
from irwatch.detect.lookout import Lookout, Moment
from irwatch.detect.peaks import MIN_SEPARATION, distinct_boxes
from irwatch.evaluation.matching import centres_inside
from irwatch.pipeline import Pipeline
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.timeline import timed
from irwatch.types import SECOND
from tests.support import irwatch


@pytest.fixture(scope="module")
def thorough():
    return Pipeline(threads=1, sweep_seconds=0)


def scene(**settings):
    return Scene(SceneSettings(**{"width": 480, "height": 384, "drones": 1} | settings))


def hits(pipeline, frames, truths, rate=25):
    watched = pipeline.watch(timed(((None, each) for each in frames), rate))
    return [
        centres_inside(each.found[each.found.scores > 0.5].centres, truth).any(axis=1).all()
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
        return [each.found.scores.tolist() for each in engine.watch(pictures)]

    assert found(pipeline) == found(thorough)


def test_a_restored_lookout_goes_on_alike():
    detector, steady, saved = open_detector("default", threads=1), Lookout(0.2), []
    sky, between = scene(drones=2), 0
    for number in range(24):
        at, pixels = Moment(number, number * SECOND // 25, (number / 3, 0)), sky.render(number)
        view = steady.view(pixels, at)
        assert Lookout(0.2, steady.snapshot(), saved[-2:]).view(pixels, at).leads == view.leads
        between += bool(view.leads)
        steady.note(detector.detect([view], 0.1)[0], at)
        saved += [steady.memory.save_newest()] * view.keep
    assert between == 13  # From frame 8, which has an earlier picture, less three sweeps.


places = st.lists(st.tuples(st.integers(-40, 99), st.integers(-40, 99)), max_size=40, unique=True)


@given(places, places)
def test_squares_find_what_comparing_all_does(these, those):
    found = leads._nearest(
        *([leads.Lead(x, y, 1, 1, 1, 0, ()) for x, y in p] for p in (these, those)), 20
    )
    for (x, y), number in zip(these, found, strict=True):
        distances = [np.hypot(x - a, y - b) for a, b in those]
        least = min(distances, default=99)
        assert number is None if least > 20 else distances[number] == least


@given(places, st.integers(2, 60))
def test_each_dropped_box_lies_in_a_better_one_that_is_kept(centres, size):
    centres = np.array(centres, np.float32).reshape(1, -1, 2) + 100
    logits = np.linspace(-1, 3, centres.shape[1])[None]
    kept = []
    for centre in centres[0, ::-1].tolist():
        if all(np.abs(np.subtract(centre, k)).max() > max(size / 2, MIN_SEPARATION) for k in kept):
            kept.append(centre)
    [found] = distinct_boxes(centres, np.full_like(centres, size), logits, (400, 400), 0)
    assert found.centres.tolist() == kept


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
