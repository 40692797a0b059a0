"""Starts processes that cannot outlive their parent, Redis among them."""

import contextlib
import ctypes
import os
import resource
import shutil
import signal
import socket
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psutil

from irwatch.errors import IrwatchError

PR_SET_PDEATHSIG = 1
STOP_SECONDS = 10
_PRCTL = ctypes.CDLL(None).prctl


def on_parent_death(number: signal.Signals) -> None:
    _PRCTL(PR_SET_PDEATHSIG, number)


def work_in_background() -> None:
    """For a job's process: it gives way to the cameras, and ends with the thread that began it."""
    on_parent_death(signal.SIGKILL)
    os.nice(19)
    with contextlib.suppress(OSError):  # Where Linux shares time by session, only this counts.
        os.setsid()
        Path("/proc/self/autogroup").write_text("19")


def allow_many_files() -> None:
    """Each camera and each connection takes descriptors, and the usual limit is 1,024."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def spawn(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    """Linux kills the child when the calling *thread* ends, so call this from a lasting one."""
    parent = os.getpid()
    options.setdefault("stdin", subprocess.DEVNULL)

    def die_with_parent() -> None:
        on_parent_death(signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)

    # In a session of its own it gets no Ctrl-C, so the parent chooses the order of stopping.
    return subprocess.Popen(
        command,
        preexec_fn=die_with_parent,
        start_new_session=True,
        **options,
    )


def stop(child: subprocess.Popen[bytes], gently: bool = True) -> None:
    """Ends the child and its descendants, which would otherwise take a moment to follow."""
    family = []
    if child.poll() is None:
        with contextlib.suppress(psutil.Error):
            family = psutil.Process(child.pid).children(recursive=True)
    if gently:
        child.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(STOP_SECONDS)
    child.kill()
    with contextlib.suppress(ProcessLookupError):  # Its group may hold orphans of an earlier death.
        os.killpg(child.pid, signal.SIGKILL)
    for member in family:
        with contextlib.suppress(psutil.Error):
            member.kill()
    child.wait()


def free_port(host: str, port: int = 0) -> int:
    """Checks that `port` is free or, for 0, finds one."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
            return int(probe.getsockname()[1])
    except OSError as error:
        raise IrwatchError(f"cannot listen on {host}:{port}: {error.strerror}") from None


def redis_program() -> str:
    program = shutil.which("redis-server")
    if program is None:
        raise IrwatchError(
            "redis-server is not installed; get Redis 7 or later from your package manager"
        )
    return program


def redis_command(folder: Path, name: str, settings: Mapping[str, object]) -> list[str]:
    """Runs a Redis on a socket in the private `folder`, and on TCP only if `settings` say so."""
    base = {
        "port": 0,
        "unixsocket": folder / f"{name}.sock",
        "unixsocketperm": 700,
        "dir": folder,
        "logfile": folder / f"{name}.log",
        "save": "",
        # Eviction would remove whole streams.
        "maxmemory-policy": "noeviction",
    }
    # In a file, since other users can read a command line and it may hold a password.
    config = folder / f"{name}.conf"
    config.write_text(
        "".join(f"{key} {_quoted(value)}\n" for key, value in (base | dict(settings)).items())
    )
    return [redis_program(), str(config)]


def socket_url(folder: Path, name: str, password: str = "") -> str:
    login = f":{quote(password, safe='')}@" if password else ""
    return f"unix://{login}{quote(str(folder / name))}.sock"


def _quoted(value: object) -> str:
    return '"' + "".join(f"\\x{byte:02x}" for byte in os.fsencode(str(value))) + '"'
