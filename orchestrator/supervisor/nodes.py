"""A node and its actors, as the supervisor last saw them."""

import logging
import time
from collections import deque
from dataclasses import dataclass, field
from typing import Any, cast

import ray
import redis
from ray.exceptions import RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from workers.actors import Health
from workers.stages.table import STAGES
from workers.transport.streams import Outgoing, send_commands

log = logging.getLogger(__name__)

# An actor that is silent for this long loses its cameras. Ray takes three times as long to
# notice a dead node, and never notices a paused process.
LEASE_SECONDS = 5
START_SECONDS = 90
POLL_SECONDS = 1
# How long to wait before trying again what failed to start.
BACK_OFF_SECONDS = 3
SEEN_SECONDS = 10
# A failed actor is a problem for this long; or for longer, once this many have failed in that time.
FAILED_SECONDS, REPEATED_SECONDS, REPEATED_FAILURES = 30, 600, 3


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
    _failures: deque[tuple[float, str]] = field(default_factory=lambda: deque(maxlen=100))
    _seen: dict[str, tuple[float, bool]] = field(default_factory=dict)

    @property
    def workers(self) -> list[Worker]:
        return [worker for pool in self.pools.values() for worker in pool]

    @property
    def ready(self) -> bool:
        return all(self.ready_workers(stage) for stage in STAGES)

    @property
    def problems(self) -> list[str]:
        now = time.monotonic()
        recent = [each for each in self._failures if now < each[0] + REPEATED_SECONDS]
        if len(recent) >= REPEATED_FAILURES:
            span = f"{len(recent)} failures in {REPEATED_SECONDS // 60} minutes"
            lately = f"{recent[-1][1]} ({span})"
        else:
            lately = recent[-1][1] if recent and now < recent[-1][0] + FAILED_SECONDS else ""
        return [each for each in (self.problem, lately) if each]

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

    def send(self, messages: Outgoing) -> None:
        """Also reads its workers' backlogs, in the same round trip."""
        if not (self.agent and self.frames):
            return
        pipeline = self.frames.pipeline().time()
        for worker in self.workers:
            pipeline.xlen(worker.inbox).xrange(worker.inbox, count=1)
        for command in send_commands(messages):
            pipeline.execute_command(*command)
        try:
            (seconds, microseconds), *replies = pipeline.execute()
        except redis.RedisError as error:
            self.agent.fail(f"its frame Redis cannot be used: {str(error)[-200:]}")
            return
        now = seconds + microseconds / 1e6
        for worker, length, oldest in zip(self.workers, replies[::2], replies[1::2], strict=False):
            # An entry's ID starts with its time in milliseconds.
            sent = int(oldest[0][0].partition(b"-")[0]) / 1000 if oldest else now
            worker.backlog, worker.queue_seconds = length, max(0, now - sent)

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
        else:
            self._failures.append((time.monotonic(), problem))
