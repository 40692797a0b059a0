"""`irwatch serve`: the head, and the processes that it keeps beside it."""

import contextlib
import fcntl
import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil
import redis

from irwatch.errors import IrwatchError
from irwatch.models.store import find_weights, is_shipped
from irwatch.pipeline.corrections import find_nuc
from irwatch.util.files import require
from irwatch.util.logs import FORMAT_VARIABLE, start_logging
from orchestrator.alerts.notices import Notices
from orchestrator.frontend.access import check_access
from orchestrator.head.head import running_head
from orchestrator.runtime.processes import Child, ProcessMonitor, runtime_folder
from orchestrator.runtime.ray_node import ray_command, ray_environment
from orchestrator.settings.service import Settings
from orchestrator.storage import redis_files
from orchestrator.storage.damage import kept_in
from workers.children import free_port, redis_command, redis_program, socket_url
from workers.ledger.keys import STATUS
from workers.ledger.ledger import Ledger
from workers.transport.connection import tcp_settings

log = logging.getLogger(__name__)

START_SECONDS = 120
# A child with this exit status has already said what is wrong.
EXPLAINED = 1


@contextlib.contextmanager
def running_service(settings: Settings) -> Iterator[tuple[Settings, Callable[[], None]]]:
    """Yields once the service is ready, the settings as resolved, and a function to call often."""
    settings = _checked(settings)
    if settings.log_format:
        os.environ[FORMAT_VARIABLE] = settings.log_format
        start_logging()
    os.umask(0o077)
    settings.data_dir.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as stack:
        _lock(stack, settings.data_dir)
        folder = stack.enter_context(runtime_folder(settings.data_dir / "run"))
        # Stopped in reverse, so the history takes in the last results before Redis goes.
        storage, notices = stack.enter_context(ProcessMonitor()), Notices()
        if not settings.redis_url:
            url = _start_durable_redis(storage, settings, folder, notices)
            settings = settings.model_copy(update={"redis_url": url})
        ledger = Ledger(settings.redis_url)
        _await(storage, lambda: _answers(ledger, patient=bool(storage.children)), "Redis")
        claim = stack.enter_context(running_head(settings, ledger, folder, notices))

        monitor = stack.enter_context(ProcessMonitor())
        environment = ray_environment(settings)
        ray = None
        if not settings.ray_address:
            address = settings.cluster_ip or "127.0.0.1"
            port = free_port(address, settings.ray_port if settings.cluster_ip else 0)
            command = ray_command(settings, folder, port)
            ray = monitor.start(
                Child("Ray", command, environment, folder / "ray.log", gently=False)
            )
            settings = settings.model_copy(update={"ray_address": f"{address}:{port}"})
        environment |= settings.as_environment()
        monitor.start(
            Child("the supervisor", _module("supervisor"), environment, needs=ray, gently=False)
        )
        monitor.start(Child("the front end", _module("frontend"), settings.as_environment()))
        _await(monitor, lambda: bool(ledger.redis.exists(STATUS)), "the workers")

        def maintain() -> None:
            storage.restart_dead()
            monitor.restart_dead()
            claim.renew()

        yield settings, maintain


def _module(name: str) -> list[str]:
    return [sys.executable, "-P", "-m", f"orchestrator.{name}"]


def _checked(settings: Settings) -> Settings:
    """Fails on what can be known to be wrong before anything starts."""
    check_access(settings)
    if not settings.ray_address:
        settings = settings.with_own_ray()
    elif settings.cluster_ip and settings.cluster_tls is None and "RAY_USE_TLS" not in os.environ:
        log.warning("the Ray at %s is used without TLS; see --cluster-tls", settings.ray_address)
    find_weights(settings.model)
    if settings.media_dir:
        require(settings.media_dir)
    if not settings.redis_url or not (settings.frame_redis_url or settings.ray_address):
        redis_program()
    resolved: dict[str, object] = {
        "nuc": find_nuc(settings.nuc),
        "port": free_port(settings.host, settings.port),
    }
    if settings.http_port is not None:
        resolved["http_port"] = free_port(settings.host, settings.http_port)
    if not is_shipped(settings.model):  # Workers run in other folders.
        resolved["model"] = str(find_weights(settings.model))
    return settings.model_copy(update=resolved)


def _lock(stack: contextlib.ExitStack, data_dir: Path) -> None:
    file = stack.enter_context((data_dir / "lock").open("w"))
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise IrwatchError(f"another irwatch is using {data_dir}") from None


def _start_durable_redis(
    monitor: ProcessMonitor, settings: Settings, folder: Path, notices: Notices
) -> str:
    store = settings.data_dir / "redis"
    store.mkdir(exist_ok=True)
    options: dict[str, object] = {
        "dir": store,
        "appendonly": "yes",
        "appendfsync": "everysec",
        # One damaged byte makes all of a snapshot unreadable, but only one of a list of commands.
        "aof-use-rdb-preamble": "no",
        "auto-aof-rewrite-min-size": min(2**26, settings.retention.redis_bytes // 2),
        # If the history stalls, commits stop here rather than the machine running out of memory.
        "maxmemory": psutil.virtual_memory().total // 4,
    }
    if settings.cluster_ip:
        port = free_port(settings.cluster_ip, settings.redis_port)
        options |= tcp_settings(settings.cluster_ip, port, settings.cluster_tls_files)
        options["requirepass"] = settings.redis_password
    command = redis_command(folder, "durable", options | {"logfile": ""})

    def repair() -> bool:
        if is_damaged := redis_files.is_damaged(store):
            notices.on_damage("Redis's file", kept_in(redis_files.repair(store)))
        return is_damaged

    log_file = folder / "durable.log"
    monitor.start(Child("the durable Redis", command, log_file=log_file, repair=repair))
    return settings.cluster_redis_url or socket_url(folder, "durable")


def _answers(ledger: Ledger, patient: bool) -> bool:
    try:
        version = ledger.redis.info("server")["redis_version"]
        if int(version.partition(".")[0]) < 7:
            raise IrwatchError(f"irwatch needs Redis 7 or later, not {version}")
        ledger.redis.exists(STATUS)  # It fails while Redis loads its files.
    except redis.RedisError as error:
        if patient or isinstance(error, redis.BusyLoadingError):
            return False
        raise IrwatchError(f"cannot use the Redis at --redis-url: {error}") from None
    return True


def _await(monitor: ProcessMonitor, is_ready: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + START_SECONDS
    while not is_ready():
        for child in [each for each in monitor.children if each.exit_status is not None]:
            if child.exit_status == EXPLAINED and not child.log_file:
                raise SystemExit(EXPLAINED)
            if child.repair():
                child.start()
            else:
                lines = (
                    child.log_file.read_text(errors="replace").split("\n") if child.log_file else []
                )
                last_line = next((line for line in reversed(lines) if line.strip()), "")
                raise IrwatchError(
                    f"{child.name} did not start (status {child.exit_status}) {last_line}"
                )
        if time.monotonic() > deadline:
            raise IrwatchError(f"{what} did not start within {START_SECONDS} s")
        time.sleep(0.05)
