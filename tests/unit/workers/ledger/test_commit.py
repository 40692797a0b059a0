"""Commits, on a real Redis."""

from tests.support.results import commit, new_lease, published


def test_a_former_owner_is_fenced_off(ledger, lease):
    commit(ledger, lease, 0, 1)
    successor = ledger.fence(ledger.cameras()[0])
    assert successor.next_index == 2
    assert commit(ledger, lease, 2) == [False]
    assert commit(ledger, successor, 2) == [True]
    assert published(ledger) == [0, 1, 2]


def test_a_recording_cannot_skip_a_frame(ledger, lease):
    assert commit(ledger, lease, 0, 2, 1) == [True, False, True]


def test_a_live_camera_counts_what_it_skips(ledger):
    commit(ledger, new_lease(ledger, realtime=True), 0, 4, 5)
    camera = ledger.cameras()[0].as_camera(None)
    assert (camera.frames_in, camera.frames_done, camera.frames_dropped) == (8, 3, 3)
