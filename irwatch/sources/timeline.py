"""Numbers a source's pictures, and gives them times that start at zero and always rise."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from irwatch.types import SECOND, Pixels
from irwatch.v1.state_pb2 import Position

DEFAULT_RATE = 25.0
# A longer step is taken for a clock that was set, not for time that passed.
MAX_STEP_NS = 24 * 3600 * SECOND


class Picture(NamedTuple):
    position: Position
    pixels: Pixels


class Timeline:
    def __init__(self, rate: float, after: Position | None) -> None:
        self._period, self._last = round(SECOND / rate), after

    def advance(self, stamp: int | None) -> Position:
        """Where a timestamp, in nanoseconds, is None or steps back, time moves on by one frame."""
        last, period = self._last, self._period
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


def timed(
    stamped: Iterable[tuple[int | None, Pixels]], rate: float = DEFAULT_RATE
) -> Iterator[Picture]:
    """Pictures that are at hand already, each with its timestamp or None."""
    timeline = Timeline(rate, None)
    return (Picture(timeline.advance(stamp), pixels) for stamp, pixels in stamped)


def number_after(position: Position | None) -> int:
    return 0 if position is None else position.number + 1
