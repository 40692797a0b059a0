"""Alerts and their events on disk, and how far each receiver has got."""

import contextlib
import copy
import json
import sqlite3
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from irwatch.errors import BadInputError
from irwatch.site import events
from irwatch.v1 import service_pb2 as api
from irwatch.v1.alerts_pb2 import Alert, AlertEvent
from orchestrator.alerts.queries import alerts_of, events_of, find_alert, related_alerts, reviews_in
from orchestrator.alerts.schema import END_OF_ALERT, LAYOUT, of_alert
from orchestrator.storage.damage import OnDamage, ignore
from orchestrator.storage.database import Database
from orchestrator.storage.filters import ON_CAMERAS, camera_list
from orchestrator.storage.result_stream import Cursor

BATCH_SIZE = 500
PRUNE_ALERTS = 2000
_NEWEST = "(SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'events')"
# These may come after an alert's end, and change only what people have made of it.
AFTERWARDS = (events.REVIEWED, events.ESCALATED)


class AlertStore(contextlib.AbstractContextManager["AlertStore"]):
    """Safe to share between threads. What it has stored outlasts a power cut."""

    def __init__(self, path: Path, on_damage: OnDamage = ignore) -> None:
        self.on_events: Callable[[], None] = lambda: None
        self.escalating_kinds: Sequence[str] = ()
        self._receivers: Sequence[str] = ()
        self.db = Database(path, LAYOUT, on_damage, self._mend)
        self.db.run(_fill_in_older_rows)

    def __exit__(self, *_: object) -> None:
        self.db.close()

    def progress(self) -> tuple[Cursor, str] | None:
        rows = self.db.execute("SELECT cursor, CAST(targets AS BLOB) FROM progress")
        return (Cursor.stored(rows[0][0]), rows[0][1].decode(errors="replace")) if rows else None

    def save(self, news: Sequence[AlertEvent], cursor: Cursor, targets: str) -> None:
        """All or nothing. An event that is stored already is left out."""

        def write(db: sqlite3.Connection) -> None:
            for event in news:
                self._add(db, _with_review(db, event))
            db.execute("REPLACE INTO progress VALUES (0, ?, ?)", [str(cursor), targets])

        self.db.run(write)
        if news:
            self._announce()

    def review(self, change: Callable[[sqlite3.Connection], Sequence[Alert]]) -> None:
        """Stores the reviews of the alerts that `change` gives, in the same transaction."""

        def write(db: sqlite3.Connection) -> None:
            for alert in change(db):
                number = len(reviews_in(events_of(db, alert.alert_id))) + 1
                self._add(db, events.reviewed(alert, number))

        self.db.run(write)
        self._announce()

    def may_escalate(self) -> dict[str, float]:
        """The alerts that wait to be acknowledged, with the times at which they were stored."""
        query = "SELECT alert_id, escalates_from FROM alerts WHERE escalates_from IS NOT NULL"
        return dict(self.db.execute(query))

    def escalate(self, alert_id: str) -> None:
        def write(db: sqlite3.Connection) -> None:
            if not (alert := find_alert(db, alert_id)).HasField("review"):
                self._add(db, events.escalated(alert, time.time_ns()))

        self.db.run(write)
        self._announce()

    def active(self) -> list[Alert]:
        query = "SELECT message FROM alerts WHERE stored_end IS NULL"
        return self.db.run(lambda db: [Alert.FromString(each) for [each] in db.execute(query)])

    def follow(
        self, request: api.SubscribeAlertsRequest, seconds: float = 0
    ) -> list[api.SubscribeAlertsResponse]:
        """What comes after the cursor, within this time. Without a cursor, one for now.

        A cursor is the last event given, and the newest at the time of subscribing. Up to that
        one, only the events of alerts that last are given.
        """
        cameras = camera_list(request.camera_ids)
        with self.db.lock:
            [[newest]] = self.db.execute(f"SELECT {_NEWEST}")
            if not request.cursor:
                return [api.SubscribeAlertsResponse(cursor=f"0-{newest}")]
            after, joined = Cursor.parse(request.cursor)
            if max(after, joined) > newest:
                raise BadInputError(f"{request.cursor} is not a cursor of this service's alerts")
            query = (
                "SELECT sequence, message FROM events WHERE sequence IN (SELECT events.sequence"
                f" FROM alerts CROSS JOIN events ON {of_alert('alert_id')}"
                " WHERE stored_end IS NULL) AND sequence BETWEEN :after + 1 AND :joined"
                f" AND {ON_CAMERAS} UNION ALL SELECT sequence, message FROM events"
                f" WHERE sequence > max(:after, :joined) AND {ON_CAMERAS}"
                f" ORDER BY 1 LIMIT {BATCH_SIZE}"
            )
            values = {"after": after, "joined": joined, "cameras": cameras}
            rows = self.db.lock.wait_for(lambda: self._events(query, values), seconds)
        # Of the events that are left out, the caller needs at most a cursor that passes them.
        return [
            api.SubscribeAlertsResponse(cursor=f"{sequence}-{joined}", event=shown)
            for sequence, event in rows
            if (shown := event if _is_asked_for(event, request) else None)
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

        self.db.run(write)

    def register(self, receivers: Sequence[str]) -> None:
        """A new receiver starts from now."""
        self._receivers = receivers
        self.db.run(self._add_receivers)
        self.db.execute(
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
        self.db.execute("UPDATE receivers SET sequence = ? WHERE name = ?", [sequence, receiver])

    def prune(self, days: float, now: float) -> None:
        """Removes some alerts that ended long ago. For a receiver, they wait twice as long."""

        def remove(db: sqlite3.Connection) -> None:
            old = db.execute(
                f"SELECT alert_id FROM alerts LEFT JOIN events ON {END_OF_ALERT}"
                " WHERE NOT is_locked AND stored_end < ? AND (stored_end < ? OR NOT EXISTS"
                " (SELECT 1 FROM receivers WHERE sequence < events.sequence))"
                f" LIMIT {PRUNE_ALERTS}",
                [now - days * 86400, now - 2 * days * 86400],
            ).fetchall()
            db.executemany("DELETE FROM alerts WHERE alert_id = ?", old)
            db.executemany(f"DELETE FROM events WHERE {of_alert('?1')}", old)

        self.db.run(remove)

    def _add(self, db: sqlite3.Connection, event: AlertEvent) -> None:
        alert = event.alert
        row = [event.event_id, alert.camera_id, event.SerializeToString()]
        added = db.execute("INSERT OR IGNORE INTO events VALUES (NULL, ?, ?, ?)", row)
        if not added.rowcount:
            return
        _apply(db, added.lastrowid, event)
        is_new = (
            event.event == events.RAISED and _is_news(db, alert) and not alert.HasField("review")
        )
        if is_new and alert.kind in self.escalating_kinds:
            change = "UPDATE alerts SET escalates_from = ? WHERE alert_id = ?"
            db.execute(change, [time.time(), alert.alert_id])

    def _announce(self) -> None:
        with self.db.lock:
            self.db.lock.notify_all()
        self.on_events()

    def _events(self, query: str, values: dict[str, object]) -> list[tuple[int, AlertEvent]]:
        return self.db.run(
            lambda db: [(n, AlertEvent.FromString(each)) for n, each in db.execute(query, values)]
        )

    def _add_receivers(self, db: sqlite3.Connection) -> None:
        rows = [[name] for name in self._receivers]
        db.executemany(f"INSERT OR IGNORE INTO receivers VALUES (?, {_NEWEST})", rows)

    def _mend(self, db: sqlite3.Connection) -> None:
        for sequence, message in db.execute("SELECT sequence, message FROM events ORDER BY 1"):
            _apply(db, sequence, AlertEvent.FromString(message))
        self._add_receivers(db)


def _is_asked_for(event: AlertEvent, request: api.SubscribeAlertsRequest) -> bool:
    return (request.include_replays or not event.alert.replay) and (
        request.include_reviews or event.event not in AFTERWARDS
    )


def _with_review(db: sqlite3.Connection, event: AlertEvent) -> AlertEvent:
    """The alerter knows nothing of reviews. A new alert gets its muted track's or incident's."""
    event = copy.copy(event)
    alert = event.alert
    if stored := _stored(db, alert.alert_id):
        _copy_review(stored, alert)
    for earlier in alerts_of(db, alert.detection.track_id) if not stored else ():
        if earlier.review.muted and earlier.kind in (alert.kind, events.TARGET):
            alert.review.CopyFrom(earlier.review)
            alert.review.note, alert.review.locked = "", False
    for other in related_alerts(db, alert) if not (stored or alert.HasField("review")) else ():
        if other.HasField("review") and other.kind in (alert.kind, events.TARGET):
            alert.review.CopyFrom(other.review)
            alert.review.verdict, alert.review.note, alert.review.locked = "", "", False
    return event


def _is_news(db: sqlite3.Connection, alert: Alert) -> bool:
    """Whether it is live, and no other alert of its incident has said as much."""
    told = (each.kind in (alert.kind, events.TARGET) for each in related_alerts(db, alert))
    return not (alert.replay or any(told))


def _stored(db: sqlite3.Connection, alert_id: str) -> Alert | None:
    found = db.execute("SELECT message FROM alerts WHERE alert_id = ?", [alert_id]).fetchone()
    return found and Alert.FromString(found[0])


def _copy_review(source: Alert, target: Alert) -> None:
    for name in ("review", "escalation_time"):
        target.ClearField(name)
        if source.HasField(name):
            getattr(target, name).CopyFrom(getattr(source, name))


def _apply(db: sqlite3.Connection, sequence: int | None, event: AlertEvent) -> None:
    alert, track_id = event.alert, event.alert.detection.track_id
    if event.event not in AFTERWARDS:
        has_ended = event.event == events.ENDED
        end = (alert.end_time.ToNanoseconds(), time.time()) if has_ended else (None, None)
        start = (sequence, alert.alert_id, alert.camera_id, alert.start_time.ToNanoseconds())
        is_waiting = alert.kind in events.TRACK_KINDS and _is_news(db, alert)
        db.execute(
            "INSERT INTO alerts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, 0, ?, NULL, ?)"
            " ON CONFLICT (alert_id) DO UPDATE SET camera_id = ?3, end_ns = ?5, stored_end = ?6,"
            " message = ?7, escalates_from = iif(?6 AND NOT is_waiting, NULL, escalates_from)"
            ", incident_id = ?11 WHERE stored_end IS NULL",
            [
                *start,
                *end,
                alert.SerializeToString(),
                alert.kind,
                track_id,
                is_waiting,
                alert.incident_id or None,
            ],
        )
    elif stored := _stored(db, alert.alert_id):
        _copy_review(alert, stored)
        db.execute(
            "UPDATE alerts SET message = ?, escalates_from = NULL WHERE alert_id = ?",
            [stored.SerializeToString(), alert.alert_id],
        )
    if alert.HasField("review"):
        db.execute(
            "UPDATE alerts SET verdict = ?, is_locked = ?, is_waiting = 0 WHERE alert_id = ?",
            [alert.review.verdict, alert.review.locked, alert.alert_id],
        )
    if (event.event, alert.kind) == (events.RAISED, events.TARGET):
        db.execute(
            "UPDATE alerts SET is_waiting = 0, escalates_from = NULL"
            " WHERE (track_id = ? OR incident_id = ?) AND kind = ?",
            [track_id, alert.incident_id, events.UNIDENTIFIED],
        )


def _fill_in_older_rows(db: sqlite3.Connection) -> None:
    query = "SELECT sequence, message FROM alerts WHERE track_id IS NULL"
    for sequence, message in db.execute(query).fetchall():
        alert = Alert.FromString(message)
        row = [alert.kind, alert.detection.track_id, sequence]
        db.execute("UPDATE alerts SET kind = ?, track_id = ? WHERE sequence = ?", row)
