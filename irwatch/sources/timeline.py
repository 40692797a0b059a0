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


def timed(
    stamped: Iterable[tuple[int | None, Pixels]],
    rate: float = DEFAULT_RATE,
    after: Position | None = None,
) -> Iterator[Picture]:
    """Where a timestamp, in nanoseconds, is None or steps back, time moves on by one frame."""
    last = after
    for stamp, pixels in stamped:
        if last is None:
            last = Position(stamp_ns=stamp, irregular=stamp is None)
        else:
            step = stamp - last.stamp_ns if stamp is not None and last.HasField("stamp_ns") else 0
            regular = 0 < step <= MAX_STEP_NS
            period = round(SECOND / rate)
            # After a timestamp that came too early, a long step is only catching up.
            taken = max(min(step, period), step - last.lag_ns) if regular else period
            last = Position(
                number=last.number + 1,
                elapsed_ns=last.elapsed_ns + taken,
                stamp_ns=stamp,
                irregular=last.irregular or not regular,
                lag_ns=period - step if -SECOND < step <= 0 and stamp is not None else 0,
            )
        yield Picture(last, pixels)


def number_after(position: Position | None) -> int:
    return 0 if position is None else position.number + 1
