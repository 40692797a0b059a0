"""Watches the results and the cameras, and stores the alerts that they raise."""

import logging
from collections import deque
from collections.abc import Callable, Sequence

import redis

from irwatch.results.json_form import state_name
from irwatch.site.alerts import TargetAlerts
from irwatch.site.events import RAISED
from irwatch.v1 import types_pb2 as types
from irwatch.v1.alerts_pb2 import AlertEvent
from orchestrator.alerts.cameras import CameraAlerts
from orchestrator.alerts.store import AlertStore
from orchestrator.cameras.listing import list_cameras
from orchestrator.settings.service import Settings
from orchestrator.storage.result_stream import START, Cursor, Entry, newest_cursor
from workers.ledger.ledger import REMOVED, Ledger

log = logging.getLogger(__name__)

CAMERA_SECONDS = 0.5
SAVE_SECONDS = 5


class Alerter:
    """A consumer of the results."""

    trouble = "alerts are held up"

    def __init__(
        self,
        settings: Settings,
        ledger: Ledger,
        store: AlertStore,
        start: Cursor,
        on_events: Callable[[], None],
    ) -> None:
        """`start` is its place in the stream of results, if it has stored none."""
        self._ledger, self._store, self._on_events = ledger, store, on_events
        self._days = settings.retention.days
        self._saved, targets = store.progress() or (start, "{}")
        self.cursor, active = self._saved, store.active()
        self._targets = TargetAlerts(targets, active)
        self._cameras = CameraAlerts(settings.alerts.camera_seconds, active)
        self._known: list[types.Camera] = []
        # Cameras that have stopped watching, each with the place at which its results end.
        self._stopped: deque[tuple[Cursor, str]] = deque()
        self._unsaved: list[AlertEvent] = []
        self._cameras_due = self._save_due = 0.0

    def consume(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            message = entry.message
            if isinstance(message, types.FrameResult):
                self._unsaved += self._targets.update(message)
            elif not entry.ends_source:
                _log_state(message)
                if message.state == types.CAMERA_STATE_FINISHED or message.reason == REMOVED:
                    self._unsaved += self._targets.end_all(message.camera_id)
            self.cursor = entry.cursor
            self._end_stopped()
        if self._unsaved:
            self._save()

    def maintain(self, now: float) -> bool:
        if now > self._cameras_due:
            self._cameras_due = now + CAMERA_SECONDS
            self._check_cameras(now)
        if self._unsaved or (now > self._save_due and self.cursor != self._saved):
            self._save_due = now + SAVE_SECONDS
            self._save()
        return False

    def sync(self) -> Cursor:
        return self._saved

    def _check_cameras(self, now: float) -> None:
        try:
            self._known = list_cameras(self._ledger, types.CAMERA_STATE_STARTING)
            end = newest_cursor(self._ledger.redis)
            missing = set(self._targets.cameras) - {each.camera_id for each in self._known}
        except redis.RedisError:
            end, missing = START, set()
            for camera in self._known:
                if camera.state != types.CAMERA_STATE_FINISHED:
                    camera.state = types.CAMERA_STATE_DOWN
                    camera.reason = "the durable Redis is down"
        events = list(self._cameras.update(self._known, now))
        self._unsaved += events
        failed = {each.alert.camera_id for each in events if each.event == RAISED}
        self._stopped += ((end, name) for name in missing | failed)
        self._end_stopped()

    def _end_stopped(self) -> None:
        """Any sooner, a camera's last results would raise its targets' alerts again."""
        while self._stopped and self._stopped[0][0] <= self.cursor:
            self._unsaved += self._targets.end_all(self._stopped.popleft()[1])

    def _save(self) -> None:
        self._store.save(self._unsaved, self.cursor, self._targets.snapshot())
        events, self._unsaved, self._saved = self._unsaved, [], self.cursor
        for event in events:
            alert = event.alert
            fields = {
                "camera_id": alert.camera_id,
                "alert_id": alert.alert_id,
                "event": event.event,
            }
            log.info("alert %s: %s", event.event, alert.summary, extra=fields)
        if events:
            self._on_events()
        self._store.prune(self._days)


def _log_state(event: types.CameraEvent) -> None:
    state, reason = state_name(event.state), event.reason and f": {event.reason}"
    if event.reason == REMOVED:
        state, reason = "removed", ""
    fields = {"camera_id": event.camera_id, "state": state}
    log.info("camera %r is %s%s", event.camera_id, state, reason, extra=fields)
