"""Works out when a live camera took each picture, on this machine's clock.

A packet can arrive late, but never early. So the packet that took least time shows how the camera's
clock stands to ours, and a backlog changes no picture's time.
"""

import time
from collections import deque

from irwatch.types import SECOND

# The quickest packet is looked for among those of this long. It is short because many cameras'
# timestamps assume a frame rate that they do not keep. RTCP gives a real clock's time.
WINDOW_NS, RTCP_WINDOW_NS = 4 * SECOND, 600 * SECOND
# A timestamp that is this far from where it was expected has been reset.
JUMP_NS = 2 * SECOND
# RTCP's time is sound if by it the quickest packet took this long.
LEAST_DELAY_NS, MOST_DELAY_NS = -SECOND // 20, SECOND // 2


class _RecentMinimum:
    def __init__(self, window_ns: int) -> None:
        self._window_ns, self._rising = window_ns, deque[tuple[int, int]]()

    def add(self, time_ns: int, value: int) -> int:
        rising = self._rising
        while rising and rising[-1][1] >= value:
            rising.pop()
        rising.append((time_ns, value))
        while rising[0][0] < time_ns - self._window_ns:
            rising.popleft()
        return rising[0][1]


class CameraClock:
    """For one connection. One thread notes the packets, and another may ask for times."""

    def __init__(self) -> None:
        self._last: tuple[int, int] | None = None  # A timestamp, and when it arrived.
        self._shift = self._offset = self._rtcp_offset = 0
        self._offsets, self._delays = _RecentMinimum(WINDOW_NS), _RecentMinimum(RTCP_WINDOW_NS)

    def note(self, stamp_ns: int | None, rtcp_ns: int | None = None) -> int:
        """Takes a packet that has just arrived. Returns its timestamp, with no resets."""
        steady, now = time.monotonic_ns(), time.time_ns()
        last_stamp, last_arrival = self._last or (0, steady)
        expected = last_stamp + steady - last_arrival
        stamp = expected if stamp_ns is None else stamp_ns + self._shift
        if not last_stamp - JUMP_NS < stamp < expected + JUMP_NS:
            self._shift, stamp = self._shift + expected - stamp, expected
        self._last = stamp, steady
        offset = self._offsets.add(stamp, steady - stamp) + now - steady
        if rtcp_ns is not None:
            if abs(rtcp_ns - stamp - self._rtcp_offset) > MOST_DELAY_NS:  # Its clock was set.
                self._delays = _RecentMinimum(RTCP_WINDOW_NS)
            self._rtcp_offset = rtcp_ns - stamp
            if LEAST_DELAY_NS <= self._delays.add(stamp, now - rtcp_ns) <= MOST_DELAY_NS:
                offset = self._rtcp_offset
        self._offset = offset
        return stamp

    def time_of(self, stamp_ns: int | None) -> int:
        """For a timestamp that `note` gave."""
        return time.time_ns() if stamp_ns is None else stamp_ns + self._offset
