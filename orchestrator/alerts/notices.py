"""Things that went wrong once. Each counts as a problem for a while, so that it is seen."""

import logging
import threading
import time
from typing import NamedTuple

from irwatch.site.events import DAMAGE

log = logging.getLogger(__name__)

SHOWN_SECONDS = 600
MAX_SHOWN = 20


class Notice(NamedTuple):
    kind: str  # Of its alert.
    text: str
    until: float


class Notices:
    """Safe to share between threads."""

    def __init__(self) -> None:
        self._lock, self._notices = threading.Lock(), dict[str, Notice]()

    def add(self, kind: str, subject: str, text: str) -> None:
        """It replaces an earlier one on the same subject. The log has them all."""
        log.warning("%s", text)
        if subject in (shown := self.current()) or len(shown) < MAX_SHOWN:
            with self._lock:
                self._notices[subject] = Notice(kind, text, time.monotonic() + SHOWN_SECONDS)

    def remove(self, subject: str) -> None:
        with self._lock:
            self._notices.pop(subject, None)

    def on_damage(self, what: str, outcome: str) -> None:
        self.add(DAMAGE, what, f"{what} was damaged: {outcome}")

    def current(self) -> dict[str, Notice]:
        """By subject."""
        with self._lock:
            now = time.monotonic()
            self._notices = {k: each for k, each in self._notices.items() if each.until > now}
            return dict(self._notices)
