"""Runs `irwatch` as its users do."""

import contextlib
import subprocess
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import psutil

from irwatch.client import Client
from irwatch.errors import IrwatchError
from irwatch.v1.types_pb2 import Camera, FrameResult, Worker
from orchestrator.settings.credentials import make_credentials
from tests.support.tools import IRWATCH, wait_for
from workers.children import free_port, spawn, stop


class Command:
    """A long-running `irwatch` command. `prefix` can put it on one core or in a namespace."""

    def __init__(self, log: Path, *arguments: object, prefix: Sequence[str] = ()) -> None:
        self.log = log
        self._command = [*prefix, IRWATCH, *map(str, arguments)]
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        stop(self.process)

    def start(self) -> None:
        with self.log.open("a") as log:
            self.process = spawn(self._command, stdout=log, stderr=subprocess.STDOUT)

    def family(self) -> list[psutil.Process]:
        root = psutil.Process(self.process.pid)
        return [root, *root.children(recursive=True)]

    def member(self, word: str) -> psutil.Process:
        """The one of its processes that has `word` in its command line or its log's name."""
        for process in self.family():
            with contextlib.suppress(psutil.Error):
                if word in " ".join(
                    [*process.cmdline(), *(file.path for file in process.open_files())]
                ):
                    return process
        raise LookupError(word)

    def megabytes(self, measure: str = "pss") -> float:
        total = 0
        for process in self.family():
            with contextlib.suppress(psutil.Error):
                total += getattr(process.memory_full_info(), measure)
        return total / 1e6


class Service(Command):
    """`irwatch serve` with its data in `folder`, which is also its media folder."""

    def __init__(
        self,
        folder: Path,
        *options: object,
        prefix: Sequence[str] = (),
        credentials: Path | None = None,
    ) -> None:
        self.folder, self.port = folder, free_port("127.0.0.1")
        self.address = f"127.0.0.1:{self.port}"
        self.client = Client(self.address)
        if credentials:
            options += ("--credentials", credentials)
            self.client = Client(
                self.address, (credentials / "admin.token").read_text(), credentials / "ca.pem"
            )
        places = ("--data-dir", folder / "data", "--media-dir", folder, "--port", self.port)
        super().__init__(folder / "serve.log", "serve", *places, *options, prefix=prefix)

    def __enter__(self) -> Self:
        try:
            self.await_ready()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.client.close()
        super().__exit__()

    def await_ready(self) -> None:
        wait_for(lambda: self.process.poll() is not None or self.client.status())
        if self.process.poll() is not None:
            raise RuntimeError(self.log.read_text())

    def camera(self, camera_id: str) -> Camera:
        return next(each for each in self.client.cameras() if each.camera_id == camera_id)

    def worker(self, stage: str, camera_id: str) -> Worker:
        def find() -> Worker | None:
            workers = self.client.status().workers
            return next(
                (each for each in workers if each.stage == stage and camera_id in each.cameras),
                None,
            )

        return wait_for(find)

    def remove_cameras(self) -> None:
        for camera in self.client.cameras():
            self.client.remove_camera(camera.camera_id)

    def cpu_seconds(self) -> dict[str, float]:
        """By stage, with Redis and all the rest apart."""
        stages = {worker.pid: worker.stage for worker in self.client.status().workers}
        used: dict[str, float] = defaultdict(float)
        for process in self.family():
            with contextlib.suppress(psutil.Error):
                part = stages.get(process.pid) or (
                    "redis" if "redis" in process.name() else "other"
                )
                used[part] += sum(process.cpu_times()[:2])
        return used

    def frames_done(self) -> int:
        return sum(camera.frames_done for camera in self.client.cameras())

    def frame_rate(self, seconds: float) -> float:
        before, start = self.frames_done(), time.monotonic()
        time.sleep(seconds)
        return (self.frames_done() - before) / (time.monotonic() - start)


class Recorder:
    """Subscribes to every frame, until its client is closed."""

    def __init__(self, client: Client) -> None:
        self.results: list[FrameResult] = []
        self.arrivals_ns: list[int] = []
        self.gaps = 0
        responses = client.subscribe(include_empty=True)
        next(responses)

        def record() -> None:
            with contextlib.suppress(IrwatchError, ValueError):  # The channel was closed.
                for response in responses:
                    self.gaps += response.HasField("gap")
                    if response.HasField("result"):
                        self.arrivals_ns.append(time.time_ns())
                        self.results.append(response.result)

        threading.Thread(target=record, daemon=True).start()

    def of(self, camera_id: str) -> list[FrameResult]:
        return [result for result in self.results if result.camera_id == camera_id]


class LocalCluster(contextlib.ExitStack):
    """A head and its nodes on this machine, with one core declared for each."""

    def __init__(
        self,
        folder: Path,
        *options: object,
        head_ip: str = "127.0.0.1",
        hosts: Sequence[str] = (),
        prefix: Sequence[str] = (),
        head_cpus: int = 1,
    ) -> None:
        super().__init__()
        self._folder, self._options = folder, options
        self.credentials = folder / "credentials"
        make_credentials(self.credentials, [head_ip, *hosts])
        ray_port = free_port(head_ip)
        self.ray_address = f"{head_ip}:{ray_port}"
        self.config = folder / "head.yaml"
        self.config.write_text(f"ray_port: {ray_port}\nredis_port: {free_port(head_ip)}\n")
        arguments = (
            "--config",
            self.config,
            "--cluster-ip",
            head_ip,
            "--cpus",
            head_cpus,
            *options,
        )
        self.head = self.enter_context(
            Service(folder, *arguments, prefix=prefix, credentials=self.credentials)
        )

    def add_node(self, ip: str = "127.0.0.1", prefix: Sequence[str] = ()) -> Command:
        arguments = (
            "--cluster-ip",
            ip,
            "--credentials",
            self.credentials,
            "--cpus",
            1,
            *self._options,
        )
        return self.enter_context(
            Command(self._folder / "nodes.log", "node", self.ray_address, *arguments, prefix=prefix)
        )

    def await_nodes(self, count: int) -> None:
        wait_for(
            lambda: sum(node.state == "ready" for node in self.head.client.status().nodes) == count
        )


def freeze_family(command: Command) -> list[psutil.Process]:
    """As a pulled plug would: its connections just fall silent."""
    family = command.family()
    for process in family:
        with contextlib.suppress(psutil.Error):
            process.suspend()
    return family


def kill_family(command: Command) -> None:
    for process in freeze_family(command):
        with contextlib.suppress(psutil.Error):
            process.kill()
    command.process.wait()
