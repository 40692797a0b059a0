"""Alerts and their events on disk, and how far each receiver has got."""

import contextlib
import json
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from irwatch.errors import BadInputError
from irwatch.site.events import RAISED, UPDATED
from irwatch.v1 import service_pb2 as api
from irwatch.v1.alerts_pb2 import Alert, AlertEvent
from orchestrator.storage.database import open_database
from orchestrator.storage.filters import check_filter
from orchestrator.storage.paging import INT64, bounds_of, make_token, page_size, parse_token
from orchestrator.storage.result_stream import Cursor

FORMAT_1 = """
CREATE TABLE events (
  sequence INTEGER PRIMARY KEY AUTOINCREMENT, event_id TEXT NOT NULL UNIQUE,
  camera_id TEXT NOT NULL, message BLOB NOT NULL
);
CREATE TABLE alerts (
  sequence INTEGER PRIMARY KEY, -- Of its start.
  alert_id TEXT NOT NULL UNIQUE, camera_id TEXT NOT NULL,
  start_ns INTEGER NOT NULL, end_ns INTEGER, stored_end REAL, message BLOB NOT NULL
);
CREATE INDEX alerts_by_end ON alerts (stored_end);
CREATE TABLE receivers (name TEXT PRIMARY KEY, sequence INTEGER NOT NULL);
-- The place in the stream of results, and the targets as they were there.
CREATE TABLE progress (id INTEGER PRIMARY KEY, cursor TEXT NOT NULL, targets TEXT NOT NULL);
"""
BATCH_SIZE = 500
PRUNE_ALERTS = 2000
ON_CAMERAS = "(:cameras = '[]' OR camera_id IN (SELECT value FROM json_each(:cameras)))"


