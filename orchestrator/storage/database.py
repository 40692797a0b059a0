"""An SQLite file that is brought up to date, and that is replaced if it turns out damaged."""

import contextlib
import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from irwatch.errors import IrwatchError
from orchestrator.storage.damage import DamageError, OnDamage, is_damage, kept_in, set_aside
from orchestrator.storage.salvage import Messages, Salvage

log = logging.getLogger(__name__)

T = TypeVar("T")

# A larger file is not checked at the start, which that would delay. Its damage shows in use.
MAX_CHECKED_BYTES = 2**28


class Layout(NamedTuple):
    # Script n turns format n into format n + 1, wholly or not at all. No file is format 0.
    migrations: Sequence[str]
    # The tables that are saved from a damaged file, in this order. Triggers fill the others.
    tables: Sequence[str]
    messages: Messages = MappingProxyType({})
    # These may be huge. They are saved last, by `go_on_saving`, and commits need not be synced.
    bulk: Sequence[str] = ()


class Database:
    """Safe to share between threads."""

    def __init__(
        self,
        path: Path,
        layout: Layout,
        on_damage: OnDamage,
        mend: Callable[[sqlite3.Connection], None] | None = None,
    ) -> None:
        """`mend` is given a replacement, to work out lost rows from those that were saved."""
        self._mend = mend
        self.lock = threading.Condition()
        self.replacements, self._swapping = 0, threading.Lock()
        self._path, self._layout, self._on_damage = path, layout, on_damage
        try:
            try:
                self._open(is_checked=True)
            except Exception as error:
                if not is_damage(error):
                    raise
                self._replace(error)
        except sqlite3.Error as error:
            raise IrwatchError(f"cannot open {path}: {error}") from None

    def close(self) -> None:
        with self.lock:
            self._salvage.close()
            self._db.close()

    def execute(self, query: str, values: Any = ()) -> list[Any]:
        return self.run(lambda db: db.execute(query, values).fetchall())

    def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """In one transaction. If it meets damage, it is run again on the new file."""

        def attempt() -> T:
            with self.lock, self._db:
                return work(self._db)

        return self._despite_damage(attempt)

    def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Likewise, but on a connection of its own, so that it holds up no writer."""

        def attempt() -> T:
            with self._reading() as db:
                return work(db)

        return self._despite_damage(attempt)

    def go_on_saving(self) -> bool:
        """Copies some more of a damaged file's bulk. Returns whether there may be more."""
        return self.run(lambda _: self._salvage.copy_some())

    @contextlib.contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._swapping:
            db = sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True)
        with contextlib.closing(db):
            db.row_factory = sqlite3.Row
            db.execute(f"PRAGMA mmap_size = {2**40}")  # As much as this SQLite allows.
            db.execute("BEGIN")  # So that all its statements see the same rows.
            yield db

    def _despite_damage(self, attempt: Callable[[], T]) -> T:
        replacements = self.replacements
        try:
            return attempt()
        except Exception as error:
            if not is_damage(error):
                raise
            with self.lock:
                if self.replacements == replacements:  # Or another thread has met it first.
                    self._salvage.close()
                    self._replace(error)
        return attempt()

    def _open(self, is_checked: bool = False) -> None:
        migrations, path = self._layout.migrations, self._path
        db = self._db = sqlite3.connect(path, check_same_thread=False)
        if is_checked and path.stat().st_size < MAX_CHECKED_BYTES:
            self._check()
        [version] = db.execute("PRAGMA user_version").fetchone()
        if version > len(migrations):
            raise IrwatchError(f"{path} was written by a newer irwatch")
        db.executescript(
            "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;"
            f"PRAGMA synchronous = {'NORMAL' if self._layout.bulk else 'FULL'};"
            "PRAGMA journal_size_limit = 16777216;"
        )
        if 0 < version < len(migrations):
            log.info("upgrading %s to format %d", path, len(migrations))
        for number, script in enumerate(migrations[version:], version + 1):
            db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")
        self._salvage = Salvage(db, path.parent, self._layout.messages)

    def _check(self) -> None:
        [verdict] = self._db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise DamageError(" ".join(verdict.split()))
        for [table] in self._db.execute("SELECT name FROM sqlite_schema").fetchall():
            for column, kind in self._layout.messages.get(table, {}).items():
                for [stored] in self._db.execute(f"SELECT {column} FROM {table}"):
                    kind.FromString(stored or b"")

    def _replace(self, error: Exception) -> None:
        log.warning("%s is damaged: %s", self._path, error)
        with self._swapping:
            self._db.close()
            kept = set_aside(self._path)
            self._open()
            with self._db:
                self._salvage.begin(kept, self._layout.tables, self._layout.bulk)
                if self._mend:
                    self._mend(self._db)
        self.replacements += 1
        self._on_damage(self._path.name, kept_in(kept))
