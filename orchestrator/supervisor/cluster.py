"""The cluster's nodes and their actors, as the supervisor last saw them."""

import logging
import secrets
import time
from dataclasses import dataclass, field
from typing import Any, cast

import ray
from ray.exceptions import RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from irwatch.defaults import Device
from orchestrator.settings import Settings
from workers.actors import Health, NodeActor, StageActor
from workers.connection import connect
from workers.loop import WorkerConfig
from workers.timing import Histograms
from workers.transport import STAGES

log = logging.getLogger(__name__)

# An actor that is silent for this long loses its cameras. Ray takes three times as long to
# notice a dead node, and never notices a paused process.
LEASE_SECONDS = 5
START_SECONDS = 90
POLL_SECONDS = 1
# How long to wait before trying again what failed to start.
BACK_OFF_SECONDS = 3
FRAME_REDIS_TIMEOUT = 2
SEEN_SECONDS = 10
# NVDEC is a unit of its own, so a decoder reserves only enough for Ray to show it a GPU.
DECODE_GPU_SHARE = 0.001


class Actor:
    """A Ray actor that is asked for its health, without ever being waited for."""

    def __init__(self, kind: type, node_id: str, *arguments: object, gpus: float = 0) -> None:
        here = NodeAffinitySchedulingStrategy(node_id, soft=False)
        # No CPUs are reserved: the stages share their node's cores, and pools follow the load.
        options = {"num_cpus": 0, "num_gpus": gpus, "scheduling_strategy": here}
        self.handle = cast(Any, ray.remote(kind)).options(**options).remote(*arguments)
        self.health = Health()
        self.was_ready = False
        self._created = self._asked = time.monotonic()
        self._answer = self.handle.health.remote()

    @property
    def ready(self) -> bool:
        return self.health.ready and not self.health.failure

    def fail(self, why: str) -> None:
        self.health = Health(failure=why)

    def poll(self) -> Health | None:
        """Returns its answer, if a new one has come."""
        answer = None
        now = time.monotonic()
        if self.health.failure:
            return None
        if self._answer is not None and ray.wait([self._answer], timeout=0)[0]:
            try:
                answer = self.health = ray.get(self._answer)
                self._answer = None
                self.was_ready |= self.ready
            except RayError:
                self.fail("its process died")
                return None
        if not self.was_ready and now > self._created + START_SECONDS:
            self.fail(f"it did not start within {START_SECONDS} s")
        elif self._answer is None:
            if not self.ready or now > self._asked + POLL_SECONDS:
                self._answer, self._asked = self.handle.health.remote(), now
        elif self.was_ready and now > self._asked + LEASE_SECONDS:
            self.fail(f"it did not answer for {LEASE_SECONDS} s")
        return answer

    def kill(self) -> None:
        ray.kill(self.handle)


@dataclass(eq=False)
class Worker:
    stage: str
    inbox: str
    actor: Actor
    gpus: float
    backlog: int = 0
    queue_seconds: float = 0

    @property
    def on_gpu(self) -> bool:
        return self.actor.health.device.startswith("cuda")


@dataclass(eq=False)
class Node:
    node_id: str
    name: str
    cpus: float
    gpus: float
    parked: bool = False
    agent: Actor | None = None
    frames: Any = None  # A client of its frame Redis.
    pools: dict[str, list[Worker]] = field(default_factory=lambda: {stage: [] for stage in STAGES})
    problem: str = ""
    retry_at: float = 0
    crashed: list[Worker] = field(default_factory=list)  # Since the last refresh.
    _seen: dict[str, tuple[float, bool]] = field(default_factory=dict)

    @property
    def workers(self) -> list[Worker]:
        return [worker for pool in self.pools.values() for worker in pool]

    @property
    def ready(self) -> bool:
        return all(self.ready_workers(stage) for stage in STAGES)

    def ready_workers(self, stage: str) -> list[Worker]:
        return [worker for worker in self.pools[stage] if worker.actor.ready]

    def sees(self, path: str) -> bool:
        now = time.monotonic()
        if path not in self._seen or self._seen[path][0] < now:
            self._seen = {each: seen for each, seen in self._seen.items() if seen[0] >= now}
            try:
                answer = bool(
                    self.agent and ray.get(self.agent.handle.sees.remote(path), timeout=1)
                )
            except RayError:
                answer = False
            self._seen[path] = (now + SEEN_SECONDS, answer)
        return self._seen[path][1]

    def retire(self, worker: Worker) -> None:
        self.pools[worker.stage].remove(worker)
        worker.actor.kill()

    def shut_down(self) -> None:
        for worker in self.workers:
            self.retire(worker)
        if self.agent:
            self.agent.kill()
        self.agent = self.frames = None

    def note_failure(self, what: str, actor: Actor) -> None:
        problem = f"{what} on {self.name} failed: {actor.health.failure}"
        if problem != self.problem:
            log.warning("%s", problem, extra={"node": self.name})
        if not actor.was_ready:
            self.problem, self.retry_at = problem, time.monotonic() + BACK_OFF_SECONDS


