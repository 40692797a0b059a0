"""The stored spans of coverage, and the last time at which the service was known to run."""

import contextlib
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from orchestrator.storage.damage import OnDamage, ignore
from orchestrator.storage.database import Database, Layout

FORMAT_1 = """
CREATE TABLE spans (
  id INTEGER PRIMARY KEY, camera_id TEXT NOT NULL, cause TEXT NOT NULL, reason TEXT NOT NULL,
  start_ns INTEGER NOT NULL, end_ns INTEGER -- NULL while it lasts.
);
CREATE INDEX spans_by_end ON spans (end_ns, camera_id);
CREATE TABLE alive (id INTEGER PRIMARY KEY, time_ns INTEGER NOT NULL, doubt_seconds REAL NOT NULL);
"""
LAYOUT = Layout([FORMAT_1], ["spans", "alive"])
PRUNE_ROWS = 2000
_OPEN = "end_ns IS NULL AND camera_id = ?1"


class Span(NamedTuple):
    cause: str
    reason: str
    start_ns: int


class Alive(NamedTuple):
    time_ns: int
    doubt_seconds: float  # For how much longer the clock is not trusted to tell what is old.


class CoverageRecord(contextlib.AbstractContextManager["CoverageRecord"]):
    """One thread writes it."""

    def __init__(self, path: Path, on_damage: OnDamage = ignore) -> None:
        self.db = Database(path, LAYOUT, on_damage)
        stored = self.db.execute("SELECT time_ns, doubt_seconds FROM alive")
        self.alive = Alive(*stored[0]) if stored else None
        self._open: dict[str, tuple[str, str]] | None = None  # As last saved.

    def __exit__(self, *_: object) -> None:
        self.db.close()

    def is_current(self, spans: Mapping[str, Span]) -> bool:
        return {name: each[:2] for name, each in spans.items()} == self._open

    def save(self, spans: Mapping[str, Span], alive: Alive) -> None:
        """`spans` are those that last, by camera. One that goes back replaces the last."""

        def write(db: sqlite3.Connection) -> None:
            query = "SELECT camera_id, cause, reason FROM spans WHERE end_ns IS NULL"
            before = {name: (cause, reason) for name, cause, reason in db.execute(query)}
            for name in before.keys() - spans.keys():
                _end(db, name, alive.time_ns)
            for name, span in spans.items():
                cause, reason = before.get(name, ("", ""))
                if cause != span.cause:
                    _end(db, name, span.start_ns)
                    db.execute("INSERT INTO spans VALUES (NULL, ?, ?, ?, ?, NULL)", [name, *span])
                elif span.reason not in ("", reason):
                    db.execute(f"UPDATE spans SET reason = ?2 WHERE {_OPEN}", [name, span.reason])
            db.execute("REPLACE INTO alive VALUES (0, ?, ?)", alive)

        self.db.run(write)
        self.alive, self._open = alive, {name: each[:2] for name, each in spans.items()}

    def interrupt(self, span: Span | None, alive: Alive) -> None:
        """Nothing is known since the last save. The spans end there, and this one follows each."""

        def write(db: sqlite3.Connection) -> None:
            for [name] in db.execute("SELECT camera_id FROM spans WHERE end_ns IS NULL").fetchall():
                _end(db, name, self.alive.time_ns if self.alive else 0)
                if span:
                    db.execute("INSERT INTO spans VALUES (NULL, ?, ?, ?, ?, NULL)", [name, *span])
            db.execute("REPLACE INTO alive VALUES (0, ?, ?)", alive)

        self.db.run(write)
        self.alive, self._open = alive, None

    def rename(self, old: str, new: str) -> None:
        """Any thread may call it, once the monitor has dropped the old ID."""

        def write(db: sqlite3.Connection) -> None:
            _end(db, old, self.alive.time_ns if self.alive else 0)
            db.execute("UPDATE spans SET camera_id = ?2 WHERE camera_id = ?1", [old, new])

        self.db.run(write)

    def prune(self, before_ns: int) -> None:
        old = f"SELECT id FROM spans WHERE end_ns < ? LIMIT {PRUNE_ROWS}"
        self.db.execute(f"DELETE FROM spans WHERE id IN ({old})", [before_ns])


def _end(db: sqlite3.Connection, camera_id: str, time_ns: int) -> None:
    db.execute(f"DELETE FROM spans WHERE {_OPEN} AND start_ns >= ?2", [camera_id, time_ns])
    db.execute(f"UPDATE spans SET end_ns = ?2 WHERE {_OPEN}", [camera_id, time_ns])
