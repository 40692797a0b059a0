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
from orchestrator.settings.service import Retention
from orchestrator.storage.damage import OnDamage, ignore
from orchestrator.storage.result_stream import (
    START,
    Cursor,
    Entry,
    keep_ahead_of,
    newest_cursor,
    read_after,
)
from workers.ledger.keys import RESULTS
from workers.ledger.ledger import Ledger

log = logging.getLogger(__name__)

PAUSE_SECONDS = 0.1
# A consumer's turn ends with the batch in which this time runs out. So however far behind or slow
# one is, the others go on.
TURN_SECONDS, BATCH_SIZE = 0.05, 250
TRIM_SECONDS = 2
CATCH_UP_SECONDS, BEHIND_SECONDS = 20, 10
# Redis's files grow to about four times what it holds, before and while it rewrites them.
FILE_GROWTH = 4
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
    def __init__(
        self,
        ledger: Ledger,
        consumers: Sequence[Consumer],
        retention: Retention,
        on_damage: OnDamage = ignore,
    ) -> None:
        # Called in each turn with the steady clock's time, by what it means if they fail.
        self.tasks: dict[str, Callable[[float], None]] = {TRIMMING: self._trim}
        self._ledger, self._consumers, self._retention = ledger, consumers, retention
        self._on_damage, self._damaged = on_damage, START
        self._problems: dict[str, str] = {}
        # For each consumer, the newest result at the time at which it last had them all.
        self._goals = {each.trouble: (START, time.monotonic()) for each in consumers}
        self._trim_due = 0.0
        self._wanted, self._turned = threading.Event(), threading.Condition()
        self._is_stopping = False

    def problems(self) -> dict[str, str]:
        """By what they mean for people. A consumer that has long been behind is one, or a hang."""
        now = time.monotonic()
        return {
            trouble: f"{trouble}: it is {now - since:.0f} s behind"
            for trouble, (_, since) in self._goals.items()
            if now > since + BEHIND_SECONDS
        } | self._problems.copy()

    def is_flowing(self) -> bool:
        return not self._goals.keys() & self.problems()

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
                try:
                    has_more |= self._feed(each, read)
                finally:  # Without Redis cameras must still alert. On a full disk it makes room.
                    has_more |= each.maintain(time.monotonic())
            with self._turned:
                self._turned.notify_all()
        for trouble, task in self.tasks.items():
            with self._reporting(trouble):
                task(time.monotonic())
        return has_more

    def _feed(self, consumer: Consumer, read: Callable[[Cursor], list[Entry]]) -> bool:
        """Returns whether it is still behind."""
        start, is_behind = time.monotonic(), True
        newest = keep_ahead_of(self._ledger.redis, consumer.cursor)
        while is_behind and time.monotonic() < start + TURN_SECONDS:
            if entries := read(consumer.cursor):
                self._consume(consumer, entries)
            is_behind = len(entries) == BATCH_SIZE
        if consumer.cursor >= self._goals[consumer.trouble][0] or not is_behind:
            self._goals[consumer.trouble] = newest, start
        return is_behind

    def _consume(self, consumer: Consumer, entries: list[Entry]) -> None:
        """Damage can leave an entry readable, but with values that make a consumer fail."""
        try:
            consumer.consume(entries)
        except (redis.RedisError, sqlite3.Error, OSError):
            raise
        except Exception:
            rest = [each for each in entries if each.cursor > consumer.cursor]
            if not rest:
                raise
            if len(rest) > 1:
                for each in rest:
                    self._consume(consumer, [each])
                return
            consumer.consume(entries := [rest[0].as_damaged()])
            log.exception("a result could not be used")
        damaged = max((each.cursor for each in entries if each.is_damaged), default=START)
        if damaged > self._damaged:
            self._damaged = damaged
            self._on_damage("a stored result", "it was skipped")

    def _run(self) -> None:
        while not self._is_stopping:
            if not self.turn():
                self._wanted.wait(PAUSE_SECONDS)
                self._wanted.clear()
        self.turn()

    def _trim(self, now: float) -> None:
        """Never past what a consumer may still need."""
        if now < self._trim_due and TRIMMING not in self._problems:
            return
        self._trim_due, retention = now + TRIM_SECONDS, self._retention
        client, stored = self._ledger.redis, min(each.sync() for each in self._consumers)
        memory, length = client.info("memory"), client.xlen(RESULTS)
        size = client.memory_usage(RESULTS, samples=0) or 1
        kept = min(retention.live_results, int(length * retention.redis_bytes / FILE_GROWTH / size))
        # In a Redis that is nearly full, new results matter more than a long live stream.
        if memory["used_memory"] > 0.8 * (memory["maxmemory"] or math.inf):
            kept = min(kept, length // 2)
        if length > kept:
            client.xtrim(RESULTS, minid=str(stored), approximate=True, limit=length - kept)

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
