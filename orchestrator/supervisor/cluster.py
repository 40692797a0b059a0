"""Follows the cluster's nodes, and starts and clears away their actors."""

import logging
import secrets
import time

import ray

from irwatch.defaults import Device
from irwatch.pipeline.step import PipelineSettings
from orchestrator.settings.service import Settings
from orchestrator.supervisor.nodes import Actor, Node, Worker
from workers.actors import NodeActor, StageActor
from workers.stages.loop import WorkerConfig
from workers.stages.timing import Histograms
from workers.transport.connection import connect

log = logging.getLogger(__name__)

FRAME_REDIS_TIMEOUT = 2
# NVDEC is a unit of its own, so a decoder reserves only enough for Ray to show it a GPU.
DECODE_GPU_SHARE = 0.001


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
                self._poll_agent(node)
                self._poll_workers(node)

    def resize(self, node: Node, stage: str, size: int) -> None:
        pool = node.pools[stage]
        while len(pool) > size:
            node.retire(pool[-1])
        while len(pool) < size and node.agent and node.frames and time.monotonic() > node.retry_at:
            settings = self._settings
            gpus = self._gpu_share(node, stage)
            device = Device.CPU if settings.device == Device.AUTO and not gpus else settings.device
            config = WorkerConfig(
                stage=stage,
                inbox=f"irwatch:inbox:{stage}:{secrets.token_hex(8)}",
                frames_url=node.agent.health.local_url,
                durable_url=settings.redis_url,
                media_dir=settings.media,
                nvdec=settings.nvdec,
                pipeline=PipelineSettings(
                    settings.model, settings.nuc, device, 1, settings.sweep_seconds
                ),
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

    def _poll_agent(self, node: Node) -> None:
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

    def _poll_workers(self, node: Node) -> None:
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
