"""The pieces of video on disk: a file for each, and an index.

A piece belongs to a camera and a time, and so to every alert that overlaps it.
"""

import contextlib
import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import xxhash
from google.protobuf.message import DecodeError

from irwatch.v1.clips_pb2 import VideoPiece
from irwatch.v1.review_pb2 import GetAlertResponse
from orchestrator.settings.service import Retention
from orchestrator.storage.damage import OnDamage
from orchestrator.storage.database import Database, Layout

FORMAT_1 = """
CREATE TABLE pieces (
  id INTEGER PRIMARY KEY AUTOINCREMENT, file TEXT NOT NULL UNIQUE, bytes INTEGER NOT NULL,
  stored REAL NOT NULL, camera_id TEXT NOT NULL, recording INTEGER NOT NULL, run TEXT NOT NULL,
  first_number INTEGER NOT NULL, next_number INTEGER NOT NULL,
  start_ns INTEGER NOT NULL, end_ns INTEGER NOT NULL, key_ns INTEGER NOT NULL,
  own_key_ns INTEGER, -- Of the first key frame within it.
  interval_ns INTEGER NOT NULL, is_last INTEGER NOT NULL
);
CREATE INDEX pieces_by_time ON pieces (camera_id, end_ns);
-- The video that locked alerts need. Once one is complete, it has a copy of each part's case.
CREATE TABLE locks (
  alert_id TEXT NOT NULL UNIQUE, camera_id TEXT NOT NULL, start_ns INTEGER NOT NULL,
  end_ns INTEGER NOT NULL
);
CREATE INDEX locks_by_camera ON locks (camera_id, end_ns);
CREATE TABLE copies (
  alert_id TEXT NOT NULL, part INTEGER NOT NULL, message BLOB NOT NULL, UNIQUE (alert_id, part)
);
"""
LAYOUT = Layout(
    [FORMAT_1], ["locks", "copies", "pieces"], {"copies": {"message": GetAlertResponse}}
)
# Clips leave this much of the disk free, or this share of a small one. Detection needs the rest.
RESERVE_BYTES, RESERVE_SHARE = 2 * 10**9, 0.25
# No piece is longer.
LONGEST_NS = 60 * 10**9
PRUNE_PIECES = 200
_IS_FREE = (
    "NOT EXISTS (SELECT 1 FROM locks WHERE camera_id = pieces.camera_id"
    " AND locks.end_ns >= pieces.start_ns AND locks.start_ns <= pieces.end_ns)"
)


class Window(NamedTuple):
    """Some of one camera's time."""

    camera_id: str
    start_ns: int
    end_ns: int
    frame_index: int  # Of the recording that is meant, among any that have the same date.


