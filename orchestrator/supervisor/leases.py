"""Gives each camera that should run a lease on one worker of each stage of one node.

Every change, whether a fault, a move or a retry, is the same step: end the lease and grant a new
one, which goes on from the camera's last commit. Where only a later stage changes, the decode
worker keeps the camera's source open meanwhile.
"""

import itertools
import time
from collections import defaultdict
from dataclasses import dataclass

from irwatch.sources import SIMULATED
from irwatch.sources.address import is_live, is_url, retry_seconds
from irwatch.v1 import types_pb2 as types
from irwatch.v1.streams_pb2 import Lease
from orchestrator.supervisor.cluster import Cluster
from orchestrator.supervisor.crashes import CrashIsolation
from orchestrator.supervisor.nodes import Node, Worker
from orchestrator.supervisor.placement import Balance, demand_of
from workers.ledger.commit import Outcome
from workers.ledger.ledger import WATCHING, Ledger
from workers.ledger.record import CRASHING, NO_FRAMES, NO_WORKERS, QUEUED, CameraRecord
from workers.stages.table import DECODE, STAGES
from workers.transport.streams import Outgoing, message_for

RETRY_SECONDS = 10
SILENT_SECONDS = 5
BALANCE_SECONDS = 2
MOVES_AT_ONCE = 8
# Moving a pushed or a live camera's decoder breaks its connection, so it stays for this long.
SETTLE_SECONDS = 60
# An open source waits this long for its node's workers, before it moves to a node that is ready.
HOLD_SECONDS = 5
# A GPU worker counts as this many on a CPU: an estimate.
GPU_WORKER = 10
# Recordings that run at once, for each node. More would be no quicker, and starve live cameras.
MAX_RECORDINGS = 16


@dataclass
class Placement:
    lease: Lease
    node: Node
    workers: dict[str, Worker]
    demand: float
    granted: float
    next_index: int
    advanced: float  # When next_index last changed.
    ending: float  # When its source was last seen not to have ended.
    released: float = 0


