"""Bounds the frames that a camera has between its decoder and its commit.

That one window bounds every stream on the way. When it is full, a recording waits, and a live
camera drops its oldest waiting frames before they cost a copy.

It holds each frame until its commit, so under a new lease it can send them again, and the source
need not be opened anew.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from irwatch.types import SECOND, Pixels
from irwatch.v1.streams_pb2 import FrameInFlight, Lease, SourceEnd
from workers.stages.table import DECODE, stage_after
from workers.transport.pixels import SLOTS, PixelStore
from workers.transport.streams import Outgoing, message_for

MAX_WINDOW_BYTES = 2**25
# A live frame that has waited this long gives way to a newer one.
MAX_WAIT_SECONDS = 0.2
# Frames that take longer to their commit are queueing.
SLOW_SECONDS = 0.12
# Once that has lasted this long, a live camera sends only one at a time, and only its newest.
STRAINED_SECONDS = 1.5
# Once it has lasted this long, it skips to its next key frame whenever it is this far behind.
OVERLOADED_SECONDS, BEHIND_SECONDS = 3, 0.2
# No commit for this long means that a message was lost.
STUCK_SECONDS = 30


class ClosedError(Exception):
    """The camera's source is to be closed."""


class _Waiting(NamedTuple):
    since: float
    frame: FrameInFlight
    pixels: Pixels


class _InFlight(NamedTuple):
    since: float
    frame: FrameInFlight


class SendWindow:
    def __init__(
        self, lease: Lease, send: Callable[[Outgoing], None], size: Callable[[], int]
    ) -> None:
        """`size` gives the camera's present share of its worker's frames in flight."""
        self.lease, self.closed = lease, threading.Event()
        self._send, self._size, self._live = send, size, lease.spec.realtime
        self._changed = threading.Condition()
        self._store = PixelStore.create()
        self._waiting: deque[_Waiting] = deque()
        self._in_flight: deque[_InFlight] = deque()
        self._end: SourceEnd | None = None
        self._has_sent_end = False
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

    def put(self, frame: FrameInFlight, pixels: Pixels | None) -> None:
        """A live frame that was not decoded has no pixels, and is only counted."""
        with self._changed:
            if not self._live:
                self._changed.wait_for(lambda: not self._waiting)
            if self.closed.is_set():
                raise ClosedError
            self._read_until = frame.info.index + 1
            if pixels is not None:
                self._waiting.append(_Waiting(time.monotonic(), frame, pixels))
                self._send_what_fits()

    def put_end(self, end: SourceEnd) -> None:
        with self._changed:
            self._end = end
            self._send_what_fits()

    def committed(self, until: int) -> None:
        with self._changed:
            now = time.monotonic()
            step, self._progress = min(1, now - self._progress), now
            slow = False
            while self._in_flight and self._in_flight[0].frame.info.index < until:
                slow |= now - self._in_flight.popleft().since > SLOW_SECONDS
            self._slowness += step if slow else -step
            self._slowness = min(max(0, self._slowness), 1.5 * OVERLOADED_SECONDS)
            self._send_what_fits()

    def move(self, lease: Lease) -> None:
        """Goes on under a new lease, from the first frame that the old one did not commit."""
        with self._changed:
            while self._in_flight:
                since, frame = self._in_flight.pop()
                if frame.info.index >= lease.next_index:
                    self._waiting.appendleft(_Waiting(since, frame, self._store.raw(frame)))
            # A former worker that was only paused may yet write into the old store.
            self.lease, self._store, self._has_sent_end = lease, PixelStore.create(), False
            self._send_what_fits()

    def close(self) -> None:
        with self._changed:
            self.closed.set()
            self._waiting.clear()
            self._changed.notify()

    def is_stuck(self) -> bool:
        return bool(self._in_flight) and time.monotonic() - self._progress > STUCK_SECONDS

    def _send_what_fits(self) -> None:
        messages = [message_for(self.lease, frame=each) for each in self._take_what_fits()]
        for sent in (each.frame for each in messages):
            if sent.info.index < self.lease.skip_until:
                sent.failure = f"frame {sent.info.index} crashes a worker, and was dropped"
        if self._end and not (self._waiting or self._has_sent_end or self.closed.is_set()):
            messages.append(message_for(self.lease, end=self._end))
            self._has_sent_end = True
        if messages:
            inbox = self.lease.inboxes[stage_after(DECODE) or ""]
            self._send([(inbox, each) for each in messages])
            self._changed.notify()

    def _take_what_fits(self) -> list[FrameInFlight]:
        waiting, in_flight, now = self._waiting, self._in_flight, time.monotonic()
        if not waiting:
            return []
        most = max(1, MAX_WINDOW_BYTES // waiting[-1].pixels.nbytes)
        if self._live:
            most = 1 if self._slowness > STRAINED_SECONDS else most
            while len(waiting) > 1 and (
                len(waiting) > most or now - waiting[0].since > MAX_WAIT_SECONDS
            ):
                waiting.popleft()
        if not in_flight:
            self._progress = now
        most, taken = min(self._size(), SLOTS, most), []
        while waiting and len(in_flight) < (
            1 if waiting[0].frame.info.index < self.lease.careful_until else most
        ):
            _, frame, pixels = waiting.popleft()
            # The lowest, so that a camera that keeps up touches only the first slots' memory.
            slot = min(set(range(SLOTS)) - {each.frame.slot for each in in_flight})
            self._store.put_raw(frame, slot, pixels)
            in_flight.append(_InFlight(now, frame))
            frame.read_until, frame.committed_until = (
                self._read_until,
                in_flight[0].frame.info.index,
            )
            taken.append(frame)
        return taken
