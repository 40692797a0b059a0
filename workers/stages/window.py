"""Bounds the frames that a camera has between its decoder and its commit.

That one window bounds every stream on the way. When it is full, a recording waits, and a live
camera drops its oldest waiting frames before they cost a copy.

It holds each frame until its commit, so under a new lease it can send them again, and the source
need not be opened anew. While a later stage's worker is being replaced, a live camera's packets
wait undecoded, and it catches up afterwards.
"""

import math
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
# Without a commit for this long, a worker has probably died. A live camera waits up to this long.
STALLED_SECONDS, MAX_STALL_SECONDS = 0.5, 12
# Under its next lease it drops nothing for this long, unless it falls this much further behind.
CATCH_UP_SECONDS, CATCH_UP_SLACK_SECONDS = 30, 1.5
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


class _CatchUp:
    """Lasts for as long as a live camera does not lose ground."""

    def __init__(self) -> None:
        self._until, self._least_lag = time.monotonic() + CATCH_UP_SECONDS, math.inf

    def goes_on_with(self, frame: FrameInFlight) -> bool:
        now = time.monotonic()
        lag = now - frame.info.time_ns / SECOND  # Only its changes mean anything.
        self._least_lag = min(self._least_lag, lag)
        return now < self._until and lag < self._least_lag + CATCH_UP_SLACK_SECONDS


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
        self._catch_up: _CatchUp | None = None

    def is_behind(self, lateness_ns: int, is_late: bool = False) -> bool:
        """Whether decoding takes time that the frames in flight need. A hiccup does not count.

        `is_late` says that the source's packets have been waiting for long.
        """
        with self._changed:
            if self._catch_up or self._stall_left():
                return False
            flight = time.monotonic() - self._in_flight[0].since if self._in_flight else 0
            return is_late or (
                self._slowness > OVERLOADED_SECONDS
                and flight + lateness_ns / SECOND > BEHIND_SECONDS
            )

    def put(self, frame: FrameInFlight, pixels: Pixels | None) -> None:
        """A live frame that was not decoded has no pixels, and is only counted."""
        with self._changed:
            if self._catch_up and not self._catch_up.goes_on_with(frame):
                self._catch_up = None
            while self._waiting and (seconds := self._seconds_to_wait(frame)):
                self._changed.wait(seconds)
            if self.closed.is_set():
                raise ClosedError
            self._read_until = frame.info.index + 1
            if pixels is not None:
                self._waiting.append(_Waiting(time.monotonic(), frame, pixels))
                self._send_what_fits()

    def drain(self) -> None:
        """Returns once every frame is committed, or the window is closed."""
        with self._changed:
            self._changed.wait_for(
                lambda: self.closed.is_set() or not (self._waiting or self._in_flight)
            )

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
            self._slowness += step if slow and not self._catch_up else -step
            self._slowness = min(max(0, self._slowness), 1.5 * OVERLOADED_SECONDS)
            self._send_what_fits()
            self._changed.notify()

    def move(self, lease: Lease) -> None:
        """Goes on under a new lease, from the first frame that the old one did not commit."""
        with self._changed:
            while self._in_flight:
                since, frame = self._in_flight.pop()
                if frame.info.index >= lease.next_index:
                    self._waiting.appendleft(_Waiting(since, frame, self._store.raw(frame)))
            # A former worker that was only paused may yet write into the old store.
            self.lease, self._store, self._has_sent_end = lease, PixelStore.create(), False
            self._catch_up = _CatchUp() if self._live else None
            self._send_what_fits()

    def close(self) -> None:
        with self._changed:
            self.closed.set()
            self._waiting.clear()
            self._changed.notify()

    def is_stuck(self) -> bool:
        return bool(self._in_flight) and time.monotonic() - self._progress > STUCK_SECONDS

    def _seconds_to_wait(self, frame: FrameInFlight) -> float:
        if self._catch_up and not self._catch_up.goes_on_with(frame):
            self._catch_up = None
        return STALLED_SECONDS if self._catch_up or not self._live else self._stall_left()

    def _stall_left(self) -> float:
        seconds = time.monotonic() - self._progress if self._in_flight else 0
        return MAX_STALL_SECONDS - seconds if STALLED_SECONDS < seconds < MAX_STALL_SECONDS else 0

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
        may_drop = self._live and not self._catch_up
        most = 1 if may_drop and self._slowness > STRAINED_SECONDS else most
        room, taken = min(self._size(), SLOTS, most), []
        # Age counts only once there is room, for a stall may yet turn out to be a worker's death.
        oldest = now - MAX_WAIT_SECONDS if len(in_flight) < room else -math.inf
        while may_drop and len(waiting) > 1 and (len(waiting) > most or waiting[0].since < oldest):
            waiting.popleft()
        if not in_flight:
            self._progress = now
        while waiting and len(in_flight) < (
            1 if waiting[0].frame.info.index < self.lease.careful_until else room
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