class Leases:
    def __init__(self, ledger: Ledger, cluster: Cluster) -> None:
        self.placements: dict[str, Placement] = {}
        self._held: dict[str, Placement] = {}  # Ended leases whose sources are still open.
        self._ledger, self._cluster = ledger, cluster
        self._crashes = CrashIsolation()
        self._failures: dict[str, int] = {}  # Each source's, in a row.
        self._outgoing: dict[Node, Outgoing] = defaultdict(list)
        self._balance_due = 0.0
        self._classifier = ""

    def reconcile(self, records: list[CameraRecord]) -> None:
        now = time.monotonic()
        by_key = {record.key: record for record in records}
        self._classifier = self._ledger.classifier()
        self._failures = {key: count for key, count in self._failures.items() if key in by_key}
        try:
            for key, placement in list(self.placements.items()):
                if not self._still_stands(placement, by_key.get(key), now):
                    self._release(key, now)
            for key, placement in list(self._held.items()):
                if not _can_go_on(placement, by_key.get(key)):
                    self._close_source(key)
            ages = {key: now - placement.granted for key, placement in self.placements.items()}
            self._crashes.update({record.key: record.next_index for record in records}, ages)
            if now > self._balance_due:
                self._rebalance(by_key, now)
                self._balance_due = now + BALANCE_SECONDS
            self._place([record for record in records if record.key not in self.placements], now)
        finally:
            outgoing, self._outgoing = self._outgoing, defaultdict(list)
            for node in self._cluster.nodes:
                node.send(outgoing[node])

    def _still_stands(self, placement: Placement, record: CameraRecord | None, now: float) -> bool:
        lease, node, workers = placement.lease, placement.node, placement.workers
        if record is None or record.epoch != lease.epoch or not _should_run(record):
            return False
        if any(worker in node.crashed for worker in workers.values()):
            self._crashes.crashed(record.key, record.next_index, now - placement.granted, now)
        if not all(worker in node.pools[stage] for stage, worker in workers.items()):
            return False
        if lease.classifier != self._classifier and _can_go_on(placement, record):
            return False
        if record.next_index != placement.next_index:
            placement.next_index, placement.advanced = record.next_index, now
        quiet = now - placement.advanced
        if record.state in WATCHING and quiet > max(SILENT_SECONDS, 3 / record.spec.frame_rate):
            down = Outcome(lease, types.CAMERA_STATE_DOWN, NO_FRAMES)
            self._ledger.commit([down])
        failures = self._failures.get(record.key, 0) * (record.next_index == lease.next_index)
        is_camera = is_live(record.spec.source)
        pause = retry_seconds(failures, record.reason) if is_camera else RETRY_SECONDS
        if not record.ended:
            placement.ending = now
        failed = record.ended and record.spec.source and now > placement.ending + pause
        self._failures[record.key] = failures + bool(failed)
        return not failed and not _is_stuck(placement)

    def _release(self, key: str, now: float) -> None:
        """Ends the lease, but for its source."""
        placement = self._held[key] = self.placements.pop(key)
        placement.released = now
        for stage in STAGES.keys() - {DECODE}:
            self._close(placement, stage)

    def _close_source(self, key: str) -> None:
        if key in self._held:
            self._close(self._held.pop(key), DECODE)

    def _close(self, placement: Placement, stage: str) -> None:
        worker, node = placement.workers[stage], placement.node
        if worker in node.pools[stage]:
            self._outgoing[node].append((worker.inbox, message_for(placement.lease, close=True)))

    def _rebalance(self, records: dict[str, CameraRecord], now: float) -> None:
        def may_reopen(key: str, _: object) -> bool:
            placement = self.placements[key]
            source = placement.lease.spec.source
            is_recording = bool(source) and not is_live(source)
            return is_recording or now > placement.granted + SETTLE_SECONDS

        def may_change_node(key: str, node: Node) -> bool:
            return may_reopen(key, node) and _can_read(node, records[key].spec.source)

        def may_keep_source(key: str, _: object) -> bool:
            return _can_go_on(self.placements[key], records[key])

        moves, reopens = self._node_balance().moves(may_change_node, MOVES_AT_ONCE), True
        for node, stage in itertools.product(self._cluster.nodes, STAGES):
            if not moves:
                reopens = stage == DECODE
                may_move = may_reopen if reopens else may_keep_source
                moves = self._pool_balance(node, stage).moves(may_move, MOVES_AT_ONCE)
        for key in moves:
            self._release(key, now)
            if reopens:
                self._close_source(key)

    def _place(self, unplaced: list[CameraRecord], now: float) -> None:
        self._cluster.needs_every_node = False
        down = types.CAMERA_STATE_DOWN
        ready = [node for node in self._cluster.nodes if node.ready]
        room = MAX_RECORDINGS * len(ready) - sum(
            each.lease.spec.can_wait and each.ending == now for each in self.placements.values()
        )
        for record in unplaced:
            if not _should_run(record):
                if record.state not in (types.CAMERA_STATE_FINISHED, down):
                    self._report(record, down, "no client is pushing")
                continue
            if record.spec.can_wait and ready and room <= 0 and record.key not in self._held:
                self._report(record, types.CAMERA_STATE_STARTING, QUEUED)
                continue
            nodes = [node for node in ready if _can_read(node, record.spec.source)]
            held = self._held.get(record.key)
            if held and not held.node.ready and nodes and now > held.released + HOLD_SECONDS:
                self._close_source(record.key)
                held = None
            if not ready or (held and not held.node.ready):
                self._report(record, types.CAMERA_STATE_STARTING, NO_WORKERS)
            elif not nodes:
                self._cluster.needs_every_node = True
                self._report(record, down, f"no node sees {record.spec.source}")
            elif self._crashes.must_wait(record.key, set(self.placements), now):
                self._report(record, down, CRASHING)
            else:
                room -= record.spec.can_wait
                demand = demand_of(record.spec)
                node = held.node if held else self._node_balance().best_host(demand, nodes)
                self._grant(record, node, now)

    def _grant(self, record: CameraRecord, node: Node, now: float) -> None:
        held = self._held.get(record.key)
        lease = self._ledger.fence(record, held.lease.source_epoch if held else None)
        if lease is None or node.agent is None:
            return
        demand = demand_of(lease.spec)
        workers = {
            stage: self._pool_balance(node, stage).best_host(demand, node.ready_workers(stage))
            for stage in STAGES
        }
        if held:
            workers[DECODE] = held.workers[DECODE]
        lease.inboxes.update({stage: worker.inbox for stage, worker in workers.items()})
        lease.frames_url = node.agent.health.shared_url
        lease.detector_subtracts_bias = any(w.actor.health.subtracts_bias for w in workers.values())
        lease.classifier = self._classifier
        lease.careful_until = self._crashes.careful_until(record.key)
        lease.skip_until = self._crashes.skip_until(record.key)
        if lease.session:
            self._ledger.announce(lease)
        self.placements[record.key] = Placement(
            lease, node, workers, demand, now, lease.next_index, now, now
        )
        # The decoder hears last, so that no frame reaches a stage before its lease.
        self._outgoing[node] += [
            (workers[stage].inbox, message_for(lease, open=lease)) for stage in reversed(STAGES)
        ]
        self._close_source(record.key)  # Only the former lease: its reader has this one by then.

    def _report(
        self, record: CameraRecord, state: types.CameraState.ValueType, reason: str
    ) -> None:
        """Says why a camera has no lease. Its former workers can then no longer call it live."""
        held = self._held.get(record.key)
        source_epoch = held.lease.source_epoch if held else 0
        if (record.state, record.reason, record.source_epoch) != (state, reason, source_epoch) and (
            lease := self._ledger.fence(record, source_epoch)
        ):
            self._ledger.commit([Outcome(lease, state, reason)])

    def _node_balance(self) -> Balance[Node]:
        balance = Balance({node: _capacity(node) for node in self._cluster.nodes if node.ready})
        for key, placement in self.placements.items():
            balance.add(key, placement.demand, placement.node)
        return balance

    def _pool_balance(self, node: Node, stage: str) -> Balance[Worker]:
        balance = Balance(
            {each: GPU_WORKER if each.on_gpu else 1 for each in node.ready_workers(stage)}
        )
        for key, placement in self.placements.items():
            if placement.node is node:
                balance.add(key, placement.demand, placement.workers[stage])
        return balance


def _capacity(node: Node) -> float:
    """With detection on a GPU, which is half of the work, the cores carry twice the cameras."""
    return node.cpus * (2 if any(worker.on_gpu for worker in node.pools["detect"]) else 1)


def _should_run(record: CameraRecord) -> bool:
    return record.state != types.CAMERA_STATE_FINISHED and bool(
        record.spec.source or record.session
    )


def _is_stuck(placement: Placement) -> bool:
    lease = placement.lease
    return (lease.key, lease.epoch) in placement.workers[DECODE].actor.health.stuck


def _can_go_on(placement: Placement, record: CameraRecord | None) -> bool:
    """Whether the lease's source is open and sound, so that the next lease can take it over."""
    return (
        record is not None
        and _should_run(record)
        and not record.ended
        and record.source_epoch == placement.lease.source_epoch
        and record.epoch >= placement.lease.epoch  # Or Redis has lost its last writes.
        and placement.workers[DECODE] in placement.node.pools[DECODE]
        and not _is_stuck(placement)
    )


def _can_read(node: Node, source: str) -> bool:
    return not source or source.startswith(SIMULATED) or is_url(source) or node.sees(source)
