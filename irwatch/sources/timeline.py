"""Numbers a source's pictures, and gives them times that start at zero and always rise."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from irwatch.types import SECOND, Pixels
from irwatch.v1.state_pb2 import Position

DEFAULT_RATE = 25.0
# A longer step is taken for a clock that was set, not for time that passed.
MAX_STEP_NS = 24 * 3600 * SECOND
# A live camera's times rise by at least this, unless the clock was set back by more than that.
MIN_LIVE_STEP_NS, CLOCK_SET_NS = SECOND // 1000, 2 * SECOND
# Frames that a live camera took between two connections count as dropped, up to this long.
MAX_COUNTED_NS = 60 * SECOND


class Picture(NamedTuple):
    position: Position
    pixels: Pixels


class Timeline:
    def __init__(self, rate: float, after: Position | None, is_live: bool = False) -> None:
        self._period, self._last, self._is_live = round(SECOND / rate), after, is_live
        self._is_reconnected = after is not None

    def advance(self, stamp: int | None) -> Position:
        """Where a timestamp, in nanoseconds, is None or steps back, time moves on by one frame."""
        last, period = self._last, self._period
        if self._is_live and stamp is not None:
            self._last, self._is_reconnected = self._live_position(stamp), False
            return self._last
        if last is None:
            self._last = Position(stamp_ns=stamp, irregular=stamp is None)
            return self._last
        step = stamp - last.stamp_ns if stamp is not None and last.HasField("stamp_ns") else 0
        regular = 0 < step <= MAX_STEP_NS
        # After a timestamp that came too early, a long step is only catching up.
        taken = max(min(step, period), step - last.lag_ns) if regular else period
        self._last = Position(
            number=last.number + 1,
            elapsed_ns=last.elapsed_ns + taken,
            stamp_ns=stamp,
            irregular=last.irregular or not regular,
            lag_ns=period - step if -SECOND < step <= 0 and stamp is not None else 0,
        )
        return self._last

    def _live_position(self, time_ns: int) -> Position:
        """Its time is the clock's, so no error adds up."""
        if (last := self._last) is None:
            return Position(stamp_ns=time_ns, is_live=True)
        step = time_ns - last.stamp_ns
        if step > -CLOCK_SET_NS:
            step = max(step, MIN_LIVE_STEP_NS)
        has_missed = self._is_reconnected and 0 < step <= MAX_COUNTED_NS
        return Position(
            number=last.number + (max(1, round(step / self._period)) if has_missed else 1),
            elapsed_ns=last.elapsed_ns + (step if step > 0 else self._period),
            stamp_ns=last.stamp_ns + step,
            is_live=True,
        )


def timed(
    stamped: Iterable[tuple[int | None, Pixels]], rate: float = DEFAULT_RATE
) -> Iterator[Picture]:
    """Pictures that are at hand already, each with its timestamp or None."""
    timeline = Timeline(rate, None)
    return (Picture(timeline.advance(stamp), pixels) for stamp, pixels in stamped)


def number_after(position: Position | None) -> int:
    return 0 if position is None else position.number + 1
