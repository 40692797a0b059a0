"""Capture times from timestamps and times of arrival."""

from types import SimpleNamespace

import pytest

from irwatch.sources import clock
from irwatch.types import SECOND

EPOCH_NS, PERIOD_NS, MS = 1_800_000_000 * SECOND, SECOND // 25, SECOND // 1000
TAKEN = range(0, 400 * SECOND, PERIOD_NS)


@pytest.fixture
def errors(monkeypatch):
    """Each picture's error in ms, from functions of the time at which it was taken."""

    def errors(arrival=lambda t: t, stamp=lambda t: t, rtcp=lambda _: None):
        camera, found = clock.CameraClock(), []
        now = SimpleNamespace(monotonic_ns=lambda: at, time_ns=lambda: EPOCH_NS + at)
        monkeypatch.setattr(clock, "time", now)
        for taken in TAKEN:
            at = arrival(taken)
            noted = camera.note(stamp(taken), rtcp(taken))
            found.append(abs(camera.time_of(noted) - EPOCH_NS - taken) / MS)
        return found

    return errors


def test_a_drifting_or_reset_camera_clock_stays_near_ours(errors):
    assert max(errors(stamp=lambda t: round(t * 1.001) % (300 * SECOND))) < 10


def test_a_backlog_at_connection_leaves_no_lasting_error(errors):
    assert max(errors(arrival=lambda t: max(t, 3 * SECOND))[75:]) == 0


def test_pictures_that_are_held_up_keep_their_times(errors):
    assert max(errors(arrival=lambda t: 12 * SECOND if 9 * SECOND < t < 12 * SECOND else t)) == 0


@pytest.mark.parametrize(("wrong_ns", "error"), [(0, 0), (3600 * SECOND, 200), (-9 * SECOND, 200)])
def test_rtcp_takes_out_the_delay_unless_the_cameras_clock_is_wrong(errors, wrong_ns, error):
    found = errors(arrival=lambda t: t + 200 * MS, rtcp=lambda t: EPOCH_NS + t + wrong_ns)
    assert set(found) == {error}
