"""The supervisor's loop. All that it knows can be rebuilt, so it may be killed at any time."""

import contextlib
import logging
import socket
import time
from collections import defaultdict

import ray
import redis

from irwatch.errors import IrwatchError
from irwatch.v1 import types_pb2 as types
from irwatch.v1.service_pb2 import GetStatusResponse
from orchestrator.runtime.processes import until_signalled
from orchestrator.settings.service import Settings
from orchestrator.supervisor.cluster import Cluster
from orchestrator.supervisor.leases import Leases
from orchestrator.supervisor.pools import Pools
from workers.ledger.keys import NODES, POOLS, STATUS
from workers.ledger.ledger import Ledger
from workers.stages.timing import BOUNDS, SPANS

log = logging.getLogger(__name__)

TICK_SECONDS = 0.3
# While actors start, look more often.
EAGER_SECONDS = 0.05
STATUS_SECONDS = 6
RAY_START_SECONDS = 75  # It takes 4, but far longer on a machine that is overloaded.


def run_supervisor(settings: Settings) -> None:
    with until_signalled():
        _join_ray(settings)
        Supervisor(settings).run()


class Supervisor:
    def __init__(self, settings: Settings) -> None:
        self._ledger = Ledger(settings.redis_url)
        self._cluster = Cluster(settings)
        self._pools = Pools(settings, self._cluster)
        self._leases = Leases(self._ledger, self._cluster)
        self._has_started = False

    def run(self) -> None:
        while True:
            try:
                with self._ledger.redis.pubsub(ignore_subscribe_messages=True) as wakes:
                    wakes.subscribe(self._ledger.channel("wake"))
                    while True:
                        self._tick()
                        if wakes.get_message(
                            timeout=EAGER_SECONDS if self._is_starting() else TICK_SECONDS
                        ):
                            while wakes.get_message():
                                pass
            except redis.RedisError:  # The head and the track workers report it.
                time.sleep(TICK_SECONDS)

    def _tick(self) -> None:
        self._cluster.refresh()
        fixed = {
            stage.decode(): int(size) for stage, size in self._ledger.redis.hgetall(POOLS).items()
        }
        self._pools.adjust(fixed, len(self._leases.placements))
        self._leases.reconcile(self._ledger.cameras())
        nodes = self._cluster.nodes
        urls = {n.agent.health.shared_url for n in nodes if n.agent and n.agent.ready}
        self._ledger.redis.set(NODES, "\n".join(sorted(urls)))
        if not self._has_started:
            if nodes and all(node.problem for node in nodes):
                raise IrwatchError(nodes[0].problem)
            # With no node to run cameras, the service is up and waits for one.
            self._has_started = not nodes or any(
                n.ready and all(w.actor.ready for w in n.workers) for n in nodes
            )
        if self._has_started:
            self._ledger.redis.set(STATUS, self._status().SerializeToString(), ex=STATUS_SECONDS)

    def _is_starting(self) -> bool:
        nodes = [node for node in self._cluster.nodes if not node.parked and not node.problem]
        return any(
            not node.ready or not all(each.actor.ready for each in node.workers) for node in nodes
        )

    def _status(self) -> GetStatusResponse:
        cameras = defaultdict(list)
        for placement in self._leases.placements.values():
            for worker in placement.workers.values():
                cameras[worker].append(placement.lease.spec.camera_id)
        status = GetStatusResponse()
        for node in self._cluster.nodes:
            state = "parked" if node.parked else "ready" if node.ready else "starting"
            status.nodes.append(
                types.Node(name=node.name, state=state, cpus=node.cpus, gpus=node.gpus)
            )
            status.problems.extend(node.problems)
            status.workers.extend(
                types.Worker(
                    stage=worker.stage,
                    node=node.name,
                    pid=worker.actor.health.pid,
                    cameras=sorted(cameras[worker]),
                    device=worker.actor.health.device,
                    load=round(worker.actor.health.load, 2),
                    backlog=worker.backlog,
                    queue_seconds=round(worker.queue_seconds, 3),
                )
                for worker in node.workers
                if worker.actor.ready
            )
            # The front ends add the rest of each camera.
            status.cameras.extend(
                types.Camera(
                    camera_id=name, frame_rate=round(rate, 2), latency_seconds=round(latency, 4)
                )
                for worker in node.workers
                for name, (rate, latency) in worker.actor.health.rates.items()
            )
        latencies = self._cluster.latencies
        status.latencies.extend(
            types.Latency(stage=span, bounds=BOUNDS, counts=counts, total_seconds=total)
            for span, counts, total in zip(SPANS, latencies.counts, latencies.totals, strict=True)
        )
        if not any(node.ready for node in self._cluster.nodes):
            status.problems.append("no node is ready to run cameras")
        return status


def _join_ray(settings: Settings) -> None:
    """Waits for the port first: Ray's own retries are seconds apart, and very talkative."""
    host, _, port = settings.ray_address.rpartition(":")
    deadline = time.monotonic() + RAY_START_SECONDS
    while port:
        with contextlib.suppress(OSError):
            socket.create_connection((host.strip("[]"), int(port)), timeout=1).close()
            break
        if time.monotonic() > deadline:
            raise IrwatchError(f"no Ray answers at {settings.ray_address}")
        time.sleep(EAGER_SECONDS)
    try:
        ray.init(
            settings.ray_address,
            logging_level=logging.ERROR,
            log_to_driver=False,  # Workers' records come with their health.
            _node_ip_address=settings.cluster_ip or None,
        )
    except Exception as error:  # Ray raises many kinds.
        raise IrwatchError(f"cannot join the Ray at {settings.ray_address}: {error}") from None
