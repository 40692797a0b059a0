"""Bounds the frames that a camera has between its decoder and its commit.

That one window bounds every stream on the way. When it is full, a recording waits, and a live
camera drops its oldest waiting frames before they cost a copy.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from irwatch.types import SECOND, Pixels
from irwatch.v1.streams_pb2 import Envelope
from workers.pixels import SLOTS, PixelStore

MAX_WINDOW_BYTES = 2**25
# A live frame that has waited this long gives way to a newer one.
MAX_WAIT_SECONDS = 0.2
# Frames that take longer to their commit are queueing.
SLOW_SECONDS = 0.12
# Once that has lasted this long, a live camera sends only one at a time, and only its newest.
STRAINED_SECONDS = 1.5
# Once it has lasted this long, it skips to its next key frame whenever it is this far behind.
OVERLOADED_SECONDS, BEHIND_SECONDS = 3, 0.2
# No commit for this long means that a letter was lost.
STUCK_SECONDS = 30


class ClosedError(Exception):
    """The camera's lease has ended."""


class _Waiting(NamedTuple):
    since: float
    letter: Envelope
    pixels: Pixels


class _InFlight(NamedTuple):
    since: float
    number: int
    slot: int


class Outbox:
    def __init__(
        self, send: Callable[[list[Envelope]], None], window: Callable[[int], int], live: bool
    ) -> None:
        self.closed = threading.Event()
        self._send, self._window, self._live = send, window, live
        self._changed = threading.Condition()
        self._store = PixelStore.create()
        self._waiting: deque[_Waiting] = deque()
        self._in_flight: deque[_InFlight] = deque()
        self._slowness = 0.0  # Seconds of slow commits, less those of quick ones.
        self._read_until = 0
        self._progress = time.monotonic()

    def is_behind(self, lateness_ns: int) -> bool:
        """Whether decoding takes time that the frames in flight need. A hiccup does not count."""
        with self._changed:
            flight = time.monotonic() - self._in_flight[0].since if self._in_flight else 0
            return (
                self._slowness > OVERLOADED_SECONDS
                and flight + lateness_ns / SECOND > BEHIND_SECONDS
            )

    def put(self, letter: Envelope, pixels: Pixels) -> None:
        with self._changed:
            if not self._live:
                self._wait_until_sent()
            if self.closed.is_set():
                raise ClosedError
            self._read_until = letter.frame.index + 1
            self._waiting.append(_Waiting(time.monotonic(), letter, pixels))
            self._send_what_fits()

    def skip(self, index: int) -> None:
        """Counts a live frame that was not decoded."""
        if self.closed.is_set():
            raise ClosedError
        self._read_until = index + 1

    def put_last(self, letter: Envelope) -> None:
        with self._changed:
            self._wait_until_sent()
            if not self.closed.is_set():
                self._send([letter])

    def committed(self, until: int) -> None:
        with self._changed:
            now = time.monotonic()
            step, self._progress = min(1, now - self._progress), now
            slow = False
            while self._in_flight and self._in_flight[0].number < until:
                slow |= now - self._in_flight.popleft().since > SLOW_SECONDS
            self._slowness += step if slow else -step
            self._slowness = min(max(0, self._slowness), 1.5 * OVERLOADED_SECONDS)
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
        most = max(1, MAX_WINDOW_BYTES // waiting[-1].pixels.nbytes)
        if self._live and self._slowness > STRAINED_SECONDS:
            most = 1
        while len(waiting) > 1 and (
            len(waiting) > most or now - waiting[0].since > MAX_WAIT_SECONDS
        ):
            waiting.popleft()
        if not self._in_flight:
            self._progress = now
        letters = []
        while waiting:
            _, letter, pixels = waiting[0]
            if len(self._in_flight) >= min(self._window(letter.frame.index), SLOTS, most):
                break
            waiting.popleft()
            # The lowest, so that a camera that keeps up touches only the first slots' memory.
            slot = min(set(range(SLOTS)) - {each.slot for each in self._in_flight})
            self._store.put_raw(letter.frame, slot, pixels)
            letter.frame.read_until = self._read_until
            self._in_flight.append(_InFlight(now, letter.frame.index, slot))
            letters.append(letter)
        if letters:
            self._send(letters)
