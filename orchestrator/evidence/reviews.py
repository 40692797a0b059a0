"""Takes people's reviews of alerts, and their verdicts on tracks."""

import contextlib
import copy
import sqlite3
import threading
import time
from collections.abc import Callable

from irwatch.classes import VERDICTS
from irwatch.errors import BadInputError, LimitError, NotFoundError
from irwatch.limits import MAX_NOTE_LENGTH
from irwatch.v1 import review_pb2 as api
from irwatch.v1.alerts_pb2 import Alert
from irwatch.v1.looks_pb2 import TrackLooks
from irwatch.v1.types_pb2 import Track
from orchestrator.alerts.queries import alerts_of, find_alert, related_alerts
from orchestrator.alerts.store import AlertStore
from orchestrator.evidence.verdicts import Verdicts
from orchestrator.history.attachments import looks_at
from orchestrator.history.queries import find_track
from orchestrator.storage.database import Database


class Reviews:
    def __init__(
        self, alerts: AlertStore, history: Database, verdicts: Verdicts, on_lock: Callable[[], None]
    ) -> None:
        self._alerts, self._history, self._verdicts = alerts, history, verdicts
        self._on_lock, self._lock = on_lock, threading.Lock()

    def review(self, request: api.ReviewAlertRequest) -> api.ReviewAlertResponse:
        """It acknowledges the track's earlier alerts too, and the others of its incident."""
        if len(request.note) > MAX_NOTE_LENGTH:
            raise LimitError(f"a note has at most {MAX_NOTE_LENGTH:,} characters")
        verdict = _checked(request.verdict) if request.HasField("verdict") else None
        found = self._alerts.db.read(lambda db: find_alert(db, request.alert_id))
        track_id = found.detection.track_id
        if (verdict or request.muted) and not track_id:
            raise BadInputError(f"a {found.kind} alert has no track to judge or to mute")

        def change(db: sqlite3.Connection) -> list[Alert]:
            alerts = alerts_of(db, track_id) or [find_alert(db, found.alert_id)]
            place = [each.alert_id for each in alerts].index(found.alert_id)
            changes: list[dict[str, object]] = [{} for _ in alerts]
            for name, value in (("verdict", verdict), ("muted", request.muted)):
                for each in changes if request.HasField(name) else ():  # type: ignore[arg-type]
                    each[name] = value
            for name, value in (("note", request.note.strip()), ("locked", request.locked)):
                if request.HasField(name):  # type: ignore[arg-type]
                    changes[place][name] = value
            shared = {name: value for name, value in changes[place].items() if name == "muted"}
            others = [
                each for each in related_alerts(db, found) if each.detection.track_id != track_id
            ]
            return [each for each in others if _apply(each, shared, request.reviewer)] + [
                alert
                for number, alert in enumerate(alerts)
                # Nobody has seen a later alert, so only a verdict speaks for it.
                if number <= place or verdict or alert.HasField("review")
                if _apply(alert, changes[number], request.reviewer)
            ]

        with self._lock:
            if track_id and verdict is not None:
                self._judge(self._what_was_seen(track_id, found), verdict, request.reviewer)
            self._alerts.review(change)
        if request.HasField("locked"):
            self._on_lock()
        alert = self._alerts.db.read(lambda db: find_alert(db, found.alert_id))
        return api.ReviewAlertResponse(alert=alert)

    def judge(self, request: api.JudgeTrackRequest) -> api.JudgeTrackResponse:
        verdict = _checked(request.verdict)
        with self._lock:
            track, _ = seen = self._what_was_seen(request.track_id)
            self._judge(seen, verdict, request.reviewer)
            self._alerts.review(
                lambda db: [
                    alert
                    for alert in alerts_of(db, track.track_id)
                    if verdict or alert.HasField("review")
                    if _apply(alert, {"verdict": verdict}, request.reviewer)
                ]
            )
        return api.JudgeTrackResponse()

    def _what_was_seen(self, track_id: str, alert: Alert | None = None) -> tuple[Track, TrackLooks]:
        """From the history or, once retention has taken that, from an earlier verdict."""

        def read(db: sqlite3.Connection) -> tuple[Track, TrackLooks]:
            track = find_track(db, track_id)
            return track, looks_at(db, track.track_id)

        with contextlib.suppress(NotFoundError):
            return self._history.read(read)
        try:
            verdict, looks = self._verdicts.find(track_id)
            return verdict.track, looks
        except NotFoundError:
            if alert is None:
                raise
        label, start = alert.detection.label, alert.start_time
        track = Track(track_id=track_id, camera_id=alert.camera_id, label=label, first_time=start)
        return track, TrackLooks()

    def _judge(self, seen: tuple[Track, TrackLooks], verdict: str, reviewer: str) -> None:
        record = api.Verdict(verdict=verdict, reviewer=reviewer, track=seen[0])
        record.time.FromNanoseconds(time.time_ns())
        self._verdicts.put(record, seen[1])


def _checked(verdict: str) -> str:
    if (name := verdict.strip().lower()) and name not in VERDICTS:
        raise BadInputError(f"a verdict is one of {', '.join(VERDICTS)}, not {verdict[:40]!r}")
    return name


def _apply(alert: Alert, changes: dict[str, object], reviewer: str) -> bool:
    """Returns whether anything has changed."""
    before, is_first, review = copy.copy(alert.review), not alert.HasField("review"), alert.review
    for name, value in changes.items():
        setattr(review, name, value)
    if not is_first and review == before:
        return False
    review.reviewer = reviewer
    review.time.FromNanoseconds(time.time_ns())
    if is_first:
        review.acknowledged_by = reviewer
        review.acknowledge_time.CopyFrom(review.time)
    return True
