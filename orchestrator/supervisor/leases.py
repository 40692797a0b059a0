"""Gives each camera that should run a lease on one worker of each stage of one node.

Every change, whether a fault, a move or a retry, is the same step: end the lease and grant a new
one, which goes on from the camera's last commit.
"""

import time
from collections import defaultdict
from dataclasses import dataclass

import redis

from irwatch.sources import SIMULATED
from irwatch.sources.address import is_live, is_url, retry_seconds
from irwatch.v1 import types_pb2 as types
from irwatch.v1.streams_pb2 import Lease
from orchestrator.supervisor.cluster import Cluster, Node, Worker
from orchestrator.supervisor.placement import Balance, demand_of
from orchestrator.supervisor.suspects import Suspects
from workers.commit import Outcome
from workers.ledger import WATCHING, CameraRecord, Ledger
from workers.transport import STAGES, Outgoing, letter_for, posting

RETRY_SECONDS = 10
SILENT_SECONDS = 5
BALANCE_SECONDS = 2
MOVES_AT_ONCE = 8
# Moving a pushed or a live camera breaks its connection, so it is left alone for this long.
SETTLE_SECONDS = 60
# A GPU worker counts as this many on a CPU: an estimate.
GPU_WORKER = 10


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


class Leases:
    def __init__(self, ledger: Ledger, cluster: Cluster) -> None:
        self.placements: dict[str, Placement] = {}
        self._ledger, self._cluster = ledger, cluster
        self._suspects = Suspects()
        self._failures: dict[str, int] = {}  # Each source's, in a row.
        self._post: dict[Node, Outgoing] = defaultdict(list)
        self._balance_due = 0.0

    def reconcile(self, records: list[CameraRecord]) -> None:
        now = time.monotonic()
        by_key = {record.key: record for record in records}
        self._failures = {key: count for key, count in self._failures.items() if key in by_key}
        try:
            for key, placement in list(self.placements.items()):
                if not self._still_stands(placement, by_key.get(key), now):
                    self._release(key)
            ages = {key: now - placement.granted for key, placement in self.placements.items()}
            self._suspects.update({record.key: record.next_index for record in records}, ages)
            if now > self._balance_due:
                self._rebalance(now)
                self._balance_due = now + BALANCE_SECONDS
            self._place([record for record in records if record.key not in self.placements], now)
        finally:
            self._send()

    def _still_stands(self, placement: Placement, record: CameraRecord | None, now: float) -> bool:
        lease, node, workers = placement.lease, placement.node, placement.workers
        if record is None or record.epoch != lease.epoch or not _should_run(record):
            return False
        if any(worker in node.crashed for worker in workers.values()):
            self._suspects.crashed(record.key, record.next_index, now - placement.granted, now)
        if not all(worker in node.pools[stage] for stage, worker in workers.items()):
            return False
        if record.next_index != placement.next_index:
            placement.next_index, placement.advanced = record.next_index, now
        quiet = now - placement.advanced
        if record.state in WATCHING and quiet > max(SILENT_SECONDS, 3 / record.spec.frame_rate):
            self._report(record, types.CAMERA_STATE_DOWN, "no frames are coming through")
        failures = self._failures.get(record.key, 0) * (record.next_index == lease.next_index)
        pause = retry_seconds(failures) if is_live(record.spec.source) else RETRY_SECONDS
        if not record.ended:
            placement.ending = now
        failed = record.ended and record.spec.source and now > placement.ending + pause
        self._failures[record.key] = failures + bool(failed)
        return not failed and (lease.key, lease.epoch) not in workers["decode"].actor.health.stuck

    def _release(self, key: str) -> None:
        placement = self.placements.pop(key)
        for stage, worker in placement.workers.items():
            if worker in placement.node.pools[stage]:
                self._post[placement.node].append(
                    (worker.inbox, letter_for(placement.lease, close=True))
                )

    def _rebalance(self, now: float) -> None:
        def may_move(key: str, _: object) -> bool:
            placement = self.placements[key]
            source = placement.lease.spec.source
            return (
                bool(source) and not is_live(source)
            ) or now > placement.granted + SETTLE_SECONDS

        moves = self._node_balance().moves(
            lambda key, node: (
                may_move(key, node) and _can_read(node, self.placements[key].lease.spec.source)
            ),
            MOVES_AT_ONCE,
        )
        for node in self._cluster.nodes:
            for stage in STAGES:
                moves = moves or self._pool_balance(node, stage).moves(may_move, MOVES_AT_ONCE)
        for key in moves:
            self._release(key)

    def _place(self, unplaced: list[CameraRecord], now: float) -> None:
        self._cluster.needs_every_node = False
        for record in unplaced:
            if not _should_run(record):
                if record.state not in (types.CAMERA_STATE_FINISHED, types.CAMERA_STATE_DOWN):
                    self._report(
                        record, types.CAMERA_STATE_DOWN, "no client is pushing", fence=True
                    )
                continue
            ready = [node for node in self._cluster.nodes if node.ready]
            nodes = [node for node in ready if _can_read(node, record.spec.source)]
            if not ready:
                self._report(record, types.CAMERA_STATE_STARTING, "waiting for workers", fence=True)
            elif not nodes:
                self._cluster.needs_every_node = True
                self._report(
                    record,
                    types.CAMERA_STATE_DOWN,
                    f"no node sees {record.spec.source}",
                    fence=True,
                )
            elif self._suspects.must_wait(record.key, set(self.placements), now):
                self._report(
                    record, types.CAMERA_STATE_DOWN, "its workers keep crashing", fence=True
                )
            else:
                self._grant(
                    record, self._node_balance().best_host(demand_of(record.spec), nodes), now
                )

    def _grant(self, record: CameraRecord, node: Node, now: float) -> None:
        lease = self._ledger.fence(record)
        if lease is None or node.agent is None:
            return
        demand = demand_of(lease.spec)
        workers = {
            stage: self._pool_balance(node, stage).best_host(demand, node.ready_workers(stage))
            for stage in STAGES
        }
        lease.inboxes.update({stage: worker.inbox for stage, worker in workers.items()})
        lease.frames_url = node.agent.health.shared_url
        lease.detector_subtracts_bias = workers["detect"].actor.health.subtracts_bias
        lease.careful_until = self._suspects.careful_until(record.key)
        lease.skip_until = self._suspects.skip_until(record.key)
        if lease.session:
            self._ledger.announce(lease)
        self.placements[record.key] = Placement(
            lease, node, workers, demand, now, lease.next_index, now, now
        )
        # The decoder hears last, so that no frame reaches a stage before its lease.
        self._post[node] += [
            (workers[stage].inbox, letter_for(lease, open=lease)) for stage in reversed(STAGES)
        ]

    def _report(
        self,
        record: CameraRecord,
        state: types.CameraState.ValueType,
        reason: str,
        fence: bool = False,
    ) -> None:
        """With `fence`, the former workers can no longer commit and call the camera live."""
        if (record.state, record.reason) != (state, reason):
            lease = self._ledger.fence(record) if fence else record.as_lease()
            if lease:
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

    def _send(self) -> None:
        """Posts each node's letters, and reads its workers' backlogs in the same round trip."""
        letters, self._post = self._post, defaultdict(list)
        for node in self._cluster.nodes:
            if node.agent and node.frames:
                pipeline = node.frames.pipeline().time()
                for worker in node.workers:
                    pipeline.xlen(worker.inbox).xrange(worker.inbox, count=1)
                for command in posting(letters[node]):
                    pipeline.execute_command(*command)
                try:
                    (seconds, microseconds), *replies = pipeline.execute()
                    now = seconds + microseconds / 1e6
                    for worker, length, oldest in zip(
                        node.workers, replies[::2], replies[1::2], strict=False
                    ):
                        # An entry's ID starts with its time in milliseconds.
                        sent = int(oldest[0][0].partition(b"-")[0]) / 1000 if oldest else now
                        worker.backlog, worker.queue_seconds = length, max(0, now - sent)
                except redis.RedisError as error:
                    node.agent.fail(f"its frame Redis cannot be used: {str(error)[-200:]}")


def _capacity(node: Node) -> float:
    """With detection on a GPU, which is half of the work, the cores carry twice the cameras."""
    return node.cpus * (2 if any(worker.on_gpu for worker in node.pools["detect"]) else 1)


def _should_run(record: CameraRecord) -> bool:
    return record.state != types.CAMERA_STATE_FINISHED and bool(
        record.spec.source or record.session
    )


def _can_read(node: Node, source: str) -> bool:
    return not source or source.startswith(SIMULATED) or is_url(source) or node.sees(source)
