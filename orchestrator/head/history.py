"""Writes results to SQLite, and removes the oldest. `queries` reads them."""

import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path

from irwatch.errors import IrwatchError
from irwatch.v1.types_pb2 import FrameResult
from orchestrator.result_stream import Cursor, Entry
from orchestrator.settings import Retention

FORMAT_VERSION = 1
PRUNE_ROWS = 2000

SCHEMA = f"""
BEGIN;
CREATE TABLE detections (
  id INTEGER PRIMARY KEY AUTOINCREMENT, stored_ms INTEGER NOT NULL,
  time_ns INTEGER NOT NULL, camera_id TEXT NOT NULL, frame_index INTEGER NOT NULL,
  blind INTEGER NOT NULL, track_id TEXT NOT NULL, label TEXT NOT NULL, score REAL NOT NULL,
  x REAL NOT NULL, y REAL NOT NULL, width REAL NOT NULL, height REAL NOT NULL,
  vx REAL NOT NULL, vy REAL NOT NULL, coasting INTEGER NOT NULL, label_confidence REAL NOT NULL
);
CREATE INDEX detections_by_time ON detections (time_ns, camera_id, frame_index);
CREATE INDEX detections_by_camera ON detections (camera_id, time_ns, frame_index);
CREATE UNIQUE INDEX detections_by_track ON detections (track_id, frame_index);

CREATE TABLE tracks (
  track_id TEXT PRIMARY KEY, camera_id TEXT NOT NULL, label TEXT NOT NULL, score REAL NOT NULL,
  first_ns INTEGER NOT NULL, last_ns INTEGER NOT NULL,
  first_index INTEGER NOT NULL, last_index INTEGER NOT NULL, detection_count INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX tracks_by_time ON tracks (first_ns);
CREATE INDEX tracks_by_camera ON tracks (camera_id, first_ns);
CREATE TRIGGER extend_track AFTER INSERT ON detections BEGIN
  INSERT INTO tracks VALUES (
    new.track_id, new.camera_id, new.label, new.score,
    new.time_ns, new.time_ns, new.frame_index, new.frame_index, 1
  ) ON CONFLICT DO UPDATE SET
    label = new.label, score = max(score, new.score), last_ns = new.time_ns,
    last_index = new.frame_index, detection_count = detection_count + 1;
END;
CREATE TRIGGER drop_track AFTER DELETE ON detections BEGIN
  DELETE FROM tracks WHERE track_id = old.track_id AND last_index = old.frame_index;
END;

-- Where a camera that is added again goes on, so that (camera_id, frame_index) stays one frame.
CREATE TABLE removed_cameras (
  camera_id TEXT PRIMARY KEY, next_index INTEGER NOT NULL, time_ns INTEGER NOT NULL,
  stored_ms INTEGER NOT NULL
);
CREATE TABLE progress (cursor TEXT NOT NULL);
INSERT INTO progress VALUES ('0-0');
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class History:
    """Not safe for two threads at once."""

    def __init__(self, path: Path, retention: Retention) -> None:
        self._retention = retention
        try:
            self._db = sqlite3.connect(path, check_same_thread=False)
            version = self._value("PRAGMA user_version")
            if version > FORMAT_VERSION:
                raise IrwatchError(f"{path} was written by a newer irwatch")
            self._db.executescript(
                "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;"
                "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 16777216;"
            )
            if version == 0:
                self._db.executescript(SCHEMA)
            self.cursor = Cursor.parse(
                self._db.execute("SELECT cursor FROM progress").fetchone()[0]
            )
        except sqlite3.Error as error:
            raise IrwatchError(f"cannot open the history at {path}: {error}") from None

    def close(self) -> None:
        self._db.close()

    def append(self, entries: Sequence[Entry]) -> None:
        """Stores the entries' detections and the last one's cursor, all or nothing."""
        rows = [
            (
                entry.cursor.milliseconds, result.capture_time.ToNanoseconds(), result.camera_id,
                result.frame_index, result.blind, each.track_id, each.label, each.score,
                each.box.x, each.box.y, each.box.width, each.box.height,
                each.velocity.x, each.velocity.y, each.coasting, each.label_confidence,
            )
            for entry in entries
            if isinstance(result := entry.message, FrameResult)
            for each in result.detections
        ]  # fmt: skip
        with self._db:
            # After a power cut, Redis may be behind the history and publish a frame again.
            self._db.executemany(
                f"INSERT OR IGNORE INTO detections VALUES (NULL{', ?' * 16})", rows
            )
            self._db.execute("UPDATE progress SET cursor = ?", [str(entries[-1].cursor)])
        self.cursor = entries[-1].cursor

    def flush(self) -> None:
        """Makes what is stored safe from a power cut."""
        self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def prune(self) -> bool:
        """Removes one batch of what is too old or too much. Returns whether there may be more.

        Age counts from storing, so an old recording is not removed as soon as it is pushed.
        """
        cutoff = (time.time() - self._retention.days * 86400) * 1000
        pages = self._value("PRAGMA page_count") - self._value("PRAGMA freelist_count")
        too_large = pages * self._value("PRAGMA page_size") > self._retention.gigabytes * 1e9
        with self._db:
            self._db.execute("DELETE FROM removed_cameras WHERE stored_ms < ?", [cutoff])
            removed = self._db.execute(
                "DELETE FROM detections"
                " WHERE id < (SELECT min(id) FROM detections) + ? AND (? OR stored_ms < ?)",
                [PRUNE_ROWS, too_large, cutoff],
            ).rowcount
        if removed:
            self._db.executescript("PRAGMA incremental_vacuum")
        return removed > 0

    def note_removal(self, camera_id: str, next_index: int, time_ns: int) -> None:
        with self._db:
            row = [camera_id, next_index, time_ns, time.time_ns() // 10**6]
            self._db.execute("REPLACE INTO removed_cameras VALUES (?, ?, ?, ?)", row)

    def end_of(self, camera_id: str) -> tuple[int, int]:
        """The next index and the last capture time of a removed camera, or zeros."""
        query = "SELECT next_index, time_ns FROM removed_cameras WHERE camera_id = ?"
        return self._db.execute(query, [camera_id]).fetchone() or (0, 0)

    def _value(self, query: str) -> int:
        return int(self._db.execute(query).fetchone()[0])
