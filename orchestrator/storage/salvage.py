"""Copies the readable rows of a damaged SQLite file into its replacement."""

import bisect
import contextlib
import shutil
import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from google.protobuf.message import DecodeError, Message

# The columns that hold a message, by table.
Messages = Mapping[str, Mapping[str, type[Message]]]

BATCH_ROWS = 2000
# What is still to be copied, so that a restart goes on with it.
PENDING = "CREATE TABLE IF NOT EXISTS salvage (file TEXT, name TEXT, next_row INTEGER)"


class Salvage:
    """Its methods need a transaction of `db`."""

    def __init__(self, db: sqlite3.Connection, folder: Path, messages: Messages) -> None:
        self._db, self._folder, self._messages = db, folder, messages
        self._sources: dict[str, sqlite3.Connection] = {}

    def close(self) -> None:
        while self._sources:
            file, source = self._sources.popitem()
            source.close()
            _mended(self._folder / file).unlink(missing_ok=True)

    def begin(self, damaged: Path, tables: Sequence[str], bulk: Sequence[str]) -> None:
        """Copies `tables` now, and leaves `bulk` to `copy_some`."""
        db, file = self._db, str(damaged.relative_to(self._folder))
        db.execute(PENDING)
        for name in ("salvage", *tables):
            start: int | None = 0
            while start is not None:
                start = self._copy(file, name, start, "REPLACE")
        self._number_on(file)
        db.executemany("INSERT INTO salvage VALUES (?, ?, 0)", [(file, name) for name in bulk])

    def copy_some(self) -> bool:
        db = self._db
        if not db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'salvage'").fetchone():
            return False
        for job, file, name, start in db.execute("SELECT rowid, * FROM salvage LIMIT 1").fetchall():
            if (start := self._copy(file, name, start, "IGNORE")) is None:
                db.execute("DELETE FROM salvage WHERE rowid = ?", [job])
            else:
                db.execute("UPDATE salvage SET next_row = ? WHERE rowid = ?", [start, job])
            return True
        self.close()
        return False

    def _number_on(self, file: str) -> None:
        """New rows must come after the lost ones too, whose numbers nobody knows."""
        known = dict(self._rows(file, "SELECT name, seq FROM sqlite_sequence") or [])
        query = "SELECT name FROM sqlite_schema WHERE sql LIKE '%AUTOINCREMENT%'"
        for [name] in self._db.execute(query).fetchall():
            [last] = self._db.execute(f"SELECT max(rowid) FROM {name}").fetchone()
            number = max(last or 0, known.get(name) or 0, time.time_ns() // 10**6)
            self._db.execute("DELETE FROM sqlite_sequence WHERE name = ?", [name])
            self._db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [name, number])

    def _copy(self, file: str, table: str, start: int, on_conflict: str) -> int | None:
        """One batch, from this row ID on. Returns where the next begins, if there is one."""
        query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT ?"
        columns = [name for _, name, *_ in self._db.execute(f"PRAGMA table_info({table})")]
        rows = self._rows(file, query, start, BATCH_ROWS) or self._rows(file, query, start, 1)
        if rows is None:
            return _first_readable(start, lambda at: self._rows(file, query, at, 1) is not None)
        for row in rows:
            values = {name: row[name] for name in columns if name in row.keys()}  # noqa: SIM118
            with contextlib.suppress(DecodeError, TypeError, sqlite3.IntegrityError):
                for column, kind in self._messages.get(table, {}).items():
                    kind.FromString(values[column] or b"")
                self._db.execute(
                    f"INSERT OR {on_conflict} INTO {table} ({', '.join(values)})"
                    f" VALUES ({', '.join('?' * len(values))})",
                    list(values.values()),
                )
        return max(start, *(row[0] for row in rows)) + 1 if rows else None

    def _rows(self, file: str, query: str, *values: int) -> list[Any] | None:
        """As many as come before any damage; None if that is none."""
        rows: list[Any] = []
        try:
            rows.extend(self._source(file).execute(query, values))
        except (sqlite3.Error, UnicodeError, OSError):
            return rows or None
        return rows

    def _source(self, file: str) -> sqlite3.Connection:
        if file not in self._sources:
            path = self._folder / file
            source = _open(path)
            query = "SELECT count(*) FROM sqlite_schema WHERE type = 'table'"
            try:
                source.execute(query).fetchall()
            except (sqlite3.Error, UnicodeError):
                source.close()
                source = _open(self._with_new_schema(path))
            self._sources[file] = source
        return self._sources[file]

    def _with_new_schema(self, damaged: Path) -> Path:
        """A copy with a new first page, which finds the tables where the replacement has them."""
        copy, db = _mended(damaged), self._db
        with contextlib.closing(sqlite3.connect(":memory:")) as first:
            first.execute("PRAGMA writable_schema = ON")
            for name, root in db.execute(
                "SELECT name, rootpage FROM sqlite_schema WHERE type = 'table'"
                " AND name != 'salvage' AND sql NOT LIKE '%WITHOUT ROWID'"
            ).fetchall():
                columns = ", ".join(
                    f"{column} {kind}" + " PRIMARY KEY" * (is_key and kind == "INTEGER")
                    for _, column, kind, _, _, is_key in db.execute(f"PRAGMA table_info({name})")
                )
                row = [name, root, f"CREATE TABLE {name} ({columns})"]
                first.execute("INSERT INTO sqlite_schema VALUES ('table', ?1, ?1, ?2, ?3)", row)
            first.commit()
            page = bytearray(first.serialize())
        page[28:32] = bytes(4)  # The header's count of pages. With 0, the file's size holds.
        shutil.copyfile(damaged, copy)
        with copy.open("r+b") as file:
            file.write(page)
        return copy


def _mended(damaged: Path) -> Path:
    return damaged.with_name("mended")


def _open(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, check_same_thread=False)
    db.row_factory = sqlite3.Row
    with contextlib.suppress(sqlite3.Error):
        db.execute("PRAGMA writable_schema = ON")  # It then puts up with a file that is cut short.
    return db


def _first_readable(start: int, is_readable: Callable[[int], bool]) -> int | None:
    """Steps over damaged pages in growing strides, and back to the first row after them."""
    for stride in (2**power for power in range(56)):
        if is_readable(start + stride):
            between = range(start + stride // 2 + 1, start + stride + 1)
            return between[bisect.bisect_left(between, True, key=is_readable)]
    return None
