"""Takes the pieces of video from each node to the head's store."""

import contextlib
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

import redis

from orchestrator.evidence.clip_store import ClipStore
from workers.ledger.keys import NODES
from workers.ledger.ledger import Ledger
from workers.transport.connection import connect
from workers.transport.streams import CLIPS

log = logging.getLogger(__name__)

PAUSE_SECONDS, TIDY_SECONDS = 0.25, 2
# A node gives up to this many in its turn. One that does not answer is left for a while.
TURN_PIECES, NODE_SECONDS, DEAD_NODE_SECONDS = 64, 2, 5
TROUBLE = "alerts' video is not being kept"
SHOWN_SECONDS = 60


class Collector:
    """Has a thread of its own, so that a slow disk holds up neither alerts nor the history."""

    def __init__(self, ledger: Ledger, store: ClipStore) -> None:
        self.tasks: list[Callable[[], None]] = [store.prune]  # Called now and then.
        self._ledger, self._store = ledger, store
        self._nodes: dict[str, Any] = {}
        self._retry_at: dict[str, float] = {}
        self._failure, self._failed_at = "", 0.0
        self._lock, self._stopping = threading.Lock(), threading.Event()

    def problems(self) -> dict[str, str]:
        is_shown = self._failure and time.monotonic() < self._failed_at + SHOWN_SECONDS
        return {TROUBLE: f"{TROUBLE}: {self._failure}"} if is_shown else {}

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join()

    def collect(self) -> bool:
        """Gives each node a turn. Returns whether there may be more."""
        with self._lock, self._reporting():
            urls = (self._ledger.redis.get(NODES) or b"").decode().split()
            self._nodes = {url: self._nodes.get(url) or connect(url, NODE_SECONDS) for url in urls}
            self._retry_at = {url: self._retry_at.get(url, 0) for url in urls}
            return sum(self._take_from(url) for url in urls) > 0
        return False

    def _take_from(self, url: str) -> bool:
        if time.monotonic() < self._retry_at[url]:
            return False
        try:
            for _ in range(TURN_PIECES):
                if (data := self._nodes[url].lindex(CLIPS, 0)) is None:
                    return False
                with self._reporting():  # One that cannot be stored is lost, not left in the way.
                    if reason := self._store.add(data):
                        self._fail(reason)
                self._nodes[url].lpop(CLIPS)
        except redis.RedisError:  # The supervisor reports it.
            self._retry_at[url] = time.monotonic() + DEAD_NODE_SECONDS
            return False
        return True

    def _run(self) -> None:
        tidy_due = 0.0
        while not self._stopping.wait(0 if self.collect() else PAUSE_SECONDS):
            if time.monotonic() > tidy_due:
                for task in self.tasks:
                    with self._lock, self._reporting():
                        task()
                tidy_due = time.monotonic() + TIDY_SECONDS

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except redis.RedisError:  # The consumers report it.
            pass
        except Exception as error:
            self._fail(str(error), is_bug=not isinstance(error, OSError | sqlite3.Error))

    def _fail(self, reason: str, is_bug: bool = False) -> None:
        if reason != self._failure or not self.problems():
            log.warning("%s: %s", TROUBLE, reason, exc_info=is_bug)
        self._failure, self._failed_at = reason, time.monotonic()
