"""The Ray actors. Frames never pass through them: the supervisor only asks how they are."""

import gc
import logging
import logging.handlers
import os
import secrets
import socket
import subprocess
import tempfile
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import ray
import redis
import threadpoolctl

from irwatch.errors import IrwatchError
from irwatch.util.logs import start_logging
from irwatch.util.offline import disable_proxies
from workers.children import allow_many_files, free_port, redis_command, socket_url, spawn
from workers.stages.loop import Stage, StageLoop, WorkerConfig
from workers.stages.table import DECODE
from workers.stages.timing import CameraRate, Histograms
from workers.transport.connection import TlsFiles, connect, tcp_settings, tcp_url

log = logging.getLogger(__name__)

# A loop that has not turned for this long is taken for hung.
HUNG_SECONDS = 60
REDIS_START_SECONDS = 10
MAX_LOG_RECORDS = 200  # Between two reports.


@dataclass(frozen=True)
class Health:
    ready: bool = False
    failure: str = ""
    pid: int = 0
    device: str = ""
    subtracts_bias: bool = False
    load: float = 0  # Cores used since the last report.
    stuck: list[tuple[str, int]] = field(default_factory=list)
    # Since the last report.
    logs: list[logging.LogRecord] = field(default_factory=list)
    latencies: Histograms | None = None
    rates: dict[str, CameraRate] = field(default_factory=dict)  # By camera ID.
    # A node's frame Redis, for the node's own workers and for everyone else.
    local_url: str = ""
    shared_url: str = ""


class _Logs(logging.handlers.QueueHandler):
    """Records wait here for the supervisor, which writes every node's in one log."""

    def __init__(self) -> None:
        logging.Handler.__init__(self)
        self._records: deque[logging.LogRecord] = deque(maxlen=MAX_LOG_RECORDS)

    def enqueue(self, record: logging.LogRecord) -> None:
        self._records.append(record)

    def take(self) -> list[logging.LogRecord]:
        return [self._records.popleft() for _ in range(len(self._records))]


class StageActor:
    def __init__(self, config: WorkerConfig) -> None:
        self._loop: StageLoop[Any] | None = None
        self._failure = ""
        self._logs = _Logs()
        start_logging(self._logs)
        disable_proxies()
        allow_many_files()
        self._last = (time.monotonic(), time.process_time())
        # In a thread, so that the actor goes on answering.
        threading.Thread(target=self._run, args=(config,), daemon=True).start()

    def _run(self, config: WorkerConfig) -> None:
        # A stage that is woken then waits for the running one's turn to end, rather than taking its
        # core and its cache in mid-frame. Threads that start from this one inherit it.
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        try:
            stage = _new_stage(config)
            _use_one_thread()
            self._loop = StageLoop(stage, config)
            gc.freeze()  # What is loaded by now stays, so collections need not walk it.
            self._loop.run()
        except (IrwatchError, redis.RedisError) as error:
            self._failure = str(error)[-300:]
        except Exception as error:
            log.exception("the %s worker failed", config.stage)
            self._failure = repr(error)

    def health(self) -> Health:
        loop, (then, used) = self._loop, self._last
        now, using = self._last = (time.monotonic(), time.process_time())
        if loop is None or self._failure:
            return Health(failure=self._failure, logs=self._logs.take())
        latencies, rates = loop.stage.latencies.read() if loop.stage.latencies else (None, {})
        return Health(
            ready=True,
            failure="its loop hangs" if now - loop.last_turn > HUNG_SECONDS else "",
            pid=os.getpid(),
            device=loop.stage.device,
            subtracts_bias=loop.stage.subtracts_bias,
            load=(using - used) / max(now - then, 0.01),
            stuck=loop.stuck_leases(),
            logs=self._logs.take(),
            latencies=latencies,
            rates=rates,
        )


def _use_one_thread() -> None:
    """On a Ray that irwatch has not started, the environment does not say so."""
    import cv2

    cv2.setNumThreads(1)
    threadpoolctl.threadpool_limits(1)


def _new_stage(config: WorkerConfig) -> Stage[Any]:
    # Imported here, so that each worker loads only its own libraries.
    if config.stage == DECODE:
        from workers.stages.decode import DecodeStage

        return DecodeStage(config)
    from workers.stages.adapter import StepAdapter

    return StepAdapter(config)


class NodeActor:
    """Runs its node's frame Redis, which dies with it."""

    def __init__(self, durable_url: str, frames_url: str, tls: TlsFiles | None) -> None:
        self._redis: subprocess.Popen[bytes] | None = None
        try:
            connect(durable_url).ping()
            local_url, shared_url = frames_url, frames_url
            if not frames_url:
                networked = not durable_url.startswith("unix:")
                local_url, shared_url = self._start_redis(networked, tls)
            _await_redis(local_url)
            self._health = Health(ready=True, local_url=local_url, shared_url=shared_url)
        except (IrwatchError, redis.RedisError, OSError) as error:
            self._health = Health(failure=f"Redis is out of its reach: {error}")

    def _start_redis(self, networked: bool, tls: TlsFiles | None) -> tuple[str, str]:
        folder = Path(
            tempfile.mkdtemp(prefix="frames-", dir=ray.get_runtime_context().get_temp_dir())
        )
        password = secrets.token_hex(32)
        local_url = shared_url = socket_url(folder, "frames", password)
        settings: dict[str, object] = {"requirepass": password}
        if networked:
            address = socket.gethostbyname(ray.util.get_node_ip_address())
            port = free_port(address)
            settings |= tcp_settings(address, port, tls)
            shared_url = tcp_url(address, port, password, tls)
        self._redis = spawn(redis_command(folder, "frames", settings))
        return local_url, shared_url

    def health(self) -> Health:
        if self._redis and self._redis.poll() is not None:
            return Health(failure="its frame Redis has stopped")
        return self._health

    def sees(self, path: str) -> bool:
        return Path(path).exists()


def _await_redis(url: str) -> None:
    deadline = time.monotonic() + REDIS_START_SECONDS
    while True:
        try:
            connect(url).ping()
            return
        except redis.ConnectionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.02)
