"""Resizes the pools as the backlog asks, and asks Ray's autoscaler for nodes."""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Mapping

from ray.autoscaler.sdk import request_resources

from orchestrator.settings.service import Bounds, Settings
from orchestrator.supervisor.cluster import Cluster
from orchestrator.supervisor.nodes import Node
from orchestrator.supervisor.scaling import Scaler, share_out
from workers.stages.table import STAGES

log = logging.getLogger(__name__)

POOL_GROW_SECONDS, POOL_SHRINK_SECONDS = 3, 120
NODE_GROW_SECONDS, NODE_SHRINK_SECONDS = 30, 600
# A worker that uses this much of a core can do no more.
BUSY_LOAD = 0.8
# A node's workers use this share of its cores when it is full; Redis and Ray take the rest.
FULL_NODE = 0.7
BACKLOG = 4


class Pools:
    def __init__(self, settings: Settings, cluster: Cluster) -> None:
        self._settings, self._cluster = settings, cluster
        self._sizes: dict[Node, dict[str, int]] = {}
        self._scalers: dict[Node, dict[str, Scaler]] = {}
        self._node_scaler = Scaler(NODE_GROW_SECONDS, NODE_SHRINK_SECONDS)
        self._requested_cpus = 0
        self._wants_node = False

    def adjust(self, fixed: Mapping[str, int], cameras: int) -> None:
        """`fixed` holds the sizes that `irwatch scale` has set."""
        self._adjust_nodes(cameras)
        nodes = [node for node in self._cluster.nodes if not node.parked]
        self._sizes = {node: self._sizes.get(node, {}) for node in nodes}
        self._scalers = {
            node: self._scalers.get(node) or defaultdict(_pool_scaler) for node in nodes
        }
        for stage in STAGES:
            if stage in fixed:
                sizes = share_out(fixed[stage], [node.cpus for node in nodes])
            else:
                sizes = [self._automatic_size(node, stage) for node in nodes]
            for node, size in zip(nodes, sizes, strict=True):
                self._sizes[node][stage] = size
                self._cluster.resize(node, stage, size)

    def _automatic_size(self, node: Node, stage: str) -> int:
        cores = math.ceil(node.cpus)
        # Detection is half of the work, so even a small machine starts with two workers for it.
        default = Bounds(min=min(2, cores) if stage == "detect" else 1, max=cores)
        if stage == "detect" and (places := self._cluster.gpu_places(node)):
            default = Bounds(min=places, max=max(places, cores))
        bounds = self._settings.pools.get(stage, default)
        size, pool = self._sizes[node].get(stage, 0), node.pools[stage]
        if pool and all(worker.actor.ready for worker in pool):
            load = sum(worker.actor.health.load for worker in pool)
            # A decoder's backlog waits in its sources, where it cannot be counted.
            queueing = stage == "decode" or any(worker.backlog >= BACKLOG for worker in pool)
            behind = (
                queueing
                and load >= BUSY_LOAD * len(pool)
                and _load_of(node) < FULL_NODE * node.cpus
            )
            size += self._scalers[node][stage].step(time.monotonic(), len(pool), load, behind)
        return min(max(size, bounds.min), bounds.max)

    def _adjust_nodes(self, cameras: int) -> None:
        """A parked node runs no actors, so that an autoscaler may take it away."""
        bounds = self._settings.nodes
        active = [node for node in self._cluster.nodes if not node.parked]
        parked = [node for node in self._cluster.nodes if node.parked]
        ready = [node for node in active if node.ready]
        loads = [_load_of(node) / node.cpus for node in ready]
        full = (
            bool(ready)
            and cameras > len(ready)
            and all(map(_is_full, ready))
            and len(ready) == len(active)
        )
        change = self._node_scaler.step(time.monotonic(), len(ready), sum(loads), full)
        self._wants_node = len(active) < bounds.min or (
            (change > 0 or (self._wants_node and full)) and len(active) < bounds.max
        )
        if parked and (self._wants_node or not ready or self._cluster.needs_every_node):
            parked[0].parked = self._wants_node = False
        elif change < 0 and len(ready) > bounds.min and not self._cluster.needs_every_node:
            log.info("parking the node %s, which is not needed", ready[-1].name)
            ready[-1].parked = True
        # The autoscaler counts resources, not load: one CPU more than there is brings a node.
        have = [node.cpus for node in self._cluster.nodes if not node.parked]
        cpus = int(sum(have)) + self._wants_node
        if cpus != self._requested_cpus:
            request_resources(num_cpus=cpus)
            self._requested_cpus = cpus


def _pool_scaler() -> Scaler:
    return Scaler(POOL_GROW_SECONDS, POOL_SHRINK_SECONDS)


def _load_of(node: Node) -> float:
    return sum(worker.actor.health.load for worker in node.workers)


def _is_full(node: Node) -> bool:
    """Frames are queueing, which growing its pools has not cured."""
    return any(worker.backlog >= BACKLOG for worker in node.workers)
