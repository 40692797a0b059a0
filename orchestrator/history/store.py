"""Writes results to SQLite, and removes the oldest. `queries` reads them."""

import operator
import sqlite3
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from irwatch.v1.types_pb2 import Bearing, FrameResult
from orchestrator.history.attachments import BY_CAMERA, prune_attachments, store_attachments
from orchestrator.history.schema import LAYOUT
from orchestrator.settings.service import Retention
from orchestrator.storage.damage import OnDamage, ignore
from orchestrator.storage.database import Database
from orchestrator.storage.result_stream import START, Cursor, Entry

PRUNE_ROWS, PRUNE_SECONDS = 2000, 2
RENAME_ROWS = 5000
BEARING_COLUMNS = tuple(Bearing.DESCRIPTOR.fields_by_name)
NO_BEARING = (None,) * len(BEARING_COLUMNS)


class History:
    """A consumer of the results. Other threads may call what concerns one camera."""

    trouble = "the history is not being written, and results wait in Redis"

    def __init__(
        self,
        path: Path,
        retention: Retention,
        on_damage: OnDamage = ignore,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """Rows age by the `clock`."""
        self.db = Database(path, LAYOUT, on_damage)
        self._retention, self._clock, self._prune_due = retention, clock, 0.0
        stored = self.db.execute("SELECT cursor FROM progress")
        self.cursor = max((Cursor.stored(text) for [text] in stored), default=START)

    def close(self) -> None:
        self.db.close()

    def consume(self, entries: Sequence[Entry]) -> None:
        """Stores the entries' detections and the last one's cursor, all or nothing."""
        angles = operator.attrgetter(*BEARING_COLUMNS)
        rows = [
            (
                entry.cursor.stored_ms, result.capture_time.ToNanoseconds(), result.camera_id,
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

        def store(db: sqlite3.Connection) -> None:
            # After a power cut, Redis may be behind the history and publish a frame again.
            db.executemany(f"INSERT OR IGNORE INTO detections VALUES (NULL{', ?' * 28})", rows)
            store_attachments(db, entries)
            db.execute("UPDATE progress SET cursor = ?", [str(entries[-1].cursor)])

        self.db.run(store)
        self.cursor = entries[-1].cursor

    def maintain(self, now: float) -> bool:
        if now < self._prune_due:
            return False
        # The saving comes last, for the others may be what finds the damage.
        has_more = self.prune() | self.db.run(_go_on_renaming) | self.db.go_on_saving()
        self._prune_due = now if has_more else now + PRUNE_SECONDS
        return has_more

    def sync(self) -> Cursor:
        self.db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        return self.cursor

    def prune(self) -> bool:
        """Removes one batch of what is too old or too much. Returns whether there may be more.

        Age counts from storing, so an old recording is not removed as soon as it is pushed.
        """
        cutoff = (self._clock() - self._retention.days * 86400) * 1000
        pages = self._value("PRAGMA page_count") - self._value("PRAGMA freelist_count")
        too_large = pages * self._value("PRAGMA page_size") > self._retention.gigabytes * 1e9

        def remove(db: sqlite3.Connection) -> int:
            db.execute("DELETE FROM removed_cameras WHERE stored_ms < ?", [cutoff])
            return db.execute(
                "DELETE FROM detections"
                " WHERE id < (SELECT min(id) FROM detections) + ? AND (? OR stored_ms < ?)",
                [PRUNE_ROWS, too_large, cutoff],
            ).rowcount

        removed = self.db.run(remove)
        if 0 < removed < PRUNE_ROWS:
            self._drop_unused_kinds()
        if removed:
            self.db.run(prune_attachments)
            self.db.run(lambda db: db.executescript("PRAGMA incremental_vacuum"))
        return removed > 0

    def note_removal(self, camera_id: str, next_index: int, time_ns: int) -> None:
        row = [camera_id, next_index, time_ns, time.time_ns() // 10**6]
        self.db.execute("REPLACE INTO removed_cameras VALUES (?, ?, ?, ?)", row)

    def rename(self, old: str, new: str) -> None:
        """Tracks move at once. A long history's detections follow, a batch at a time."""

        def begin(db: sqlite3.Connection) -> None:
            db.execute(
                "INSERT OR IGNORE INTO kinds SELECT ?2, label, band, longest_ns FROM kinds"
                " WHERE camera_id = ?1",
                [old, new],
            )
            for table in ("tracks", *BY_CAMERA):
                change = f"UPDATE OR REPLACE {table} SET camera_id = ?2 WHERE camera_id = ?1"
                db.execute(change, [old, new])
            last = "(SELECT coalesce(max(id), 0) FROM detections)"
            db.execute(f"INSERT INTO renames VALUES (?, ?, {last})", [old, new])
            _go_on_renaming(db)

        self.db.run(begin)
        self._prune_due = 0

    def end_of(self, camera_id: str) -> tuple[int, int]:
        """The next index and the last capture time of a removed camera, or zeros."""
        query = "SELECT next_index, time_ns FROM removed_cameras WHERE camera_id = ?"
        return next(iter(self.db.execute(query, [camera_id])), (0, 0))

    def next_index(self, camera_id: str) -> int:
        """The index after the camera's last stored frame."""
        query = "SELECT coalesce(max(last_index) + 1, 0) FROM tracks WHERE camera_id = ?"
        return int(self.db.execute(query, [camera_id])[0][0])

    def cameras(self) -> list[str]:
        query = (
            "SELECT camera_id FROM kinds GROUP BY 1"
            " HAVING EXISTS (SELECT 1 FROM tracks WHERE camera_id = kinds.camera_id)"
        )
        return [name for [name] in self.db.execute(query)]

    def _drop_unused_kinds(self) -> None:
        """Those of cameras that are gone would slow every filter down."""
        unused = (
            f"NOT EXISTS (SELECT 1 FROM {table} WHERE camera_id = kinds.camera_id)"
            for table in ("detections", "tracks")
        )
        self.db.execute(f"DELETE FROM kinds WHERE {' AND '.join(unused)}")

    def _value(self, query: str) -> int:
        return int(self.db.execute(query)[0][0])


def _go_on_renaming(db: sqlite3.Connection) -> bool:
    """Returns whether there may be more to do."""
    for job, *names in db.execute("SELECT rowid, * FROM renames LIMIT 1").fetchall():
        some = f"SELECT id FROM detections WHERE camera_id = ?1 AND +id <= ?3 LIMIT {RENAME_ROWS}"
        moved = db.execute(f"UPDATE detections SET camera_id = ?2 WHERE id IN ({some})", names)
        if moved.rowcount < RENAME_ROWS:
            db.execute("DELETE FROM renames WHERE rowid = ?", [job])
        return True
    return False
