"""Shares one reader of the result stream among a front end's calls.

A call that falls behind is detached, and reads Redis by itself until it has caught up, so it slows
nobody and holds no more memory.
"""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import redis

from irwatch.v1.service_pb2 import Gap
from orchestrator.storage.result_stream import Cursor, Entry, newest_cursor, read_after
from workers.transport.connection import RawConnection

MAX_QUEUED = 2000
# How often a quiet follower gets control back.
TICK_SECONDS = 0.25


class _Listener:
    def __init__(self, wanted: Callable[[Entry], bool]) -> None:
        self.wanted = wanted
        self.queue: deque[Entry] = deque()
        self.news = threading.Event()
        self.detached = False


class Fanout:
    def __init__(self, client: Any) -> None:
        self._client, self._waiting, self._catching_up = (
            client,
            RawConnection(client),
            RawConnection(client),
        )
        self._lock = threading.Lock()
        self._listeners: list[_Listener] = []
        self._cursor: Cursor | None = None  # None while nobody listens and the reader rests.

    @property
    def followers(self) -> int:
        return len(self._listeners)

    def follow(
        self, cursor: Cursor, wanted: Callable[[Entry], bool]
    ) -> Iterator[tuple[Cursor, Entry | Gap | None]]:
        """The wanted entries after `cursor`, each with the cursor to resume from.

        Gives a Gap where entries are gone, and None whenever there are no more for the moment.
        """
        newest = newest_cursor(self._client)
        if cursor > newest:  # The stream lost its end in a power cut.
            yield newest, _gap(newest, cursor)
            cursor = newest
        while True:
            with self._listening(wanted) as (listener, joined):
                while cursor < joined and (
                    entries := read_after(self._catching_up, cursor, wait=False)
                ):
                    for entry in entries:
                        if entry.is_lost:
                            yield entry.cursor, _gap(min(cursor, entry.previous), entry.cursor)
                        elif entry.previous != cursor:
                            yield entry.previous, _gap(cursor, entry.cursor)
                        cursor = entry.cursor
                        if not entry.is_lost and wanted(entry):
                            yield cursor, entry
                    yield cursor, None
                while not listener.detached:
                    listener.news.wait(TICK_SECONDS)
                    with self._lock:
                        listener.news.clear()
                        entries, listener.queue = list(listener.queue), deque()
                        if listener.detached:
                            break
                        reached = self._cursor or cursor
                    for entry in entries:
                        if entry.cursor > cursor:
                            cursor = entry.cursor
                            yield cursor, entry
                    cursor = max(cursor, reached)
                    yield cursor, None

    @contextlib.contextmanager
    def _listening(self, wanted: Callable[[Entry], bool]) -> Iterator[tuple[_Listener, Cursor]]:
        listener = _Listener(wanted)
        with self._lock:
            if self._cursor is None:
                self._cursor = newest_cursor(self._client)
                threading.Thread(target=self._read, args=(self._cursor,), daemon=True).start()
            self._listeners.append(listener)
            joined = self._cursor
        try:
            yield listener, joined
        finally:
            with self._lock:
                self._listeners.remove(listener)

    def _read(self, cursor: Cursor) -> None:
        while True:
            try:
                entries = read_after(self._waiting, cursor, wait=True)
            except redis.RedisError:
                entries = []
                time.sleep(TICK_SECONDS)
            with self._lock:
                if not self._listeners:
                    self._cursor = None
                    return
                if entries:
                    missed = entries[0].previous != cursor or any(each.is_lost for each in entries)
                    self._hand_out(entries, missed)
                    cursor = self._cursor = entries[-1].cursor

    def _hand_out(self, entries: list[Entry], missed: bool) -> None:
        for listener in self._listeners:
            if missed or len(listener.queue) > MAX_QUEUED:
                listener.detached = True
                listener.queue.clear()
            elif not listener.detached:
                listener.queue.extend(filter(listener.wanted, entries))
            if listener.queue or listener.detached:
                listener.news.set()


def _gap(start: Cursor, end: Cursor) -> Gap:
    gap = Gap()
    gap.start.FromMilliseconds(start.stored_ms)
    gap.end.FromMilliseconds(end.stored_ms)
    return gap
