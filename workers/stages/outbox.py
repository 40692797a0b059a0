"""Bounds the frames that a camera has between its decoder and its commit.

That one window bounds every stream on the way. When it is full, a recording waits, and a live
camera drops its oldest waiting frames before they cost a copy.
"""

import threading
import time
from collections import deque
from collections.abc import Callable

from workers.transport import MAX_WINDOW, Letter

MAX_WINDOW_BYTES = 2**25
# A live frame that has waited this long gives way to a newer one.
MAX_WAIT_SECONDS = 0.2
# Frames that take longer to their commit are queueing. Once several in a row have, a live camera
# sends only one at a time, and only its newest.
SLOW_SECONDS, SLOW_FRAMES = 0.12, 12
# No commit for this long means that a letter was lost.
STUCK_SECONDS = 30


class ClosedError(Exception):
    """The camera's lease has ended."""


class Outbox:
    def __init__(
        self, send: Callable[[list[Letter]], None], window: Callable[[int], int], live: bool
    ) -> None:
        self.closed = threading.Event()
        self._send, self._window, self._live = send, window, live
        self._changed = threading.Condition()
        self._waiting: deque[tuple[float, Letter]] = deque()
        self._in_flight: deque[tuple[int, float]] = (
            deque()
        )  # Each one's index, and when it was sent.
        self._slowness = 0
        self._read_until = 0
        self._progress = time.monotonic()

    def put(self, letter: Letter) -> None:
        with self._changed:
            if not self._live:
                self._wait_until_sent()
            if self.closed.is_set():
                raise ClosedError
            self._read_until = letter.envelope.frame.index + 1
            self._waiting.append((time.monotonic(), letter))
            self._send_what_fits()

    def put_last(self, letter: Letter) -> None:
        with self._changed:
            self._wait_until_sent()
            if not self.closed.is_set():
                self._send([letter])

    def committed(self, until: int) -> None:
        with self._changed:
            self._progress = time.monotonic()
            while self._in_flight and self._in_flight[0][0] < until:
                slow = self._progress - self._in_flight.popleft()[1] > SLOW_SECONDS
                self._slowness = min(max(0, self._slowness + (1 if slow else -1)), 2 * SLOW_FRAMES)
            self._send_what_fits()
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self.closed.set()
            self._waiting.clear()
            self._changed.notify()

    def is_stuck(self) -> bool:
        return bool(self._in_flight) and time.monotonic() - self._progress > STUCK_SECONDS

    def _wait_until_sent(self) -> None:
        self._changed.wait_for(lambda: not self._waiting)

    def _send_what_fits(self) -> None:
        waiting, now = self._waiting, time.monotonic()
        if not waiting:
            return
        most = max(1, MAX_WINDOW_BYTES // len(waiting[-1][1].data))
        if self._live and self._slowness > SLOW_FRAMES:
            most = 1
        while len(waiting) > 1 and (len(waiting) > most or now - waiting[0][0] > MAX_WAIT_SECONDS):
            waiting.popleft()
        if not self._in_flight:
            self._progress = now
        letters = []
        while waiting:
            letter = waiting[0][1]
            if len(self._in_flight) >= min(
                self._window(letter.envelope.frame.index), MAX_WINDOW, most
            ):
                break
            waiting.popleft()
            letter.envelope.frame.read_until = self._read_until
            self._in_flight.append((letter.envelope.frame.index, now))
            letters.append(letter)
        if letters:
            self._send(letters)
