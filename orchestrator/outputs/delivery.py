"""Delivers the stored events to each receiver, in order and at least once."""

import logging
import sqlite3
import threading

from orchestrator.alerts.store import AlertStore
from orchestrator.outputs.senders import MqttSender, Sender, WebhookSender
from orchestrator.settings.alerts import AlertSettings

log = logging.getLogger(__name__)

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.25, 5.0
# Even with nothing to send, a broker that is out of reach is noticed within this time.
CHECK_SECONDS = 60


class Receivers:
    def __init__(self, settings: AlertSettings, store: AlertStore) -> None:
        given: list[Sender] = [
            *map(WebhookSender, settings.webhooks),
            *map(MqttSender, settings.mqtt),
        ]
        senders = {each.key: each for each in given}
        store.register(list(senders))
        self._deliveries = [Delivery(store, each) for each in senders.values()]

    @property
    def problems(self) -> list[str]:
        return [each.problem for each in self._deliveries if each.problem]

    def wake(self) -> None:
        for each in self._deliveries:
            each.wake()

    def stop(self) -> None:
        for each in self._deliveries:
            each.stop()


class Delivery:
    """Has a thread of its own, so that a slow receiver holds up no other."""

    def __init__(self, store: AlertStore, sender: Sender) -> None:
        self.problem = ""
        self._store, self._sender = store, sender
        self._news, self._stopping = threading.Event(), threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def wake(self) -> None:
        self._news.set()

    def stop(self) -> None:
        """What is on its way is sent again at the next start."""
        self._stopping.set()
        self._news.set()

    def _run(self) -> None:
        pause = FIRST_PAUSE_SECONDS
        while not self._stopping.is_set():
            self._news.clear()
            try:
                self._deliver()
            except (OSError, UnicodeError, sqlite3.Error) as error:
                problem = f"alerts wait for {self._sender.name}: {error}"
                if problem != self.problem and not self._stopping.is_set():
                    log.warning("%s", problem)
                self.problem = problem
                self._stopping.wait(pause)
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
            else:
                self.problem, pause = "", FIRST_PAUSE_SECONDS
                self._news.wait(CHECK_SECONDS)

    def _deliver(self) -> None:
        with self._sender.connected() as send:
            while events := self._store.undelivered(self._sender.key):
                for sequence, event in events:
                    send(event)
                    self._store.delivered(self._sender.key, sequence)