class ClipStore(contextlib.AbstractContextManager["ClipStore"]):
    """One thread at a time may add or remove pieces. Any may read them."""

    def __init__(
        self,
        data_dir: Path,
        retention: Retention,
        on_damage: OnDamage,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """Pieces age by the `clock`."""
        self._folder, self._retention = data_dir / "clips", retention
        self._on_damage, self._clock = on_damage, clock
        self._folder.mkdir(exist_ok=True)
        self.db = Database(data_dir / "clips.sqlite", LAYOUT, on_damage)
        self._used, self._indexed = 0, -1

    def __exit__(self, *_: object) -> None:
        self.db.close()

    def add(self, data: bytes) -> str:
        """Takes a serialised VideoPiece, and makes room for it. Returns why not, if it cannot."""
        self._index_strays()
        name = xxhash.xxh3_128_hexdigest(data)
        path = self._path_of(name)
        if self.db.execute("SELECT 1 FROM pieces WHERE file = ?", [name]):
            return ""
        while (reason := self._lack_of_room(len(data))) and self._remove("1", 1):
            pass
        if reason:
            return reason if self._retention.clip_gigabytes else ""
        try:
            path.parent.mkdir(exist_ok=True)
            with path.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            self._index(name, data, time.time())
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        return ""

    def prune(self) -> None:
        """Removes what is too old, and gives way if something else is filling the disk."""
        self._index_strays()
        cutoff = self._clock() - self._retention.days * 86400
        oldest = self.db.execute(f"SELECT stored FROM pieces WHERE {_IS_FREE} ORDER BY id LIMIT 1")
        if oldest and oldest[0][0] < cutoff:
            self._remove(f"stored < {cutoff}", PRUNE_PIECES)
        while self._lack_of_room(0) and self._remove("1", 10):
            pass

    def rows(self, window: Window) -> list[sqlite3.Row]:
        """The pieces that overlap it, and those before that hold their key frames, as stored."""

        def read(db: sqlite3.Connection) -> list[sqlite3.Row]:
            query = (
                "SELECT * FROM pieces WHERE camera_id = ?1 AND end_ns BETWEEN ?2 AND ?3 + ?5"
                " AND start_ns <= ?3 AND recording <= ?4 ORDER BY id"
            )
            rows = db.execute(query, [*window, LONGEST_NS]).fetchall()
            recording = max((each["recording"] for each in rows), default=0)
            keys = [each["key_ns"] for each in rows if each["recording"] == recording]
            earlier = window._replace(start_ns=min([window.start_ns, *keys]))
            rows = db.execute(query, [*earlier, LONGEST_NS]).fetchall()
            return [each for each in rows if each["recording"] == recording]

        return self.db.read(read)

    def read(self, row: sqlite3.Row) -> VideoPiece | None:
        """None if it is gone or damaged. It then counts as missing."""
        with contextlib.suppress(FileNotFoundError):
            data = self._path_of(row["file"]).read_bytes()
            if xxhash.xxh3_128_hexdigest(data) == row["file"]:
                return VideoPiece.FromString(data)
            self._on_damage("a piece of video", "it is missing from its clip")
        self._delete([(row["file"], row["bytes"])])
        return None

    def rename(self, old: str, new: str) -> None:
        for table in ("pieces", "locks"):
            self.db.execute(f"UPDATE {table} SET camera_id = ?2 WHERE camera_id = ?1", [old, new])

    def _lack_of_room(self, size: int) -> str:
        disk = shutil.disk_usage(self._folder)
        if disk.free - size < min(RESERVE_BYTES, RESERVE_SHARE * disk.total):
            return "the disk is nearly full"
        is_full = self._used + size > self._retention.clip_gigabytes * 1e9
        return "locked clips fill retention.clip_gigabytes" * is_full

    def _remove(self, condition: str, count: int) -> bool:
        """The oldest that no lock holds. Returns whether there were any."""
        with self.db.lock:  # Or a lock could come between.
            rows = self.db.execute(
                f"SELECT file, bytes FROM pieces WHERE {condition} AND {_IS_FREE}"
                f" ORDER BY id LIMIT {count}"
            )
            self._delete(rows)
        return bool(rows)

    def _delete(self, rows: list[tuple[str, int]]) -> None:
        """The files go first, for on a full disk the index cannot be changed."""
        for name, _ in rows:
            self._path_of(name).unlink(missing_ok=True)
        with self.db.lock:
            for name, size in rows:
                gone = self.db.execute("DELETE FROM pieces WHERE file = ? RETURNING 1", [name])
                self._used -= size * len(gone)

    def _index(self, name: str, data: bytes, stored: float) -> None:
        piece = VideoPiece.FromString(data)
        row = [
            name, len(data), stored, piece.camera_id, piece.recording, str(piece.run),
            piece.first_number, piece.first_number + len(piece.packets),
            piece.start_ns, piece.end_ns, piece.key_ns,
            next((each.time_ns for each in piece.packets if each.is_key), None),
            piece.interval_ns, piece.is_last,
        ]  # fmt: skip
        with self.db.lock:
            self.db.execute(f"INSERT INTO pieces VALUES (NULL{', ?' * len(row)})", row)
            self._used += len(data)

    def _index_strays(self) -> None:
        """At the start, and after damage: files that the index has lost."""
        if self._indexed == (replacements := self.db.replacements):
            return
        known = dict(self.db.execute("SELECT file, bytes FROM pieces"))
        self._used = sum(known.values())
        for stored, path in sorted(self._strays(known)):
            data = path.read_bytes()
            with contextlib.suppress(DecodeError):
                if xxhash.xxh3_128_hexdigest(data) == path.stem:
                    self._index(path.stem, data, stored)
                    continue
            path.unlink()
        self._indexed = replacements

    def _strays(self, known: dict[str, int]) -> Iterator[tuple[float, Path]]:
        paths = self._folder.glob("*/*.piece")
        return ((path.stat().st_mtime, path) for path in paths if path.stem not in known)

    def _path_of(self, name: str) -> Path:
        return self._folder / name[:2] / f"{name}.piece"
