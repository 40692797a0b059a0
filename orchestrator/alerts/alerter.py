"""Watches the results, the cameras and the service, and stores the alerts that they raise."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence

import redis
from google.protobuf.json_format import ParseError

from irwatch.errors import DAMAGED_STATE
from irwatch.fusion.fuser import Fuser
from irwatch.fusion.incidents import Incidents
from irwatch.results.json_form import state_name
from irwatch.site.alerts import TargetAlerts
from irwatch.site.events import DAMAGE, PROBLEM
from irwatch.site.knocks import KNOCKED
from irwatch.v1 import types_pb2 as types
from irwatch.v1.alerts_pb2 import AlertEvent
from orchestrator.alerts.cameras import CameraAlerts
from orchestrator.alerts.notices import Notices
from orchestrator.alerts.service import ServiceAlerts
from orchestrator.alerts.store import AlertStore
from orchestrator.coverage import causes
from orchestrator.coverage.monitor import Monitor
from orchestrator.settings.service import Settings
from orchestrator.storage.result_stream import START, Cursor, Entry, newest_cursor
from workers.ledger.ledger import Ledger
from workers.ledger.record import REMOVED

log = logging.getLogger(__name__)

CAMERA_SECONDS = 0.25
SAVE_SECONDS = 5
# A knock is noted again this often, before its notice lapses.
RENOTE_FRAMES = 2000


class Alerter:
    """A consumer of the results."""

    trouble = "alerts are held up"

    def __init__(
        self,
        settings: Settings,
        ledger: Ledger,
        store: AlertStore,
        monitor: Monitor,
        notices: Notices,
        start: Cursor = START,
        problems: Callable[[], Mapping[str, str]] = dict,
        fuser: Fuser | None = None,
    ) -> None:
        """`start` is its place in the stream of results, if it has stored none."""
        self._ledger, self._store, self._monitor, self._notices = ledger, store, monitor, notices
        self._days, self._seconds = settings.retention.days, settings.alerts.camera_seconds
        self._saved, targets = store.progress() or (start, "{}")
        self.cursor, active = self._saved, store.active()
        try:
            self._targets = TargetAlerts(targets, active)
        except (ValueError, TypeError, ParseError):
            notices.on_damage("the list of targets", "their alerts are raised anew")
            self._targets = TargetAlerts(active=active)
        self._incidents = Incidents(fuser or Fuser())
        self._knocked: set[str] = set()
        self._cameras = CameraAlerts(self._seconds, active)
        self._service = ServiceAlerts(monitor, notices, problems, active)
        # Cameras that have stopped watching, each with the place at which its results end.
        self._stopped: deque[tuple[Cursor, str]] = deque()
        self._unsaved: list[AlertEvent] = list(self._targets.end_strays())
        self._cameras_due = self._save_due = 0.0

    def consume(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            message = entry.message
            if isinstance(message, types.FrameResult):
                self._unsaved += self._alerts_in(message, entry)
                self._note_knock(message)
                if message.notice.startswith(DAMAGED_STATE):
                    subject = f"camera {message.camera_id!r}"
                    self._notices.add(DAMAGE, subject, f"{subject}: {message.notice}")
            elif not (entry.ends_source or entry.is_lost):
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
            self._unsaved += self._service.update(now)
            if self._monitor.has_looked:
                self._unsaved += self._cameras.update(self._monitor.conditions, now)
                self._check_targets(now)
        if self._unsaved or now > self._save_due:
            self._save()
            self._save_due = now + SAVE_SECONDS
        return False

    def sync(self) -> Cursor:
        return self._saved

    def _alerts_in(self, result: types.FrameResult, entry: Entry) -> Iterator[AlertEvent]:
        pose = entry.pose
        result = self._incidents.decided(result, pose, self._targets.by_track)
        place = self._incidents.standing if pose and not entry.is_replay else None
        return self._targets.update(result, entry.is_replay, place)

    def _note_knock(self, result: types.FrameResult) -> None:
        camera_id, is_knocked = result.camera_id, result.notice.startswith(KNOCKED)
        if is_knocked or camera_id in self._knocked:
            subject = f"the pose of {camera_id!r}"
            if is_knocked and (
                camera_id not in self._knocked or result.frame_index % RENOTE_FRAMES == 0
            ):
                self._notices.add(PROBLEM, subject, f"camera {camera_id!r}: {result.notice}")
                self._knocked.add(camera_id)
            elif not result.notice:
                self._notices.remove(subject)
                self._knocked.remove(camera_id)

    def _check_targets(self, now: float) -> None:
        """Those of a camera that is gone, or has long had no picture, are no longer known."""
        unseen = [
            name
            for name in self._targets.cameras
            if (each := self._monitor.conditions.get(name))
            and each.cause in causes.FAULTS
            and each.cause != causes.OVERLOADED
            and now >= each.since + self._seconds
        ]
        gone = set(self._targets.cameras) - self._monitor.conditions.keys()
        if unseen or gone:
            try:
                end = newest_cursor(self._ledger.redis)
                unseen += [name for name in gone if not self._ledger.find(name)]
            except redis.RedisError:
                end = START
            waiting = {name for _, name in self._stopped}
            self._stopped += ((end, name) for name in unseen if name not in waiting)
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
        self._store.prune(self._days, self._monitor.retention_time())


def _log_state(event: types.CameraEvent) -> None:
    state, reason = state_name(event.state), event.reason and f": {event.reason}"
    if event.reason == REMOVED:
        state, reason = "removed", ""
    fields = {"camera_id": event.camera_id, "state": state}
    log.info("camera %r is %s%s", event.camera_id, state, reason, extra=fields)
