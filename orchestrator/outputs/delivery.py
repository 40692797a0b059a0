"""Delivers the stored events to each receiver, in order and at least once."""

import contextlib
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from irwatch.site.events import ENDED, PROBLEM
from irwatch.v1.alerts_pb2 import AlertEvent
from orchestrator.alerts.notices import Notices
from orchestrator.alerts.store import AFTERWARDS, AlertStore
from orchestrator.outputs.mqtt import MqttSender
from orchestrator.outputs.sender import TIMEOUT_SECONDS, RefusedError, Sender
from orchestrator.outputs.webhook import WebhookSender
from orchestrator.settings.alerts import AlertSettings

log = logging.getLogger(__name__)

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.25, 5.0
REPORT_SECONDS = 0.5
# After refusals for this long, a later event is tried, to show whether only the first is at fault.
PROBE_SECONDS = 15
# A receiver that has taken this long over what is waiting holds alerts up.
SLOW_SECONDS = 15


class Receivers(contextlib.AbstractContextManager["Receivers"]):
    def __init__(self, store: AlertStore, notices: Notices, is_ready: Callable[[], bool]) -> None:
        self._store, self._notices, self._is_ready = store, notices, is_ready
        self._deliveries: list[Delivery] = []
        store.on_events = self._wake

    def __exit__(self, *_: object) -> None:
        for each in self._deliveries:
            each.stop()

    def configure(
        self, senders: Sequence[Sender], send_replays: bool, console_url: str = ""
    ) -> None:
        """One that is unchanged keeps its connection."""
        wanted, kept = {each.key: each for each in senders}, []
        for delivery in self._deliveries:
            old, delivery.send_replays = delivery.sender, send_replays
            delivery.console_url = console_url
            if old.key in wanted and wanted[old.key].settings == old.settings:
                kept.append(delivery)
            else:
                delivery.stop(wait=True)
        self._store.register(list(wanted))
        running = {each.sender.key for each in kept}
        self._deliveries = kept + [
            Delivery(self._store, each, self._notices, self._is_ready, send_replays, console_url)
            for each in wanted.values()
            if each.key not in running
        ]

    def problems(self) -> dict[str, str]:
        """By subject."""
        return {each.sender.key: text for each in self._deliveries if (text := each.problem())}

    def _wake(self) -> None:
        for each in self._deliveries:
            each.wake()


def senders_for(settings: AlertSettings, summary: Callable[[], Mapping[str, Any]]) -> list[Sender]:
    """They have read their files, but connect to nothing yet."""
    hooks = (WebhookSender(each, summary) for each in settings.webhooks)
    return [*hooks, *map(MqttSender, settings.mqtt)]


class Delivery:
    """Has a thread of its own, so that a slow receiver holds up no other."""

    def __init__(
        self,
        store: AlertStore,
        sender: Sender,
        notices: Notices,
        is_ready: Callable[[], bool],
        send_replays: bool,
        console_url: str = "",
    ) -> None:
        self.sender, self._store, self._notices = sender, store, notices
        self._is_ready, self.send_replays, self.console_url = is_ready, send_replays, console_url
        self._failure, self._busy_since = "", 0.0
        self._probe_due = 0.0
        self._news, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def problem(self) -> str:
        is_slow = 0 < self._busy_since < time.monotonic() - SLOW_SECONDS
        return self._failure or f"alerts wait for {self.sender.name}: it is slow" * is_slow

    def wake(self) -> None:
        self._news.set()

    def stop(self, wait: bool = False) -> None:
        """What is on its way is sent again at the next start."""
        self._stopping.set()
        self._news.set()
        self._thread.join(TIMEOUT_SECONDS * wait)

    def _run(self) -> None:
        pause = FIRST_PAUSE_SECONDS
        while not self._stopping.is_set():
            self._news.clear()
            trouble = f"alerts wait for {self.sender.name}"
            try:
                with self._timed():
                    self._deliver_or_go_offline()
                    trouble = f"{self.sender.name} is not told that the service runs"
                    self.sender.report(self._is_ready())
            except Exception as error:  # Whatever it is, it must not end the delivery.
                if (failure := f"{trouble}: {error}") != self._failure:
                    is_expected = isinstance(error, OSError | UnicodeError | sqlite3.Error)
                    log.warning("%s", failure, exc_info=not is_expected)
                self._failure, wait, pause = failure, pause, min(2 * pause, LONGEST_PAUSE_SECONDS)
            else:
                self._failure, wait, pause = "", REPORT_SECONDS, FIRST_PAUSE_SECONDS
            if self._failure:
                self._stopping.wait(FIRST_PAUSE_SECONDS)  # However fast new events come.
            self._news.wait(wait)
        self.sender.close()

    @contextlib.contextmanager
    def _timed(self) -> Iterator[None]:
        self._busy_since = time.monotonic()
        try:
            yield
        finally:
            self._busy_since = 0

    def _deliver_or_go_offline(self) -> None:
        try:
            self._deliver()
        except (RefusedError, sqlite3.Error):  # The connection is sound, so no will would tell.
            with contextlib.suppress(OSError):
                self.sender.report(is_ready=False)
            raise

    def _deliver(self) -> None:
        key = self.sender.key
        while not self._stopping.is_set() and (events := self._store.undelivered(key)):
            for sequence, event in events:
                if self._stopping.is_set():
                    return
                if self._is_for_it(event):
                    self._send(event)
                if self._is_for_it(event) or sequence == events[-1][0]:
                    self._store.delivered(key, sequence)

    def _is_for_it(self, event: AlertEvent) -> bool:
        alert = event.alert
        if self.sender.receiver.escalation:
            return alert.HasField("escalation_time")
        if alert.follows and not self.sender.receiver.every_camera:
            return False
        is_muted = alert.review.muted and event.event != ENDED
        return (self.send_replays or not alert.replay) and not (
            is_muted or event.event in AFTERWARDS
        )

    def _linked(self, event: AlertEvent) -> AlertEvent:
        if url := self.console_url.rstrip("/"):
            event.alert_url = f"{url}/#/alert?id={event.alert.alert_id}"
            if event.alert.HasField("detection"):
                event.snapshot_url = f"{url}/snapshots/{event.alert.alert_id}.jpg"
        return event

    def _send(self, event: AlertEvent) -> None:
        """Or sets it aside, if the receiver will never take it."""
        try:
            self.sender.send(self._linked(event))
            self._probe_due = 0
        except RefusedError as refusal:
            if not (refusal.is_final or self._takes_only_others(event)):
                raise
            if event.alert.kind != PROBLEM:  # Or each report of a refusal could cause the next.
                text = f"{self.sender.name} never got the event {event.event_id}: {refusal}"
                self._notices.add(PROBLEM, f"{self.sender.key} refuses", text)

    def _takes_only_others(self, refused: AlertEvent) -> bool:
        """The other event comes out of its turn, and again in it."""
        self._probe_due = self._probe_due or time.monotonic() + PROBE_SECONDS
        if time.monotonic() < self._probe_due:
            return False
        waiting = (event for _, event in self._store.undelivered(self.sender.key, newest=True))
        others = (e for e in waiting if self._is_for_it(e) and e.event_id != refused.event_id)
        if (other := next(others, None)) is None:
            return False
        self.sender.send(self._linked(other))
        try:
            self.sender.send(refused)
        except RefusedError:
            return True
        return False
