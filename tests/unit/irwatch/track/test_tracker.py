import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.track.kalman import Motion
from irwatch.track.tracker import Tracker
from irwatch.types import Detections, boxes_of

FRAME = 40_000_000


def seen(*points, score=0.99, classes=(1, 0, 0, 0)):
    return Detections(
        boxes_of([(x - 2, y - 2, 4, 4) for x, y in points]),
        np.full(len(points), score, np.float32),
        np.tile(np.float32(classes), (len(points), 1)),
    )


def identities(frames):
    return {each.track_id for frame in frames for each in frame}


def test_the_filter_equals_the_matrix_form():
    motion = Motion(1, 0, 2, 0, 3, 0.5, 4)
    state, covariance = np.array([1.0, 2]), np.array([[3, 0.5], [0.5, 4]])
    for dt, measured in [(0.1, 1.5), (0.7, 2.0), (0.03, 2.4)]:
        step = np.array([[1, dt], [0, 1]])
        state = step @ state
        covariance = step @ covariance @ step.T + 50 * np.array(
            [[dt**3 / 3, dt**2 / 2], [dt**2 / 2, dt]]
        )
        gain = covariance[:, 0] / (covariance[0, 0] + 2)
        state, covariance = (
            state + gain * (measured - state[0]),
            covariance - np.outer(gain, covariance[0]),
        )
        motion.predict(dt, 50)
        motion.measure(measured, 0, 2)
    assert [motion.x, motion.vx] == pytest.approx(state)
    assert [motion.position_variance, motion.covariance, motion.velocity_variance] == pytest.approx(
        covariance[np.triu_indices(2)]
    )


def test_a_tiny_fast_target_keeps_its_id_and_speed_with_frames_dropped():
    tracker, rng = Tracker(), np.random.default_rng(0)
    frames = [
        tracker.update(seen((8 * n, 300 - 2 * n)), n * FRAME)
        for n in range(100)
        if rng.random() > 0.4
    ]
    assert len(identities(frames)) == 1
    assert (frames[-1][0].velocity.x, frames[-1][0].velocity.y) == pytest.approx((200, -50), abs=1)


def test_confirmation_coasting_and_memory():
    tracker = Tracker()
    visible = [n < 20 or 45 <= n < 60 or n >= 200 for n in range(210)]
    frames = [
        tracker.update(seen((50 + n, 50)) if each else seen(), n * FRAME)
        for n, each in enumerate(visible)
    ]
    assert [len(frame) for frame in frames[:3]] == [0, 0, 1]
    assert frames[22][0].coasting
    assert frames[22][0].box.x + 2 == pytest.approx(72, abs=0.5)
    assert frames[30] == []
    assert frames[59][0].track_id == frames[19][0].track_id != frames[209][0].track_id


def test_flicker_and_weak_clutter_raise_no_track():
    tracker = Tracker()
    assert not identities(
        tracker.update(seen((9, 9)) if n % 12 == 0 else seen(), n * FRAME) for n in range(200)
    )
    tracker = Tracker()
    assert not identities(tracker.update(seen((9, 9), score=0.3), n * FRAME) for n in range(200))


def test_crossing_targets_keep_their_ids():
    tracker = Tracker()
    frames = [tracker.update(seen((3 * n, 100), (150 - 3 * n, 101)), n * FRAME) for n in range(50)]
    rightwards = [max(frame, key=lambda each: each.velocity.x).track_id for frame in frames[3:]]
    assert len(set(rightwards)) == 1
    assert len(identities(frames)) == 2


def test_a_jolt_or_an_outage_does_not_break_a_track():
    tracker = Tracker()
    frames = [
        tracker.update(seen((100 + 2 * n + 40 * (n > 20), 100)), (n + 300 * (n > 40)) * FRAME)
        for n in range(60)
    ]
    assert all(len(frame) == 1 for frame in frames[2:])
    assert len(identities(frames)) == 1


def test_a_doubtful_target_counts_only_if_it_moves_against_the_scene():
    def run(place, offset):
        tracker = Tracker()
        return identities(
            tracker.update(seen((place * n, 9), score=0.8), n * FRAME, (offset * n, 0))
            for n in range(50)
        )

    assert not run(place=0, offset=0)
    assert not run(place=2, offset=2)
    assert len(run(place=2, offset=0)) == len(run(place=0, offset=2)) == 1


def test_a_fast_pan_does_not_break_a_track():
    tracker, offsets = Tracker(), [0] * 20 + [120, 240, 360, 480] + [480] * 10
    frames = [tracker.update(seen((50 + x, 9)), n * FRAME, (x, 0)) for n, x in enumerate(offsets)]
    assert not any(frame[0].coasting for frame in frames[2:])
    assert len(identities(frames)) == 1


def test_a_track_does_not_coast_out_of_the_picture():
    tracker = Tracker()
    frames = [
        tracker.update(seen((5 * n, 9)) if n < 20 else seen(), n * FRAME, shape=(50, 98))
        for n in range(22)
    ]
    assert [len(frame) for frame in frames[19:]] == [1, 0, 0]


def test_the_class_rests_on_the_whole_track():
    tracker, bird, drone = Tracker(), (0.1, 0.8, 0.05, 0.05), (0.8, 0.1, 0.05, 0.05)
    frames = [
        tracker.update(seen((n, 9), classes=drone if n % 4 == 3 else bird), n * FRAME)
        for n in range(40)
    ]
    assert {frame[0].label for frame in frames[2:]} == {"bird"}
    assert 0.5 < frames[-1][0].label_confidence < 0.8
    tracker = Tracker()
    *_, [last] = (tracker.update(seen((9, 9), classes=[0.25] * 4), n * FRAME) for n in range(9))
    assert last.label == "unknown"


points = st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), max_size=3)


@given(st.lists(st.tuples(points, st.integers(0, 3 * FRAME)), max_size=25))
def test_a_restored_tracker_goes_on_exactly(steps):
    steady, snapshot, time = Tracker(), b"", 0
    for centres, step in steps:
        time += step
        restored = Tracker(snapshot)
        outputs = [tracker.update(seen(*centres), time) for tracker in (steady, restored)]
        snapshot = restored.snapshot()
        assert len(identities(outputs[:1])) == len(outputs[0])
        assert [(each.box, each.velocity) for each in outputs[0]] == [
            (each.box, each.velocity) for each in outputs[1]
        ]
