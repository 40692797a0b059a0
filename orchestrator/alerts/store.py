"""Alerts and their events on disk, and how far each receiver has got."""

import contextlib
import json
import sqlite3
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from irwatch.errors import BadInputError
from irwatch.site.events import ENDED
from irwatch.v1 import service_pb2 as api
from irwatch.v1.alerts_pb2 import Alert, AlertEvent
from orchestrator.storage.damage import OnDamage, ignore
from orchestrator.storage.database import Database, Layout
from orchestrator.storage.filters import ON_CAMERAS, camera_list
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
LAYOUT = Layout(
    [FORMAT_1],
    ["events", "alerts", "receivers", "progress"],
    {"events": {"message": AlertEvent}, "alerts": {"message": Alert}},
)
BATCH_SIZE = 500
PRUNE_ALERTS = 2000
_NEWEST = "(SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'events')"
_END_OF_ALERT = f"event_id = alert_id || '-{ENDED}'"
_ALERT_OF_END = f"alert_id = substr(event_id, 1, length(event_id) - {len(ENDED) + 1})"


class AlertStore(contextlib.AbstractContextManager["AlertStore"]):
    """Safe to share between threads. What it has stored outlasts a power cut."""

    def __init__(self, path: Path, on_damage: OnDamage = ignore) -> None:
        self.on_events: Callable[[], None] = lambda: None
        self._receivers: Sequence[str] = ()
        self._db = Database(path, LAYOUT, on_damage, self._mend)

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def progress(self) -> tuple[Cursor, str] | None:
        rows = self._db.execute("SELECT cursor, CAST(targets AS BLOB) FROM progress")
        return (Cursor.stored(rows[0][0]), rows[0][1].decode(errors="replace")) if rows else None

    def save(self, events: Sequence[AlertEvent], cursor: Cursor, targets: str) -> None:
        """All or nothing. An event that is stored already is left out."""

        def write(db: sqlite3.Connection) -> None:
            for event in events:
                added = db.execute(
                    "INSERT OR IGNORE INTO events VALUES (NULL, ?, ?, ?)",
                    [event.event_id, event.alert.camera_id, event.SerializeToString()],
                )
                if added.rowcount:
                    _apply(db, added.lastrowid, event)
            db.execute("REPLACE INTO progress VALUES (0, ?, ?)", [str(cursor), targets])

        self._db.run(write)
        if events:
            with self._db.lock:
                self._db.lock.notify_all()
            self.on_events()

    def active(self) -> list[Alert]:
        query = "SELECT message FROM alerts WHERE stored_end IS NULL"
        return self._db.run(lambda db: [Alert.FromString(each) for [each] in db.execute(query)])

    def query(self, request: api.QueryAlertsRequest) -> api.QueryAlertsResponse:
        size, (start, end) = page_size(request.page_size), bounds_of(request.time_range)
        [before] = parse_token(request.page_token, [int]) if request.page_token else [INT64]
        source = (
            "(SELECT events.sequence, alerts.camera_id, start_ns, end_ns, stored_end,"
            f" alerts.message FROM events CROSS JOIN alerts ON {_ALERT_OF_END}"
            f" WHERE event_id LIKE '%-{ENDED}')"
            if request.ended
            else "alerts"
        )
        query = (
            f"SELECT sequence, message FROM {source} WHERE sequence < :before AND {ON_CAMERAS}"
            f" AND start_ns < :end AND coalesce(end_ns >= :start, 1)"
            f" {'AND stored_end IS NULL' * request.active} ORDER BY sequence DESC LIMIT {size + 1}"
        )
        cameras = camera_list(request.camera_ids)
        values = {"before": before, "start": start, "end": end, "cameras": cameras}
        rows = self._db.read(
            lambda db: [(n, Alert.FromString(each)) for n, each in db.execute(query, values)]
        )
        return api.QueryAlertsResponse(
            alerts=[alert for _, alert in rows[:size]],
            next_page_token=make_token([rows[size - 1][0]]) if len(rows) > size else "",
        )

    def follow(
        self, request: api.SubscribeAlertsRequest, seconds: float = 0
    ) -> list[api.SubscribeAlertsResponse]:
        """What comes after the cursor, within this time. Without a cursor, one for now.

        A cursor is the last event given, and the newest at the time of subscribing. Up to that
        one, only the events of alerts that last are given.
        """
        cameras = camera_list(request.camera_ids)
        with self._db.lock:
            [[newest]] = self._db.execute(f"SELECT {_NEWEST}")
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
            rows = self._db.lock.wait_for(lambda: self._events(query, values), seconds)
        # Of the replays that are left out, the caller needs at most a cursor that passes them.
        return [
            api.SubscribeAlertsResponse(cursor=f"{sequence}-{joined}", event=shown)
            for sequence, event in rows
            if (shown := event if request.include_replays or not event.alert.replay else None)
            or sequence == rows[-1][0]
        ]

    def rename(self, old: str, new: str) -> None:
        """Events stay as they were sent."""

        def write(db: sqlite3.Connection) -> None:
            query = "SELECT sequence, message FROM alerts WHERE camera_id = ?"
            for sequence, message in db.execute(query, [old]).fetchall():
                alert = Alert.FromString(message)
                alert.camera_id = new
                row = [new, alert.SerializeToString(), sequence]
                db.execute("UPDATE alerts SET camera_id = ?, message = ? WHERE sequence = ?", row)

        self._db.run(write)

    def register(self, receivers: Sequence[str]) -> None:
        """A new receiver starts from now."""
        self._receivers = receivers
        self._db.run(self._add_receivers)
        self._db.execute(
            "DELETE FROM receivers WHERE name NOT IN (SELECT value FROM json_each(?))",
            [json.dumps(receivers)],
        )

    def undelivered(self, receiver: str, newest: bool = False) -> list[tuple[int, AlertEvent]]:
        return self._events(
            "SELECT sequence, message FROM events WHERE sequence >"
            " (SELECT sequence FROM receivers WHERE name = :name)"
            f" ORDER BY 1 {'DESC' * newest} LIMIT {BATCH_SIZE}",
            {"name": receiver},
        )

    def delivered(self, receiver: str, sequence: int) -> None:
        self._db.execute("UPDATE receivers SET sequence = ? WHERE name = ?", [sequence, receiver])

    def prune(self, days: float, now: float) -> None:
        """Removes some alerts that ended long ago. For a receiver, they wait twice as long."""

        def remove(db: sqlite3.Connection) -> None:
            old = db.execute(
                f"SELECT alert_id FROM alerts LEFT JOIN events ON {_END_OF_ALERT}"
                " WHERE stored_end < ? AND (stored_end < ? OR NOT EXISTS"
                " (SELECT 1 FROM receivers WHERE sequence < events.sequence))"
                f" LIMIT {PRUNE_ALERTS}",
                [now - days * 86400, now - 2 * days * 86400],
            ).fetchall()
            db.executemany("DELETE FROM alerts WHERE alert_id = ?", old)
            db.executemany(f"DELETE FROM events WHERE {_of_alert('?1')}", old)

        self._db.run(remove)

    def _events(self, query: str, values: dict[str, object]) -> list[tuple[int, AlertEvent]]:
        return self._db.run(
            lambda db: [(n, AlertEvent.FromString(each)) for n, each in db.execute(query, values)]
        )

    def _add_receivers(self, db: sqlite3.Connection) -> None:
        rows = [[name] for name in self._receivers]
        db.executemany(f"INSERT OR IGNORE INTO receivers VALUES (?, {_NEWEST})", rows)

    def _mend(self, db: sqlite3.Connection) -> None:
        for sequence, message in db.execute("SELECT sequence, message FROM events ORDER BY 1"):
            _apply(db, sequence, AlertEvent.FromString(message))
        self._add_receivers(db)


def _apply(db: sqlite3.Connection, sequence: int | None, event: AlertEvent) -> None:
    alert = event.alert
    end = (alert.end_time.ToNanoseconds(), time.time()) if event.event == ENDED else (None, None)
    start = (sequence, alert.alert_id, alert.camera_id, alert.start_time.ToNanoseconds())
    db.execute(
        "INSERT INTO alerts VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (alert_id) DO UPDATE"
        " SET camera_id = ?3, end_ns = ?5, stored_end = ?6, message = ?7 WHERE stored_end IS NULL",
        [*start, *end, alert.SerializeToString()],
    )


def _of_alert(alert_id: str) -> str:
    """An event's ID is its alert's, a hyphen and more. As a range, it uses the index."""
    return f"event_id BETWEEN {alert_id} || '-' AND {alert_id} || '.'"
