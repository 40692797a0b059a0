"""`irwatch serve`: the head, and the processes that it keeps beside it."""

import contextlib
import fcntl
import logging
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import redis

from irwatch.errors import IrwatchError
from irwatch.models.store import find_weights, is_shipped
from irwatch.pipeline.corrections import find_nuc
from irwatch.site.events import PROBLEM
from irwatch.util.files import require
from irwatch.util.logs import FORMAT_VARIABLE, start_logging
from irwatch.util.machine import usable_bytes
from orchestrator.alerts.notices import Notices
from orchestrator.console import console_url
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
RELOADED = ("cameras", "alerts", "outputs", "map", "areas")
RELOAD = "the site file"  # The subject of its notice.


class Running(NamedTuple):
    settings: Settings  # As resolved.
    maintain: Callable[[], None]  # Call it often.
    reload: Callable[[Callable[[], Settings]], None]  # It is given what reads the settings.


@contextlib.contextmanager
def running_service(given: Settings) -> Iterator[Running]:
    """Yields once the service is ready."""
    settings = _with_ports(checked(given))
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
        console = "" if settings.http_port is None else console_url(settings)
        head = stack.enter_context(running_head(given, ledger, folder, notices, console))

        monitor = stack.enter_context(ProcessMonitor())
        environment = ray_environment(settings)
        ray = None
        if not settings.ray_address:
            address = settings.cluster_ip or "127.0.0.1"
            port = free_port(address, settings.ray_port if settings.cluster_ip else 0)
            while not settings.cluster_ip and port in (settings.port, settings.http_port):
                port = free_port(address)  # The front end has yet to take those.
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
            head.claim.renew()

        def reload(read: Callable[[], Settings]) -> None:
            try:
                head.configure(new := read())
            except (IrwatchError, OSError, redis.RedisError, sqlite3.Error) as error:
                notices.add(PROBLEM, RELOAD, f"the site file was not taken on: {error}")
                return
            notices.remove(RELOAD)
            log.info("the site file was reloaded")
            if keys := _needing_restart(given, new):
                notices.add(PROBLEM, RELOAD, f"a change of {', '.join(keys)} needs a restart")

        yield Running(settings, maintain, reload)


def _needing_restart(old: Settings, new: Settings) -> list[str]:
    keys = [key for key, value in new if key not in RELOADED and value != getattr(old, key)]
    return keys + ["alerts.camera_seconds"] * (
        new.alerts.camera_seconds != old.alerts.camera_seconds
    )


def _module(name: str) -> list[str]:
    return [sys.executable, "-P", "-m", f"orchestrator.{name}"]


def checked(settings: Settings) -> Settings:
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
    resolved = {"nuc": find_nuc(settings.nuc)}
    if not is_shipped(settings.model):  # Workers run in other folders.
        resolved["model"] = str(find_weights(settings.model))
    return settings.model_copy(update=resolved)


def _with_ports(settings: Settings) -> Settings:
    ports = {key: getattr(settings, key) for key in ("port", "http_port")}
    found = {key: free_port(settings.host, port) for key, port in ports.items() if port is not None}
    return settings.model_copy(update=found)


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
        "maxmemory": usable_bytes() // 4,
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