class Cluster:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._nodes: dict[str, Node] = {}
        self._listing_due = 0.0
        self.latencies = Histograms()
        self.needs_every_node = False  # Some camera's file is on none of the nodes in use.

    @property
    def nodes(self) -> list[Node]:
        return list(self._nodes.values())

    def refresh(self) -> None:
        """Takes in new nodes and the actors' answers, and clears away what has failed."""
        if time.monotonic() > self._listing_due:
            self._list_nodes()
            self._listing_due = time.monotonic() + 1
        for node in self.nodes:
            node.crashed = []
            if node.parked:
                node.shut_down()
            else:
                self._tend_agent(node)
                self._tend_workers(node)

    def resize(self, node: Node, stage: str, size: int) -> None:
        pool = node.pools[stage]
        while len(pool) > size:
            node.retire(pool[-1])
        while len(pool) < size and node.agent and node.frames and time.monotonic() > node.retry_at:
            settings = self._settings
            gpus = self._gpu_share(node, stage)
            config = WorkerConfig(
                stage=stage,
                inbox=f"irwatch:inbox:{stage}:{secrets.token_hex(8)}",
                frames_url=node.agent.health.local_url,
                durable_url=settings.redis_url,
                model=settings.model,
                nuc=settings.nuc,
                media_dir=settings.media,
                device=Device.CPU
                if settings.device == Device.AUTO and not gpus
                else settings.device,
                nvdec=settings.nvdec,
                sweep_seconds=settings.sweep_seconds,
            )
            pool.append(
                Worker(
                    stage, config.inbox, Actor(StageActor, node.node_id, config, gpus=gpus), gpus
                )
            )

    def gpu_places(self, node: Node) -> int:
        """How many detect workers the node's GPUs take."""
        wanted = self._settings.device in (Device.AUTO, Device.CUDA)
        return int(node.gpus) * int(1 / self._settings.gpu_share) * wanted

    def _gpu_share(self, node: Node, stage: str) -> float:
        if stage == "decode" and self._settings.nvdec and node.gpus:
            return DECODE_GPU_SHARE
        taken = sum(worker.gpus > 0 for worker in node.pools[stage])
        return (
            self._settings.gpu_share if stage == "detect" and taken < self.gpu_places(node) else 0
        )

    def _list_nodes(self) -> None:
        # A node without CPUs, as a large cluster's head is, runs no cameras.
        alive = {
            each["NodeID"]: each
            for each in ray.nodes()
            if each["Alive"] and each["Resources"].get("CPU")
        }
        for node_id in self._nodes.keys() - alive.keys():
            log.warning("the node %s has left", self._nodes[node_id].name)
            self._nodes.pop(node_id).shut_down()
        for node_id, found in alive.items():
            name, resources = f"{found['NodeManagerAddress']}/{node_id[:6]}", found["Resources"]
            self._nodes.setdefault(
                node_id, Node(node_id, name, resources["CPU"], resources.get("GPU", 0))
            )

    def _tend_agent(self, node: Node) -> None:
        settings = self._settings
        if node.agent is None:
            if time.monotonic() > node.retry_at:
                node.agent = Actor(
                    NodeActor,
                    node.node_id,
                    settings.redis_url,
                    settings.frame_redis_url,
                    settings.cluster_tls_files,
                )
            return
        node.agent.poll()
        if node.agent.health.failure:
            node.note_failure("the node agent", node.agent)
            node.shut_down()
        elif node.agent.ready and node.frames is None:
            node.frames = connect(node.agent.health.shared_url, FRAME_REDIS_TIMEOUT)

    def _tend_workers(self, node: Node) -> None:
        for worker in node.workers:
            if answer := worker.actor.poll():
                for record in answer.logs:
                    vars(record).update(stage=worker.stage, node=node.name)
                    log.handle(record)
                if answer.latencies:
                    self.latencies.add(answer.latencies)
            if worker.actor.health.failure:
                node.note_failure(f"a {worker.stage} worker", worker.actor)
                node.crashed.append(worker)
                node.retire(worker)
        if (
            node.ready
            and all(worker.actor.ready for worker in node.workers)
            and time.monotonic() > node.retry_at + 1
        ):
            node.problem = ""
