"""Gathers all that is stored about an alert, and keeps it from retention while it is locked."""

import contextlib
import sqlite3
import time
from collections.abc import Callable

from irwatch.errors import NotFoundError
from irwatch.limits import MAX_PAGE_SIZE
from irwatch.site.events import TRACK_KINDS
from irwatch.v1 import service_pb2 as api
from irwatch.v1.alerts_pb2 import Alert
from irwatch.v1.head_pb2 import GetPiecesRequest, GetPiecesResponse
from irwatch.v1.review_pb2 import Clip, GetAlertRequest, GetAlertResponse, Period
from irwatch.v1.types_pb2 import Track
from orchestrator.alerts import queries as alerts
from orchestrator.coverage.queries import query_coverage
from orchestrator.evidence.clip_store import ClipStore, Window
from orchestrator.evidence.clips import RECORDING_SECONDS, describe, period, window_of
from orchestrator.history.attachments import setup_at, snapshot_at, thumbnail_of
from orchestrator.history.queries import find_track, path_between
from orchestrator.storage.database import Database
from orchestrator.storage.paging import INT64
from orchestrator.world.store import fixes_fed_by

PAGE_BYTES = 2**21


class Cases:
    def __init__(
        self,
        alerts_db: Database,
        history: Database,
        coverage: Database,
        world: Database,
        clips: ClipStore,
        site_name: str,
        collect: Callable[[], object],
    ) -> None:
        """`collect` fetches the video that still waits on the nodes."""
        self._alerts, self._history, self._coverage = alerts_db, history, coverage
        self._world = world
        self._clips, self._site_name, self._collect = clips, site_name, collect

    def query(self, request: api.QueryAlertsRequest) -> api.QueryAlertsResponse:
        page = self._alerts.read(lambda db: alerts.query_alerts(db, request))

        def add_thumbnails(db: sqlite3.Connection) -> None:
            for alert in page.alerts:
                if jpeg := thumbnail_of(db, alert.detection.track_id):
                    alert.thumbnail = jpeg

        if request.with_thumbnails:
            self._history.read(add_thumbnails)
        return page

    def get(self, request: GetAlertRequest) -> GetAlertResponse:
        self._collect()
        return self._case(self._alert(request.alert_id), request.part)

    def pieces(self, request: GetPiecesRequest) -> GetPiecesResponse:
        window, clip = self._clip(self._alert(request.alert_id))
        if request.HasField("part"):
            start_ns, end_ns = _bounds(_part(clip, request.part))
            window = window._replace(start_ns=start_ns, end_ns=end_ns)
        page, size = GetPiecesResponse(), 0
        for row in (each for each in self._clips.rows(window) if each["id"] > request.after):
            if page.pieces and size + row["bytes"] > PAGE_BYTES:
                break
            if piece := self._clips.read(row):
                page.pieces.append(piece)
                page.last, size = row["id"], size + row["bytes"]
        return page

    def keep_locked(self) -> None:
        """Brings the locks into line with the alerts' reviews. Call it often."""
        store = self._clips.db
        with store.lock:
            locked = set(self._alerts.read(alerts.locked_alerts))
            ends = dict(store.execute("SELECT alert_id, end_ns FROM locks"))
            for alert_id in ends.keys() - locked:
                for table in ("copies", "locks"):
                    store.execute(f"DELETE FROM {table} WHERE alert_id = ?", [alert_id])
            for alert_id in (each for each in locked if ends.get(each, INT64) == INT64):
                self._lock(self._alert(alert_id), is_new=alert_id not in ends)

    def _lock(self, alert: Alert, is_new: bool) -> None:
        """One that still lasts holds all of its camera's later video, until it is complete."""
        window, clip = self._clip(alert)
        if clip.is_recording and not is_new:
            return
        start_ns = min([window.start_ns, *(row["key_ns"] for row in self._clips.rows(window))])
        numbers = range(0 if clip.is_recording else max(1, len(clip.parts)))
        copies = [(alert.alert_id, n, self._case(alert, n).SerializeToString()) for n in numbers]
        row = [alert.alert_id, alert.camera_id, start_ns, window.end_ns if copies else INT64]

        def write(db: sqlite3.Connection) -> None:
            db.executemany("REPLACE INTO copies VALUES (?, ?, ?)", copies)
            db.execute("REPLACE INTO locks VALUES (?, ?, ?, ?)", row)

        self._clips.db.run(write)

    def _alert(self, alert_id: str) -> Alert:
        return self._alerts.read(lambda db: alerts.find_alert(db, alert_id))

    def _track(self, alert: Alert) -> Track | None:
        with contextlib.suppress(NotFoundError):
            return self._history.read(lambda db: find_track(db, alert.detection.track_id))
        return None

    def _clip(self, alert: Alert) -> tuple[Window, Clip]:
        age = self._alerts.read(
            lambda db: alerts.seconds_since_end(db, alert.alert_id, time.time())
        )
        is_open = age is None and alert.kind in TRACK_KINDS
        track = self._track(alert) if is_open else None
        window = window_of(alert, track.last_time.ToNanoseconds() if track else 0)
        if alert.kind not in TRACK_KINDS:
            age = abs(time.time() - alert.start_time.seconds)
        may_grow = (age or 0) < RECORDING_SECONDS
        return window, describe(window, self._clips.rows(window), may_grow, is_open)

    def _case(self, alert: Alert, number: int) -> GetAlertResponse:
        events = self._alerts.read(lambda db: alerts.events_of(db, alert.alert_id))
        case = GetAlertResponse(
            alert=alert, reviews=alerts.reviews_in(events), site_name=self._site_name
        )
        case.related.extend(self._alerts.read(lambda db: alerts.related_alerts(db, alert)))
        if not alert.camera_id:
            return case
        window, clip = self._clip(alert)
        case.clip.CopyFrom(clip)
        whole = period(window.start_ns, window.end_ns)
        start_ns, end_ns = _bounds(_part(clip, number) if clip.parts or number else whole)
        # The path is whole even where the video is not.
        start_ns = start_ns if number else window.start_ns
        end_ns = end_ns if number + 1 < len(clip.parts) else window.end_ns
        query = "SELECT message FROM copies WHERE alert_id = ? AND part = ?"
        for [message] in self._clips.db.execute(query, [alert.alert_id, number]):
            kept = GetAlertResponse.FromString(message)
            for name in ("alert", "reviews", "clip", "related"):
                kept.ClearField(name)
            case.MergeFrom(kept)
            return case
        during = api.TimeRange(start=whole.start, end=whole.end)
        asked = api.QueryCoverageRequest(
            camera_ids=[alert.camera_id], time_range=during, gaps=True, page_size=MAX_PAGE_SIZE
        )
        if not alert.replay:
            case.gaps.extend(
                reversed(self._coverage.read(lambda db: query_coverage(db, asked)).spans)
            )
        if track := self._track(alert):
            first = events[0].alert if events else alert
            case.track.CopyFrom(track)
            case.fixes.extend(
                self._world.read(lambda db: fixes_fed_by(db, track.track_id, start_ns, end_ns))
            )
            case.MergeFrom(self._history.read(lambda db: _seen(db, first, track, start_ns, end_ns)))
        return case


def _seen(
    db: sqlite3.Connection, raised: Alert, track: Track, start_ns: int, end_ns: int
) -> GetAlertResponse:
    camera_id, track_id = track.camera_id, track.track_id
    return GetAlertResponse(
        path=path_between(db, track_id, start_ns, end_ns),
        setup=setup_at(db, camera_id, raised.frame_index),
        snapshot=snapshot_at(db, camera_id, raised.start_time.ToNanoseconds(), track_id),
    )


def _part(clip: Clip, number: int) -> Period:
    if number >= len(clip.parts):
        raise NotFoundError(f"the clip has {len(clip.parts)} parts, which count from 0")
    return clip.parts[number]


def _bounds(part: Period) -> tuple[int, int]:
    return part.start.ToNanoseconds(), part.end.ToNanoseconds()
