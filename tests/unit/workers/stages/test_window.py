"""The window that bounds the queues."""

import threading
from types import SimpleNamespace

import numpy as np

from irwatch.v1.streams_pb2 import FrameInFlight, Lease, SourceEnd
from tests.support.tools import wait_for
from workers.stages import window
from workers.transport.pixels import PixelStore


def frame(index):
    return FrameInFlight(info={"index": index}), np.full((2, 3), index, np.uint8)


def new_window(size, live):
    """With the list of the messages that it sends."""
    sent, lease = [], Lease(epoch=1, spec={"realtime": live}, inboxes={"nuc": "first"})
    return window.SendWindow(
        lease, lambda pairs: sent.extend(m for _, m in pairs), lambda: size
    ), sent


def indices(messages):
    return [each.frame.info.index if each.HasField("frame") else "end" for each in messages]


def test_a_live_camera_drops_its_oldest_frames(monkeypatch):
    monkeypatch.setattr(window, "MAX_WAIT_SECONDS", -1)
    box, sent = new_window(2, live=True)
    for index in range(10):
        box.put(*frame(index))
    box.committed(2)
    assert indices(sent) == [0, 1, 9]


def test_a_recording_waits_for_room():
    box, sent = new_window(2, live=False)
    reader = threading.Thread(target=lambda: [box.put(*frame(index)) for index in range(50)])
    reader.start()
    committed = 0
    while committed < 50:
        assert len(sent) <= committed + 2
        committed = len(sent)
        box.committed(committed)
    reader.join()
    assert indices(sent) == list(range(50))


def test_a_slot_is_kept_until_its_commit_and_is_gone_with_its_decoder():
    box, sent = new_window(3, live=True)
    for index in range(5):
        box.put(*frame(index))
    box.committed(1)
    address = sent[0].frame.store
    store = PixelStore.attach(address)
    assert [store.raw(message.frame)[1, 2] for message in sent[1:]] == [1, 2, 3]
    del box, store
    successor = PixelStore.create()  # With the same descriptor's number.
    assert successor.address.split()[0] == address.split()[0]
    assert PixelStore.attach(address) is None


def test_a_new_lease_gets_what_was_not_committed_in_memory_of_its_own(monkeypatch):
    monkeypatch.setattr(window, "MAX_WAIT_SECONDS", -1)
    box, sent = new_window(4, live=False)
    for index in range(4):
        box.put(*frame(index))
    box.put_end(SourceEnd())
    former = PixelStore.attach(sent[0].frame.store)
    box.move(Lease(epoch=2, next_index=1, careful_until=2, skip_until=2, inboxes={"nuc": "second"}))
    again = sent[5:]
    assert indices(again) == [1, 2, 3, "end"]
    assert {each.epoch for each in again} == {2}
    assert [bool(each.frame.failure) for each in again[:3]] == [True, False, False]
    former.raw(sent[1].frame)[:] = 99
    store = PixelStore.attach(again[0].frame.store)
    assert [store.raw(each.frame)[0, 0] for each in again[:3]] == [1, 2, 3]


def test_only_lasting_slowness_makes_a_live_camera_skip(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(window, "time", SimpleNamespace(monotonic=lambda: clock.now))
    (box, _), behind = new_window(8, live=True), []
    for index in range(20):
        box.put(*frame(index))
        clock.now += 0.25
        behind.append(box.is_behind(lateness_ns=0))
        box.committed(index + 1)
    assert behind == [False] * 13 + [True] * 7


def test_a_live_camera_waits_out_a_stall_and_catches_up_under_its_next_lease(monkeypatch):
    monkeypatch.setattr(window, "STALLED_SECONDS", 0)
    monkeypatch.setattr(window, "MAX_WAIT_SECONDS", -1)
    box, sent = new_window(2, live=True)

    def read():
        for index in range(50):
            message, pixels = frame(index)
            message.info.time_ns = index * 10**9
            box.put(message, pixels)

    (reader := threading.Thread(target=read)).start()
    wait_for(lambda: len(sent) == 2)
    assert not box.is_behind(10**10, is_late=True)
    sent.clear()
    box.move(Lease(epoch=2, spec={"realtime": True}, inboxes={"nuc": "second"}))
    while len(sent) < 50:
        box.committed(len(sent))
    reader.join()
    assert indices(sent) == list(range(50))
