"""The supervisor's decisions, and the window that bounds the queues."""

import threading
from types import SimpleNamespace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from irwatch.v1.streams_pb2 import Envelope, FrameInfo
from orchestrator.supervisor.placement import Balance
from orchestrator.supervisor.scaling import Scaler, share_out
from orchestrator.supervisor.suspects import DROP, Suspects
from workers.pixels import PixelStore
from workers.stages import outbox


@given(
    st.lists(st.integers(1, 8), min_size=1, max_size=5), st.lists(st.integers(1, 50), max_size=30)
)
def test_rebalancing_settles_near_an_even_load(capacities, demands):
    hosts = dict(enumerate(capacities))
    placed = dict.fromkeys(range(len(demands)), 0)

    def balance():
        result = Balance(hosts)
        for camera, host in placed.items():
            result.add(camera, demands[camera], host)
        return result

    for _ in range(100):
        moves = balance().moves(lambda *_: True, 8)
        for camera in moves:
            del placed[camera]
        for camera in moves:
            placed[camera] = balance().best_host(demands[camera], hosts)
        if not moves:
            break
    assert not moves
    loads = [sum(demands[c] for c in placed if placed[c] == host) / hosts[host] for host in hosts]
    assert 0.95 * max(loads) <= min(loads) + max(demands, default=0)


@given(st.floats(0, 6), st.integers(1, 10))
def test_a_steady_load_settles_without_flapping(work, size):
    scaler, changes = Scaler(3, 120), []
    for second in range(3000):
        if change := scaler.step(second, size, min(work, size), behind=work > 0.8 * size):
            changes.append(change)
            size += change
    assert len(set(changes)) <= 1
    assert 0.4 * (size - 1) <= work <= 0.8 * size


def test_a_brief_burst_changes_nothing():
    scaler = Scaler(3, 120)
    assert not any(scaler.step(second, 2, 1.5, behind=second % 5 < 2) for second in range(100))


def test_a_fixed_pool_is_shared_by_cores():
    assert share_out(8, [2, 6]) == [2, 6]
    assert share_out(1, [2, 6]) == [1, 1]


def test_only_quick_repeated_crashes_at_one_index_drop_a_frame():
    suspects = Suspects()
    for crash in range(DROP):
        suspects.crashed("guilty", 7, 0.1, crash)
        suspects.crashed("moving", 7 + crash, 0.1, crash)
        suspects.crashed("idle", 7, 60, crash)
    assert [suspects.skip_until(each) for each in ("guilty", "moving", "idle")] == [8, 0, 0]


def frame(index):
    return Envelope(frame=FrameInfo(index=index)), np.full((2, 3), index, np.uint8)


def test_a_live_camera_drops_its_oldest_frames(monkeypatch):
    monkeypatch.setattr(outbox, "MAX_WAIT_SECONDS", -1)
    sent = []
    box = outbox.Outbox(sent.extend, lambda _: 2, live=True)
    for index in range(10):
        box.put(*frame(index))
    box.committed(2)
    assert [letter.frame.index for letter in sent] == [0, 1, 9]


def test_a_recording_waits_for_room():
    sent = []
    box = outbox.Outbox(sent.extend, lambda _: 2, live=False)
    reader = threading.Thread(target=lambda: [box.put(*frame(index)) for index in range(50)])
    reader.start()
    committed = 0
    while committed < 50:
        assert len(sent) <= committed + 2
        committed = len(sent)
        box.committed(committed)
    reader.join()
    assert [letter.frame.index for letter in sent] == list(range(50))


def test_a_slot_is_kept_until_its_commit_and_is_gone_with_its_decoder():
    sent = []
    box = outbox.Outbox(sent.extend, lambda _: 3, live=True)
    for index in range(5):
        box.put(*frame(index))
    box.committed(1)
    address = sent[0].frame.store
    store = PixelStore.attach(address)
    assert [store.raw(letter.frame)[1, 2] for letter in sent[1:]] == [1, 2, 3]
    del box, store
    successor = PixelStore.create()  # With the same descriptor's number.
    assert successor.address.split()[0] == address.split()[0]
    assert PixelStore.attach(address) is None


def test_only_lasting_slowness_makes_a_live_camera_skip(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(outbox, "time", SimpleNamespace(monotonic=lambda: clock.now))
    box, behind = outbox.Outbox(lambda _: None, lambda _: 8, live=True), []
    for index in range(20):
        box.put(*frame(index))
        clock.now += 0.25
        behind.append(box.is_behind(lateness_ns=0))
        box.committed(index + 1)
    assert behind == [False] * 13 + [True] * 7
