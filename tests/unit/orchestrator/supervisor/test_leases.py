"""Granting and ending leases, on a real Redis."""

from types import SimpleNamespace

import pytest

from irwatch.v1 import types_pb2 as types
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.streams_pb2 import CameraSpec, Envelope
from orchestrator.supervisor import leases
from tests.support.nodes import add_worker, new_actor, new_node
from tests.support.results import commit
from workers.ledger.commit import Outcome

LIVE = "rtsp://127.0.0.1:9/live"


class Site:
    def __init__(self, ledger, clock, nodes):
        self.ledger, self._clock = ledger, clock
        self.nodes = [new_node(str(number), frames=ledger.redis) for number in range(nodes)]
        self.leases = leases.Leases(ledger, SimpleNamespace(nodes=self.nodes))

    def add(self, name="north", source=LIVE):
        spec = CameraSpec(camera_id=name, source=source, realtime=True, frame_rate=25)
        key = self.ledger.create(spec, CameraSetup()).key
        self.tick()
        return key

    def tick(self, seconds=0.3):
        self._clock.now += seconds
        self.leases.reconcile(self.ledger.cameras())
        for node in self.nodes:
            node.crashed = []

    def crash(self, key, stage):
        placement = self.leases.placements[key]
        placement.node.crashed.append(placement.workers[stage])
        placement.node.retire(placement.workers[stage])
        self.tick()
        return placement

    def told(self, worker):
        entries = self.ledger.redis.xrange(worker.inbox)
        messages = (Envelope.FromString(fields[b"message"]) for _, fields in entries)
        return [(each.WhichOneof("content"), each.epoch) for each in messages]


@pytest.fixture
def new_site(ledger, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(leases, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return lambda nodes=1: Site(ledger, clock, nodes)


@pytest.mark.parametrize("stage", ["nuc", "detect", "track"])
def test_the_source_stays_open_while_a_later_worker_is_replaced(new_site, stage):
    site = new_site(nodes=2)
    key = site.add()
    commit(site.ledger, site.leases.placements[key].lease, 0, 1)
    old = site.crash(key, stage)
    assert site.ledger.camera(key).reason == "waiting for workers"
    assert commit(site.ledger, old.lease, 2) == [False]
    add_worker(old.node, stage)
    site.tick()
    new = site.leases.placements[key]
    assert (new.lease.source_epoch, new.lease.next_index) == (old.lease.epoch, 2)
    assert site.told(old.workers["decode"]) == [
        ("open", old.lease.epoch),
        ("open", new.lease.epoch),
        ("close", old.lease.epoch),
    ]


def test_an_open_source_waits_only_so_long_if_another_node_is_ready(new_site):
    site = new_site(nodes=2)
    old = site.crash(key := site.add(), "nuc")
    site.tick(leases.HOLD_SECONDS + 1)
    new = site.leases.placements[key]
    assert new.node is not old.node
    assert new.lease.source_epoch == new.lease.epoch
    assert site.told(old.workers["decode"])[-1] == ("close", old.lease.epoch)


@pytest.mark.parametrize("fault", ["crashed", "stuck", "ended", "stopped"])
def test_a_source_that_cannot_go_on_is_opened_anew(new_site, fault):
    site = new_site()
    old = site.leases.placements[key := site.add()]
    if fault == "crashed":
        site.crash(key, "decode")
        assert site.ledger.camera(key).source_epoch == 0  # This tells a Push call to end.
        add_worker(old.node, "decode")
    elif fault == "stuck":
        old.workers["decode"].actor = new_actor(stuck=[(key, old.lease.epoch)])
    elif fault == "ended":
        site.ledger.commit([Outcome(old.lease, types.CAMERA_STATE_DOWN, "it hung up", ended=True)])
    else:
        site.ledger.stop(site.ledger.camera(key))
    site.tick(1)
    new = site.leases.placements[key].lease
    assert new.source_epoch == new.epoch > old.lease.epoch


def test_a_camera_that_keeps_failing_is_tried_ever_less_often(new_site):
    site, waits = new_site(), []
    key = site.add()
    for _ in range(6):
        lease = site.leases.placements[key].lease
        site.ledger.commit([Outcome(lease, types.CAMERA_STATE_DOWN, "refused", ended=True)])
        waits.append(0)
        while site.leases.placements[key].lease is lease:
            site.tick(0.3)
            waits[-1] += 0.3
    assert waits == pytest.approx([0.6, 1.2, 2.1, 4.2, 5.1, 5.1])


def test_a_new_worker_takes_live_cameras_at_once_but_a_new_node_only_later(new_site):
    site = new_site()
    keys = [site.add(name) for name in "ab"]
    placements = site.leases.placements
    sources = [placements[key].lease.source_epoch for key in keys]
    add_worker(site.nodes[0], "detect")
    site.nodes.append(new_node("new", frames=site.ledger.redis))
    site.tick(leases.BALANCE_SECONDS + 1)
    assert len({placements[key].workers["detect"] for key in keys}) == 2
    assert [placements[key].lease.source_epoch for key in keys] == sources
    site.tick(leases.SETTLE_SECONDS + 1)
    assert {placements[key].node.name for key in keys} == {"0", "new"}


def test_a_silent_camera_is_down_and_a_removed_one_is_closed_everywhere(new_site):
    site = new_site()
    placement = site.leases.placements[key := site.add()]
    commit(site.ledger, placement.lease, 0)
    site.tick()
    site.tick(leases.SILENT_SECONDS + 1)
    assert site.ledger.camera(key).reason == "no frames are coming through"
    site.ledger.delete(site.ledger.camera(key))
    site.tick()
    assert [site.told(each)[-1][0] for each in placement.workers.values()] == ["close"] * 4
