"""Reads the stored alerts."""

import json
import sqlite3

from irwatch.classes import VERDICTS
from irwatch.errors import BadInputError
from irwatch.site.events import ENDED, KINDS, REVIEWED
from irwatch.v1 import service_pb2 as api
from irwatch.v1.alerts_pb2 import Alert, AlertEvent, Review
from orchestrator.alerts.schema import ALERT_OF_END, of_alert
from orchestrator.storage.filters import ON_CAMERAS, camera_list, full_id
from orchestrator.storage.paging import INT64, bounds_of, make_token, page_size, parse_token

MAX_PAGE_THUMBNAILS = 200
MAX_RELATED = 500
REVIEWS = {
    "": "1",
    "waiting": "is_waiting",
    "unreviewed": "verdict IS NULL",
    "acknowledged": "verdict IS NOT NULL",
    "locked": "is_locked",
} | {each: f"verdict = '{each}'" for each in VERDICTS}


def query_alerts(
    db: sqlite3.Connection, request: api.QueryAlertsRequest
) -> api.QueryAlertsResponse:
    size, (start, end) = page_size(request.page_size), bounds_of(request.time_range)
    size = min(size, MAX_PAGE_THUMBNAILS) if request.with_thumbnails else size
    [before] = parse_token(request.page_token, [int]) if request.page_token else [INT64]
    review, kinds = request.review.strip().lower(), {each.strip().lower() for each in request.kinds}
    if review not in REVIEWS:
        raise BadInputError(
            f"a review is one of {', '.join(list(REVIEWS)[1:])}, not {review[:40]!r}"
        )
    if wrong := kinds - set(KINDS):
        raise BadInputError(f"a kind is one of {', '.join(KINDS)}, not {min(wrong)[:40]!r}")
    source = (
        "(SELECT events.sequence, alerts.camera_id, start_ns, end_ns, stored_end, alerts.message,"
        f" kind, verdict, is_locked, is_waiting FROM events CROSS JOIN alerts ON {ALERT_OF_END}"
        f" WHERE event_id LIKE '%-{ENDED}')"
        if request.ended
        else "alerts"
    )
    rows = db.execute(
        f"SELECT sequence, message FROM {source} WHERE sequence < :before AND {ON_CAMERAS}"
        f" AND start_ns < :end AND coalesce(end_ns >= :start, 1) AND {REVIEWS[review]}"
        f" {'AND kind IN (SELECT value FROM json_each(:kinds))' * bool(kinds)}"
        f" {'AND stored_end IS NULL' * request.active} ORDER BY sequence DESC LIMIT {size + 1}",
        {"before": before, "start": start, "end": end, "kinds": json.dumps(list(kinds))}
        | {"cameras": camera_list(request.camera_ids)},
    ).fetchall()
    return api.QueryAlertsResponse(
        alerts=[Alert.FromString(each) for _, each in rows[:size]],
        next_page_token=make_token([rows[size - 1][0]]) if len(rows) > size else "",
    )


def find_alert(db: sqlite3.Connection, alert_id: str) -> Alert:
    whole = full_id(db, "alerts", "alert_id", alert_id)
    [message] = db.execute("SELECT message FROM alerts WHERE alert_id = ?", [whole]).fetchone()
    return Alert.FromString(message)


def alerts_of(db: sqlite3.Connection, track_id: str) -> list[Alert]:
    """Oldest first."""
    query = "SELECT message FROM alerts WHERE track_id = ? ORDER BY sequence"
    return [Alert.FromString(each) for [each] in db.execute(query, [track_id])] if track_id else []


def related_alerts(db: sqlite3.Connection, alert: Alert) -> list[Alert]:
    """The others of its incident, oldest first."""
    query = "SELECT message FROM alerts WHERE incident_id = ? AND alert_id != ? ORDER BY sequence"
    rows = db.execute(f"{query} LIMIT {MAX_RELATED}", [alert.incident_id, alert.alert_id])
    return [Alert.FromString(each) for [each] in rows]


def events_of(db: sqlite3.Connection, alert_id: str) -> list[AlertEvent]:
    query = f"SELECT message FROM events WHERE {of_alert('?1')} ORDER BY sequence"
    return [AlertEvent.FromString(each) for [each] in db.execute(query, [alert_id])]


def reviews_in(events: list[AlertEvent]) -> list[Review]:
    return [each.alert.review for each in events if each.event == REVIEWED]


def seconds_since_end(db: sqlite3.Connection, alert_id: str, now: float) -> float | None:
    """Since its end was stored, or None while it lasts."""
    query = "SELECT abs(? - stored_end) FROM alerts WHERE alert_id = ?"
    return next((seconds for [seconds] in db.execute(query, [now, alert_id])), None)


def locked_alerts(db: sqlite3.Connection) -> list[str]:
    return [each for [each] in db.execute("SELECT alert_id FROM alerts WHERE is_locked")]


def cameras_with_alerts(db: sqlite3.Connection) -> list[str]:
    return [each for [each] in db.execute("SELECT DISTINCT camera_id FROM alerts") if each]