class AlertStore(contextlib.AbstractContextManager["AlertStore"]):
    """Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self._db, self._lock = open_database(path, [FORMAT_1]), threading.Condition()
        # An event that has gone out must outlast a power cut, or it would never be ended.
        self._db.execute("PRAGMA synchronous = FULL")

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._db.close()

    def progress(self) -> tuple[Cursor, str] | None:
        rows = self._all("SELECT cursor, targets FROM progress")
        return (Cursor.parse(rows[0][0]), rows[0][1]) if rows else None

    def save(self, events: Sequence[AlertEvent], cursor: Cursor, targets: str) -> None:
        """All or nothing. An event that is stored already is left out."""
        with self._lock, self._db as db:
            for event in events:
                alert = event.alert
                added = db.execute(
                    "INSERT OR IGNORE INTO events VALUES (NULL, ?, ?, ?)",
                    [event.event_id, alert.camera_id, event.SerializeToString()],
                )
                if added.rowcount and event.event == RAISED:
                    db.execute(
                        "INSERT INTO alerts VALUES (last_insert_rowid(), ?, ?, ?, NULL, NULL, ?)",
                        [
                            alert.alert_id,
                            alert.camera_id,
                            alert.start_time.ToNanoseconds(),
                            alert.SerializeToString(),
                        ],
                    )
                elif added.rowcount and event.event == UPDATED:
                    db.execute(
                        "UPDATE alerts SET message = ? WHERE alert_id = ?",
                        [alert.SerializeToString(), alert.alert_id],
                    )
                elif added.rowcount:
                    db.execute(
                        "UPDATE alerts SET end_ns = ?, stored_end = ?, message = ?"
                        " WHERE alert_id = ?",
                        [
                            alert.end_time.ToNanoseconds(),
                            time.time(),
                            alert.SerializeToString(),
                            alert.alert_id,
                        ],
                    )
            db.execute("REPLACE INTO progress VALUES (0, ?, ?)", [str(cursor), targets])
            if events:
                self._lock.notify_all()

    def active(self) -> list[Alert]:
        rows = self._all("SELECT message FROM alerts WHERE stored_end IS NULL")
        return [Alert.FromString(message) for [message] in rows]

    def query(self, request: api.QueryAlertsRequest) -> api.QueryAlertsResponse:
        size, (start, end) = page_size(request.page_size), bounds_of(request.time_range)
        [before] = parse_token(request.page_token, [int]) if request.page_token else [INT64]
        rows = self._all(
            f"SELECT sequence, message FROM alerts WHERE sequence < :before AND {ON_CAMERAS}"
            f" AND start_ns < :end AND coalesce(end_ns >= :start, 1)"
            f" {'AND stored_end IS NULL' * request.active} ORDER BY sequence DESC LIMIT {size + 1}",
            {"before": before, "start": start, "end": end, "cameras": _names(request.camera_ids)},
        )
        return api.QueryAlertsResponse(
            alerts=[Alert.FromString(message) for _, message in rows[:size]],
            next_page_token=make_token([rows[size - 1][0]]) if len(rows) > size else "",
        )

    def follow(
        self, request: api.SubscribeAlertsRequest, seconds: float = 0
    ) -> list[api.SubscribeAlertsResponse]:
        """What comes after the cursor, within this time. Without a cursor, one for now.

        A cursor is the last event given, and the newest at the time of subscribing. Up to that
        one, only the events of alerts that last are given.
        """
        cameras = _names(request.camera_ids)
        with self._lock:
            newest = self._newest()
            if not request.cursor:
                return [api.SubscribeAlertsResponse(cursor=f"0-{newest}")]
            after, joined = Cursor.parse(request.cursor)
            if max(after, joined) > newest:
                raise BadInputError(f"{request.cursor} is not a cursor of this service's alerts")
            query = (
                "SELECT sequence, message FROM events WHERE sequence IN (SELECT events.sequence"
                f" FROM alerts CROSS JOIN events ON {_of_alert('alert_id')}"
                " WHERE stored_end IS NULL) AND sequence BETWEEN :after + 1 AND :joined"
                f" AND {ON_CAMERAS} UNION ALL SELECT sequence, message FROM events"
                f" WHERE sequence > max(:after, :joined) AND {ON_CAMERAS}"
                f" ORDER BY 1 LIMIT {BATCH_SIZE}"
            )
            values = {"after": after, "joined": joined, "cameras": cameras}
            rows = self._lock.wait_for(lambda: self._all(query, values), seconds)
        return [
            api.SubscribeAlertsResponse(
                cursor=f"{sequence}-{joined}", event=AlertEvent.FromString(message)
            )
            for sequence, message in rows
        ]

    def register(self, receivers: Sequence[str]) -> None:
        """A new receiver starts from now."""
        with self._lock, self._db as db:
            rows = [(name, self._newest()) for name in receivers]
            db.executemany("INSERT OR IGNORE INTO receivers VALUES (?, ?)", rows)
            db.execute(
                "DELETE FROM receivers WHERE name NOT IN (SELECT value FROM json_each(?))",
                [json.dumps(receivers)],
            )

    def undelivered(self, receiver: str) -> list[tuple[int, AlertEvent]]:
        rows = self._all(
            "SELECT sequence, message FROM events WHERE sequence >"
            f" (SELECT sequence FROM receivers WHERE name = ?) ORDER BY 1 LIMIT {BATCH_SIZE}",
            [receiver],
        )
        return [(sequence, AlertEvent.FromString(message)) for sequence, message in rows]

    def delivered(self, receiver: str, sequence: int) -> None:
        with self._lock, self._db as db:
            db.execute("UPDATE receivers SET sequence = ? WHERE name = ?", [sequence, receiver])

    def prune(self, days: float) -> None:
        """Removes some alerts that ended long ago, unless a receiver still waits for them."""
        with self._lock, self._db as db:
            old = db.execute(
                "SELECT alert_id FROM alerts JOIN events ON event_id = alert_id || '-ended'"
                " WHERE stored_end < ? AND NOT EXISTS"
                f" (SELECT 1 FROM receivers WHERE sequence < events.sequence) LIMIT {PRUNE_ALERTS}",
                [time.time() - days * 86400],
            ).fetchall()
            db.executemany("DELETE FROM alerts WHERE alert_id = ?", old)
            db.executemany(f"DELETE FROM events WHERE {_of_alert('?1')}", old)

    def _newest(self) -> int:
        return sum(n for [n] in self._all("SELECT seq FROM sqlite_sequence WHERE name = 'events'"))

    def _all(self, query: str, values: Any = ()) -> list[Any]:
        with self._lock:
            return self._db.execute(query, values).fetchall()


def _of_alert(alert_id: str) -> str:
    """An event's ID is its alert's, a hyphen and more. As a range, it uses the index."""
    return f"event_id BETWEEN {alert_id} || '-' AND {alert_id} || '.'"


def _names(camera_ids: Sequence[str]) -> str:
    check_filter(api.Filter(camera_ids=camera_ids))
    return json.dumps(list(camera_ids))
