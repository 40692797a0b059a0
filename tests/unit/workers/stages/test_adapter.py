"""The steps as the actors run them, on a real Redis but in this process."""

import itertools
import select
import socket
import socketserver

import pytest

from irwatch.pipeline.chain import STEPS
from irwatch.pipeline.step import PipelineSettings
from irwatch.site.rules import DEFAULT_RULES
from irwatch.v1.setup_pb2 import CameraSetup, Rule
from irwatch.v1.streams_pb2 import Envelope, FrameInFlight
from orchestrator.storage.result_stream import START, read_after
from tests.support.checks import essence
from tests.support.footage import pictures
from tests.support.isolation import serving
from tests.support.results import is_result, published
from workers.stages import table
from workers.stages.adapter import StepAdapter, _groups
from workers.stages.loop import Work, WorkerConfig
from workers.transport.pixels import SLOTS, PixelStore
from workers.transport.streams import message_for


class Stages:
    """One of each, with one camera."""

    def __init__(self, ledger, lease, durable_url=None):
        ledger.set_site_rules(DEFAULT_RULES)
        self._lease, self._store, self._stages = lease, PixelStore.create(), []
        for name in list(table.STAGES)[1:]:
            settings = PipelineSettings(threads=1)
            adapter = StepAdapter(
                WorkerConfig(name, "", ledger.url, durable_url or ledger.url, None, False, settings)
            )
            self._stages.append((adapter, adapter.open(lease)))

    def run(self, pictures):
        """Returns the last answer to the decoder."""
        for start in range(0, len(pictures), SLOTS):
            messages = []
            for slot, (at, pixels) in enumerate(pictures[start : start + SLOTS]):
                info = {"index": at.number, "number": at.number, "time_ns": 1 + at.elapsed_ns}
                frame = FrameInFlight(info=info, stamps_ns=[0])
                self._store.put_raw(frame, slot, pixels)
                messages.append(message_for(self._lease, frame=frame))
            for adapter, state in self._stages:
                commands = adapter.handle(
                    [Work(self._lease, state, m, self._store) for m in messages]
                )
                messages = [Envelope.FromString(c[-1]) for c in commands if c[0] == b"XADD"]
        return messages[-1]


def results_in(ledger):
    return [each.message for each in read_after(ledger.connection, START, False) if is_result(each)]


def test_each_step_is_in_one_stage():
    shares = [table.steps_in(stage, STEPS) for stage in list(table.STAGES)[1:]]
    assert tuple(itertools.chain(*shares)) == STEPS


@pytest.mark.parametrize("left_out", [(), ("track",), ("detect", "track")])
def test_however_the_steps_share_processes_the_results_are_the_same(
    monkeypatch, ledger, lease, clip, clip_results, left_out
):
    kept = {name: spec for name, spec in table.STAGES.items() if name not in left_out}
    monkeypatch.setattr(table, "STAGES", kept)
    assert Stages(ledger, lease).run(pictures(clip)).committed.until == 120
    assert essence(results_in(ledger)) == essence(clip_results)


def test_new_rules_count_from_the_last_commit_on(ledger, lease, clip):
    """The frames that were marked under the old ones, and refused, must leave no trace."""
    stages, frames = Stages(ledger, lease), pictures(clip)
    stages.run(frames[:2])
    ledger.set_setup(lease.key, CameraSetup(rules=[Rule(name="slow", seconds=0.4)]))
    stages.run(frames[2:20])
    rules = [each.detections[0].rule for each in results_in(ledger)[2:]]
    assert rules == [""] * 10 + ["slow"] * 8


def test_a_batch_never_has_two_frames_of_one_camera():
    works = [Work(None, camera, number) for number, camera in enumerate("aaabbc")]
    groups = [[work.message for work in group] for group in _groups(works, 2)]
    assert groups == [[0, 3], [5], [1, 4], [2]]


def test_a_lost_reply_publishes_nothing_twice(ledger, lease, clip):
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
        answer = Stages(ledger, lease, f"redis://127.0.0.1:{port}").run(pictures(clip)[:3])
    assert lost
    assert answer.committed.until == 3
    assert published(ledger) == [0, 1, 2]
