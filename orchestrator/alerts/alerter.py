"""Watches the results and the cameras, stores what they raise, and has it sent."""

import contextlib
import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import redis

from irwatch.camera_setup import Setup
from irwatch.results import state_name
from irwatch.v1 import types_pb2 as types
from irwatch.v1.alerts_pb2 import AlertEvent
from irwatch.v1.setup_pb2 import CameraSetup
from orchestrator.alerts.cameras import CameraWatch
from orchestrator.alerts.courier import Courier
from orchestrator.alerts.events import RAISED
from orchestrator.alerts.senders import MqttSender, Sender, WebhookSender
from orchestrator.alerts.settings import AlertSettings
from orchestrator.alerts.store import AlertStore
from orchestrator.alerts.targets import TargetWatch
from orchestrator.camera_list import list_cameras
from orchestrator.result_stream import BATCH_SIZE, Cursor, Entry, read_after
from workers.ledger import REMOVED, Ledger

log = logging.getLogger(__name__)

TICK_SECONDS = 0.1
CAMERA_SECONDS = 0.5
SAVE_SECONDS = 5


class Alerter(contextlib.AbstractContextManager["Alerter"]):
    """In a thread and a file of its own, so that no work on the history delays an alert."""

    def __init__(
        self, settings: AlertSettings, days: float, path: Path, ledger: Ledger, start: Cursor
    ) -> None:
        """`start` is its place in the stream of results, if it has stored none."""
        senders: list[Sender] = [
            *map(WebhookSender, settings.webhooks),
            *map(MqttSender, settings.mqtt),
        ]
        self._ledger, self._days, self._problem = ledger, days, ""
        self.store = AlertStore(path)
        self.saved, targets = self.store.progress() or (start, "{}")
        self._cursor, active = self.saved, self.store.active()
        rules = Setup.model_construct(rules=settings.rules).as_message().rules
        self._targets = TargetWatch(rules, targets, active)
        self._cameras = CameraWatch(settings.camera_seconds, active)
        self._known: list[types.Camera] = []
        self._unsaved: list[AlertEvent] = []
        self._cameras_due = self._save_due = 0.0
        self.store.enrol([each.key for each in senders])
        self._couriers = [
            Courier(self.store, each) for each in {s.key: s for s in senders}.values()
        ]
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        for courier in self._couriers:
            courier.stop()
        self.store.__exit__()

    @property
    def problems(self) -> list[str]:
        return list(filter(None, [self._problem, *(each.problem for each in self._couriers)]))

    def _run(self) -> None:
        while not self._stopping.wait(TICK_SECONDS):
            try:
                self._tick(time.monotonic())
                self._problem = ""
            except Exception as error:  # Whatever it is, alerts must not stop unnoticed.
                problem = f"alerts are held up: {error}"
                if not self._problem:
                    log.warning("%s", problem, exc_info=not isinstance(error, sqlite3.Error))
                self._problem = problem

    def _tick(self, now: float) -> None:
        if now > self._cameras_due:
            self._cameras_due = now + CAMERA_SECONDS
            self._look_at_cameras(now)
        else:
            with contextlib.suppress(redis.RedisError):  # The cameras then count as down.
                self._read_results()
        if self._unsaved or (now > self._save_due and self._cursor != self.saved):
            self._save_due = now + SAVE_SECONDS
            self._save()

    def _read_results(self) -> None:
        while entries := read_after(self._ledger.line, self._cursor, wait=False):
            seeing = {
                each.message.camera_id
                for each in entries
                if isinstance(each.message, types.FrameResult) and each.message.detections
            }
            setups = self._ledger.setups(list(seeing))
            for entry in entries:
                self._unsaved += self._see(entry, setups)
            self._cursor = entries[-1].cursor
            if len(entries) < BATCH_SIZE:
                return

    def _see(self, entry: Entry, setups: dict[str, CameraSetup]) -> Iterator[AlertEvent]:
        message = entry.message
        if isinstance(message, types.FrameResult):
            yield from self._targets.see(message, setups.get(message.camera_id) or CameraSetup())
        elif not entry.ends_source:
            _log_state(message)
            if message.state == types.CAMERA_STATE_FINISHED:
                yield from self._targets.lose(message.camera_id)

    def _look_at_cameras(self, now: float) -> None:
        try:
            self._known = list_cameras(self._ledger, types.CAMERA_STATE_STARTING)
            removed = set(self._targets.cameras) - {each.camera_id for each in self._known}
            self._read_results()  # Only now: a removed camera's last results are among them.
        except redis.RedisError:
            removed = set()
            for camera in self._known:
                if camera.state != types.CAMERA_STATE_FINISHED:
                    camera.state, camera.reason = (
                        types.CAMERA_STATE_DOWN,
                        "the durable Redis is down",
                    )
        events = list(self._cameras.see(self._known, now))
        lost = {each.alert.camera_id for each in events if each.event == RAISED}
        self._unsaved += events
        for name in self._targets.cameras:
            if name in removed or name in lost:
                self._unsaved += self._targets.lose(name)

    def _save(self) -> None:
        self.store.save(self._unsaved, self._cursor, self._targets.snapshot())
        events, self._unsaved, self.saved = self._unsaved, [], self._cursor
        for event in events:
            alert = event.alert
            fields = {
                "camera_id": alert.camera_id,
                "alert_id": alert.alert_id,
                "event": event.event,
            }
            log.info("alert %s: %s", event.event, alert.summary, extra=fields)
        if events:
            for courier in self._couriers:
                courier.wake()
            with contextlib.suppress(redis.RedisError):  # Subscribers also look by themselves.
                self._ledger.redis.publish(self._ledger.channel("alerts"), b"")
        self.store.prune(self._days)


def _log_state(event: types.CameraEvent) -> None:
    state, reason = state_name(event.state), event.reason and f": {event.reason}"
    if event.reason == REMOVED:
        state, reason = "removed", ""
    fields = {"camera_id": event.camera_id, "state": state}
    log.info("camera %r is %s%s", event.camera_id, state, reason, extra=fields)
