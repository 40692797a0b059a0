import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.geometry.similarity import IDENTITY, Similarity
from irwatch.track.kalman import Motion
from irwatch.track.measurements import Measurement
from irwatch.track.reports import report
from irwatch.track.tracker import Tracker

FRAME = 40_000_000


def new_tracker(shape=(1000, 1000)):
    tracker = Tracker()
    tracker.resize(shape)
    return tracker


def seen(*points, score=0.99):
    return [Measurement(x, y, 4, 4, score) for x, y in points]


def update(tracker, measurements, number, step=IDENTITY, label="drone", score=1):
    """Each track gets this label when it is confirmed, as if from the classifier."""
    tracker.update(measurements, (1 + number) * FRAME, step)
    for track in tracker.tracks:
        if track.is_confirmed and not track.label:
            track.label, track.score = label, score
    return report(tracker)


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
    tracker, rng = new_tracker(), np.random.default_rng(0)
    frames = [
        update(tracker, seen((8 * n, 300 - 2 * n)), n) for n in range(100) if rng.random() > 0.4
    ]
    assert len(identities(frames)) == 1
    assert (frames[-1][0].velocity.x, frames[-1][0].velocity.y) == pytest.approx((200, -50), abs=1)


def test_confirmation_coasting_and_memory():
    tracker = new_tracker()
    visible = [n < 20 or 60 <= n < 75 or n >= 200 for n in range(210)]
    frames = [update(tracker, seen((50 + n, 50)) * each, n) for n, each in enumerate(visible)]
    assert [len(frame) for frame in frames[:3]] == [0, 0, 1]
    assert frames[22][0].coasting
    assert frames[22][0].box.x + 2 == pytest.approx(72, abs=0.5)
    assert frames[30] == []
    assert frames[74][0].track_id == frames[19][0].track_id != frames[209][0].track_id


def test_flicker_and_weak_detections_confirm_no_track():
    tracker = new_tracker()
    assert not identities(update(tracker, seen((9, 9)) * (n % 12 == 0), n) for n in range(200))
    assert not identities(update(tracker, seen((9, 9), score=0.2), n) for n in range(200, 400))


def test_faint_spots_add_up_along_a_path_but_not_at_random():
    def run(places):
        tracker = new_tracker()
        spots = ([Measurement(x, y, 4, 4, strength=4.6)] for x, y in places)
        return [update(tracker, each, n) for n, each in enumerate(spots)]

    assert [len(frame) for frame in run((50 + 2 * n, 50) for n in range(9))][3::5] == [0, 1]
    assert not identities(run(np.random.default_rng(0).uniform(0, 100, (200, 2))))


def test_crossing_targets_keep_their_ids():
    tracker = new_tracker()
    frames = [update(tracker, seen((3 * n, 100), (150 - 3 * n, 101)), n) for n in range(50)]
    rightwards = [max(frame, key=lambda each: each.velocity.x).track_id for frame in frames[3:]]
    assert len(set(rightwards)) == 1
    assert len(identities(frames)) == 2


def test_a_jolt_or_a_short_outage_does_not_break_a_track():
    tracker = new_tracker()
    frames = [
        update(tracker, seen((100 + 2 * n + 40 * (n > 20), 100)), n)
        for n in [*range(40), *range(90, 110)]
    ]
    assert all(len(frame) == 1 for frame in frames[2:])
    assert len(identities(frames)) == 1


@pytest.mark.parametrize("x", [100, 200, 690])
@pytest.mark.parametrize("seconds", [4, 90, 8 * 3600])
def test_after_a_gap_tracks_start_anew_and_only_a_short_one_keeps_near_ids(seconds, x):
    tracker = new_tracker()
    before = [update(tracker, seen((100, 100)), n) for n in range(20)]
    after = [update(tracker, seen((x, 100)), 20 + 25 * seconds + n) for n in range(5)]
    assert [len(frame) for frame in after] == [0, 0, 1, 1, 1]
    assert (identities(before) == identities(after)) == (seconds == 4 and x < 300)


def test_a_camera_slower_than_the_memory_is_tracked():
    tracker = new_tracker()
    frames = [update(tracker, seen((100 + 5 * n, 100)), 250 * n) for n in range(9)]
    assert [len(frame) for frame in frames] == [0, 0] + [1] * 7
    assert len(identities(frames)) == 1


def test_a_new_track_takes_neither_the_class_nor_the_id_of_a_lost_one_of_another_class():
    tracker = new_tracker()
    birds = [update(tracker, seen((100, 100)) * (n < 20), n, label="bird") for n in range(55)]
    drones = [update(tracker, seen((130, 100)), n) for n in range(55, 60)]
    assert [each.label for frame in drones for each in frame] == ["drone"] * 3
    assert identities(birds).isdisjoint(identities(drones))


@pytest.mark.parametrize("score", [0.75, 0.99])
def test_only_a_sure_track_takes_a_lost_drone_s_id_and_with_it_its_alert(score):
    tracker = new_tracker()
    drone = [update(tracker, seen((100, 100)) * (n < 20), n) for n in range(55)]
    other = [
        update(tracker, seen((130, 100)), n, label="unknown", score=score) for n in range(55, 120)
    ]
    assert len(identities(other)) == 1
    assert (identities(other) == identities(drone)) == (score > 0.9)


def test_clutter_is_followed_but_not_reported():
    tracker = new_tracker()
    assert not identities(update(tracker, seen((9, 9)), n, label="clutter") for n in range(30))
    assert [each.is_confirmed for each in tracker.tracks] == [True]


@pytest.mark.parametrize("step", [Similarity(1, 120), Similarity.about(500 + 500j, 0.5)])
def test_a_fast_pan_or_a_zoom_does_not_break_a_track(step):
    tracker, place, frames = new_tracker(), 50 + 9j, []
    for n in range(34):
        moved = step if 20 <= n < 23 else IDENTITY
        place = moved(place)
        frames.append(update(tracker, seen((place.real, place.imag)), n, moved))
    assert not any(frame[0].coasting for frame in frames[2:])
    assert len(identities(frames)) == 1


def test_a_track_does_not_coast_out_of_the_picture():
    tracker = new_tracker((50, 98))
    frames = [update(tracker, seen((5 * n, 9)) * (n < 20), n) for n in range(22)]
    assert [len(frame) for frame in frames[19:]] == [1, 0, 0]


points = st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), max_size=3, unique=True)


@given(st.lists(st.tuples(points, st.integers(0, 3)), max_size=25))
def test_a_restored_tracker_goes_on_exactly(steps):
    steady, number = new_tracker(), 0
    snapshot = steady.snapshot()
    for centres, step in steps:
        number += step
        restored = Tracker(snapshot)
        outputs = [update(tracker, seen(*centres), number) for tracker in (steady, restored)]
        snapshot = restored.snapshot()
        assert len(identities(outputs[:1])) == len(outputs[0])
        assert [(each.box, each.velocity) for each in outputs[0]] == [
            (each.box, each.velocity) for each in outputs[1]
        ]
