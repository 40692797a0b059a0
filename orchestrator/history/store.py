"""Writes results to SQLite, and removes the oldest. `queries` reads them."""

import operator
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from irwatch.v1.types_pb2 import Bearing, FrameResult
from orchestrator.history.schema import MIGRATIONS
from orchestrator.settings.service import Retention
from orchestrator.storage.database import open_database
from orchestrator.storage.result_stream import Cursor, Entry

PRUNE_ROWS, PRUNE_SECONDS = 2000, 2
BEARING_COLUMNS = tuple(Bearing.DESCRIPTOR.fields_by_name)
NO_BEARING = (None,) * len(BEARING_COLUMNS)


class History:
    """A consumer of the results. Other threads may call `note_removal` and `end_of`."""

    trouble = "the history is not being written, and results wait in Redis"

    def __init__(self, path: Path, retention: Retention) -> None:
        self._retention = retention
        self._db, self._lock = open_database(path, MIGRATIONS), threading.Lock()
        self._prune_due = 0.0
        self.cursor = Cursor.parse(self._db.execute("SELECT cursor FROM progress").fetchone()[0])

    def close(self) -> None:
        self._db.close()

    def consume(self, entries: Sequence[Entry]) -> None:
        """Stores the entries' detections and the last one's cursor, all or nothing."""
        angles = operator.attrgetter(*BEARING_COLUMNS)
        rows = [
            (
                entry.cursor.milliseconds, result.capture_time.ToNanoseconds(), result.camera_id,
                result.frame_index, result.blind, each.track_id, each.label, each.score,
                each.box.x, each.box.y, each.box.width, each.box.height,
                each.velocity.x, each.velocity.y, each.coasting, each.label_confidence,
                result.width, result.height, "\n".join(each.zones) or None,
                *(angles(each.bearing) if each.HasField("bearing") else NO_BEARING),
                each.alert or None, each.rule or None, result.model or None,
            )
            for entry in entries
            if isinstance(result := entry.message, FrameResult)
            for each in result.detections
        ]  # fmt: skip
        with self._lock, self._db:
            # After a power cut, Redis may be behind the history and publish a frame again.
            self._db.executemany(
                f"INSERT OR IGNORE INTO detections VALUES (NULL{', ?' * 28})", rows
            )
            self._db.executemany(
                "REPLACE INTO thumbnails VALUES (?, ?)",
                [each for entry in entries for each in entry.thumbnails.items()],
            )
            self._db.execute("UPDATE progress SET cursor = ?", [str(entries[-1].cursor)])
        self.cursor = entries[-1].cursor

    def maintain(self, now: float) -> bool:
        if now < self._prune_due:
            return False
        with self._lock:
            has_more = self.prune()
        self._prune_due = now if has_more else now + PRUNE_SECONDS
        return has_more

    def sync(self) -> Cursor:
        with self._lock:
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        return self.cursor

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
        if 0 < removed < PRUNE_ROWS:
            self._drop_unused_kinds()
        if removed:
            self._db.executescript("PRAGMA incremental_vacuum")
        return removed > 0

    def note_removal(self, camera_id: str, next_index: int, time_ns: int) -> None:
        with self._lock, self._db:
            row = [camera_id, next_index, time_ns, time.time_ns() // 10**6]
            self._db.execute("REPLACE INTO removed_cameras VALUES (?, ?, ?, ?)", row)

    def end_of(self, camera_id: str) -> tuple[int, int]:
        """The next index and the last capture time of a removed camera, or zeros."""
        query = "SELECT next_index, time_ns FROM removed_cameras WHERE camera_id = ?"
        with self._lock:
            return self._db.execute(query, [camera_id]).fetchone() or (0, 0)

    def _drop_unused_kinds(self) -> None:
        """Those of cameras that are gone would slow every filter down."""
        unused = (
            f"NOT EXISTS (SELECT 1 FROM {table} WHERE camera_id = kinds.camera_id)"
            for table in ("detections", "tracks")
        )
        with self._db:
            self._db.execute(f"DELETE FROM kinds WHERE {' AND '.join(unused)}")

    def _value(self, query: str) -> int:
        return int(self._db.execute(query).fetchone()[0])
