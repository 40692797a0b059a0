"""The one loop that hands the stream of results to each of its consumers."""

import contextlib
import functools
import logging
import math
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

import redis

from irwatch.errors import UnavailableError
from orchestrator.storage.result_stream import Cursor, Entry, newest_cursor, read_after
from workers.ledger.keys import RESULTS
from workers.ledger.ledger import Ledger

log = logging.getLogger(__name__)

PAUSE_SECONDS = 0.1
# A consumer's turn ends with the batch in which this time runs out. So however far behind or slow
# one is, the others go on.
TURN_SECONDS, BATCH_SIZE = 0.05, 250
TRIM_SECONDS = 2
CATCH_UP_SECONDS = 20
TRIMMING = "the stream of results is not being trimmed"


class Consumer(Protocol):
    trouble: str  # What it means for people if it fails.
    cursor: Cursor  # The last entry that it has taken in.

    def consume(self, entries: Sequence[Entry]) -> None:
        """After an error, it is given what follows its cursor again."""

    def maintain(self, now: float) -> bool:
        """Does a short piece of whatever else is due. Returns whether there is more."""

    def sync(self) -> Cursor:
        """Returns how far its work would outlast a power cut, after doing what it can for that."""


class ConsumerLoop:
    def __init__(self, ledger: Ledger, consumers: Sequence[Consumer], live_results: int) -> None:
        self._ledger, self._consumers, self._live_results = ledger, consumers, live_results
        self._problems: dict[str, str] = {}
        self._trim_due = 0.0
        self._wanted, self._turned = threading.Event(), threading.Condition()
        self._is_stopping = False

    @property
    def problems(self) -> list[str]:
        return list(self._problems.copy().values())

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """In a thread. What is left unread at the end, the next start takes in."""
        thread = threading.Thread(target=self._run, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._is_stopping = True
            self._wanted.set()
            thread.join()

    def await_newest(self, consumer: Consumer) -> None:
        """Returns once it has all that is published by now, or has failed: the rest is readable."""
        goal = newest_cursor(self._ledger.redis)

        def is_settled() -> bool:
            return consumer.cursor >= goal or consumer.trouble in self._problems

        with self._turned:
            if not is_settled():
                self._wanted.set()
            if not self._turned.wait_for(is_settled, CATCH_UP_SECONDS):
                raise UnavailableError("results come faster than they are stored; try again")

    def turn(self) -> bool:
        """Gives each consumer one. Returns whether there is more to do at once."""

        @functools.cache  # Consumers at the same place share one reading.
        def read(cursor: Cursor) -> list[Entry]:
            return read_after(self._ledger.connection, cursor, wait=False, count=BATCH_SIZE)

        has_more = False
        for each in self._consumers:
            with self._reporting(each.trouble):
                has_more |= _take_turn(each, read)
            with self._turned:
                self._turned.notify_all()
        if time.monotonic() > self._trim_due:
            self._trim_due = time.monotonic() + TRIM_SECONDS
            with self._reporting(TRIMMING):
                self._trim()
        return has_more

    def _run(self) -> None:
        while not self._is_stopping:
            if not self.turn():
                self._wanted.wait(PAUSE_SECONDS)
                self._wanted.clear()
        self.turn()

    def _trim(self) -> None:
        """Never past what a consumer may still need."""
        client, stored = self._ledger.redis, min(each.sync() for each in self._consumers)
        memory, length = client.info("memory"), client.xlen(RESULTS)
        # In a Redis that is nearly full, new results matter more than a long live stream.
        crowded = memory["used_memory"] > 0.8 * (memory["maxmemory"] or math.inf)
        excess = length // 2 if crowded else length - self._live_results
        if excess > 0:
            client.xtrim(RESULTS, minid=str(stored), approximate=True, limit=excess)

    @contextlib.contextmanager
    def _reporting(self, trouble: str) -> Iterator[None]:
        """Whatever the error is, it must neither end the loop nor go unnoticed."""
        try:
            yield
        except Exception as error:
            if trouble not in self._problems:
                is_expected = isinstance(error, redis.RedisError | sqlite3.Error)
                log.warning("%s: %s", trouble, error, exc_info=not is_expected)
            self._problems[trouble] = f"{trouble}: {error}"
        else:
            self._problems.pop(trouble, None)


def _take_turn(consumer: Consumer, read: Callable[[Cursor], list[Entry]]) -> bool:
    deadline, is_behind = time.monotonic() + TURN_SECONDS, True
    try:
        while is_behind and time.monotonic() < deadline:
            if entries := read(consumer.cursor):
                consumer.consume(entries)
            is_behind = len(entries) == BATCH_SIZE
    finally:  # Without Redis cameras must still alert, and on a full disk pruning makes room.
        has_more = consumer.maintain(time.monotonic())
    return is_behind or has_more
