"""Escalates the alerts that nobody acknowledges."""

import time

from orchestrator.alerts.store import AlertStore
from orchestrator.settings.alerts import AlertSettings

CHECK_SECONDS = 0.25


class Escalation:
    def __init__(self, store: AlertStore) -> None:
        self._store, self._seconds, self._check_due = store, 0.0, 0.0
        self._seen: dict[str, float] = {}

    def configure(self, settings: AlertSettings) -> None:
        is_wanted = any(each.escalation for each in (*settings.webhooks, *settings.mqtt))
        self._store.escalating_kinds = settings.escalate_kinds if is_wanted else ()
        self._seconds = settings.escalate_seconds

    def update(self, now: float) -> None:
        """The wall clock counts the time before a restart. The steady one is never set back."""
        if now < self._check_due:
            return
        self._check_due, waiting = now + CHECK_SECONDS, self._store.may_escalate()
        self._seen = {alert_id: self._seen.get(alert_id, now) for alert_id in waiting}
        for alert_id, stored in waiting.items():
            if max(now - self._seen[alert_id], time.time() - stored) >= self._seconds:
                self._store.escalate(alert_id)
