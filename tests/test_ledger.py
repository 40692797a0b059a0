"""Commits and their readers, on a real Redis."""

import contextlib
import itertools
import select
import socket
import socketserver
import threading
from types import SimpleNamespace

import pytest

from irwatch.results import make_result
from irwatch.v1 import types_pb2 as types
from irwatch.v1.service_pb2 import AddCameraRequest, Gap
from irwatch.v1.streams_pb2 import FrameInfo
from orchestrator.frontend.hub import MAX_QUEUED, Hub
from orchestrator.head.history import History
from orchestrator.head.registry import Registry
from orchestrator.result_stream import START, newest_cursor, read_after
from orchestrator.settings import Settings
from tests.support import serving
from workers.commit import Outcome
from workers.keys import RESULTS
from workers.loop import Work
from workers.stages.track import TrackStage
from workers.transport import letter_for


@pytest.fixture
def lease(request, ledger, tmp_path):
    settings = Settings(data_dir=tmp_path)
    with contextlib.closing(History(tmp_path / "history", settings.retention)) as history:
        camera = AddCameraRequest(
            camera_id="north", source="sim:0", realtime=getattr(request, "param", False)
        )
        Registry(settings, ledger, history, threading.Lock()).add(camera)
    return ledger.fence(ledger.cameras()[0])


def commit(ledger, lease, *indices):
    frames = [FrameInfo(index=index, read_until=index + 3) for index in indices]
    live = types.CAMERA_STATE_LIVE
    return ledger.commit(
        Outcome(lease, live, "", each, make_result("north", each.index, 0, [], False))
        for each in frames
    )


def is_result(entry):
    return isinstance(entry.message, types.FrameResult)


def published(ledger):
    return [
        entry.message.frame_index
        for entry in read_after(ledger.line, START, False)
        if is_result(entry)
    ]


def test_a_former_owner_is_fenced_off(ledger, lease):
    commit(ledger, lease, 0, 1)
    successor = ledger.fence(ledger.cameras()[0])
    assert successor.next_index == 2
    assert commit(ledger, lease, 2) == [False]
    assert commit(ledger, successor, 2) == [True]
    assert published(ledger) == [0, 1, 2]


def test_a_recording_cannot_skip_a_frame(ledger, lease):
    assert commit(ledger, lease, 0, 2, 1) == [True, False, True]


@pytest.mark.parametrize("lease", [True], indirect=True)
def test_a_live_camera_counts_what_it_skips(ledger, lease):
    commit(ledger, lease, 0, 4, 5)
    camera = ledger.cameras()[0].as_camera()
    assert (camera.frames_in, camera.frames_done, camera.frames_dropped) == (8, 3, 3)


def test_a_lost_reply_publishes_nothing_twice(ledger, lease):
    path = ledger.redis.get_connection_kwargs()["path"]
    lost = []

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            """Passes everything on, but hangs up instead of giving the first commit's reply."""
            with socket.socket(socket.AF_UNIX) as server:
                server.connect(path)
                while True:
                    ready, _, _ = select.select([self.request, server], [], [])
                    data = ready[0].recv(2**16)
                    if not data:
                        break
                    if ready[0] is server and data.startswith(b":1") and not lost:
                        lost.append(data)
                        break
                    (self.request if ready[0] is server else server).sendall(data)

    with serving(Relay) as port:
        stage = TrackStage(SimpleNamespace(durable_url=f"redis://127.0.0.1:{port}"))
        tracker = stage.open(lease)
        [(_, answer)] = stage.handle(
            [
                Work(lease, tracker, letter_for(lease, frame=FrameInfo(index=n, stamps_ns=[0] * 4)))
                for n in range(3)
            ]
        )
    assert lost
    assert answer.committed == 3
    assert published(ledger) == [0, 1, 2]


@pytest.mark.parametrize("trimmed", [False, True])
def test_a_stalled_follower_gets_every_result_or_a_gap_and_slows_nobody(ledger, lease, trimmed):
    hub, count = Hub(ledger.redis), 3 * MAX_QUEUED
    stalled, quick = (hub.follow(newest_cursor(ledger.redis), is_result) for _ in range(2))
    assert next(stalled)[1] is next(quick)[1] is None

    def items(follower, count):
        return list(itertools.islice((item for _, item in follower if item is not None), count))

    for start in range(0, count, 500):
        commit(ledger, lease, *range(start, start + 500))
        assert [entry.message.frame_index for entry in items(quick, 500)] == list(
            range(start, start + 500)
        )
    if trimmed:
        ledger.redis.xtrim(RESULTS, 100, approximate=False)
        assert isinstance(items(stalled, 1)[0], Gap)
    expected = list(range(count - 100 if trimmed else 0, count))
    assert [entry.message.frame_index for entry in items(stalled, len(expected))] == expected
