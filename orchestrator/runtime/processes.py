"""Keeps a machine's child processes running, and takes them along when it ends."""

import contextlib
import logging
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from workers.children import spawn, stop

log = logging.getLogger(__name__)

# A child that keeps dying is started at most this often.
RESTART_SECONDS = 2
# Ray's sockets lie about 70 characters below the folder, and a socket's path holds 107.
MAX_TEMP_PATH = 10


@dataclass
class Child:
    name: str
    command: list[str]
    environment: dict[str, str] = field(default_factory=dict)
    log_file: Path | None = None  # Otherwise it writes to our standard error.
    needs: "Child | None" = None  # It is restarted along with this one.
    gently: bool = True  # It has something to save before it stops.
    # Called if it has failed by itself. It returns whether it has removed a cause.
    repair: Callable[[], bool] = bool
    process: subprocess.Popen[bytes] | None = None
    started: float = 0

    def start(self) -> None:
        with self.log_file.open("ab") if self.log_file else contextlib.nullcontext() as output:
            environment = os.environ | self.environment
            self.process = spawn(self.command, env=environment, stdout=output or 2, stderr=output)
        self.started = time.monotonic()

    def stop(self) -> None:
        if self.process:
            stop(self.process, self.gently)
            self.process = None

    @property
    def exit_status(self) -> int | None:
        return self.process.poll() if self.process else None


class ProcessMonitor(contextlib.AbstractContextManager["ProcessMonitor"]):
    """Use it from one lasting thread: see `workers.children.spawn`."""

    def __init__(self) -> None:
        self.children: list[Child] = []

    def __exit__(self, *_: object) -> None:
        for child in reversed(self.children):
            child.stop()

    def start(self, child: Child) -> Child:
        self.children.append(child)
        child.start()
        return child

    def restart_dead(self) -> None:
        for child in self.children:
            if child.exit_status is not None and time.monotonic() > child.started + RESTART_SECONDS:
                log.warning("%s ended with status %d; restarting it", child.name, child.exit_status)
                if child.exit_status > 0:
                    with contextlib.suppress(OSError):  # As on a full disk. It is tried again.
                        child.repair()
                family = [child, *(each for each in self.children if each.needs is child)]
                for member in family:
                    member.stop()
                for member in family:
                    member.start()


@contextlib.contextmanager
def runtime_folder(link: Path | None = None) -> Iterator[Path]:
    """A private folder for sockets and logs. `link` lets the next run clear a killed one's away."""
    if link and link.is_symlink():
        stale = link.readlink()
        if stale.name.startswith("irwatch-"):
            shutil.rmtree(stale, ignore_errors=True)
        link.unlink()
    parent = tempfile.gettempdir() if len(tempfile.gettempdir()) <= MAX_TEMP_PATH else "/tmp"
    with tempfile.TemporaryDirectory(
        prefix="irwatch-", dir=parent, ignore_cleanup_errors=True
    ) as name:
        if link:
            link.symlink_to(name)
        try:
            yield Path(name)
        finally:
            if link:
                link.unlink(missing_ok=True)


@contextlib.contextmanager
def until_signalled() -> Iterator[None]:
    """Leaves the block quietly on Ctrl-C, SIGTERM or a closed terminal."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # As nohup asks.
            signal.signal(number, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        yield


def on_hangup() -> threading.Event:
    """From now on SIGHUP sets the event, unless it says that the terminal has been closed."""
    asked, is_nohup = threading.Event(), signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    ends_with_terminal = _has_terminal() and not is_nohup

    def handle(*_: object) -> None:
        if ends_with_terminal and not _has_terminal():
            raise KeyboardInterrupt
        asked.set()

    signal.signal(signal.SIGHUP, handle)
    return asked


def _has_terminal() -> bool:
    with contextlib.suppress(OSError), Path("/dev/tty").open("rb"):
        return True
    return False
