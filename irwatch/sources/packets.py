"""A source yields packets, and a decoder turns them into pictures."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Self

from irwatch.sources.timeline import Picture, Timeline
from irwatch.types import Pixels
from irwatch.v1.state_pb2 import Position

MAX_SKIPPED = 300  # Some streams mark no key frames.


class Packet(NamedTuple):
    """One picture, before the work of decoding it."""

    data: Any  # Whatever its source's decoder takes.
    stamp_ns: int | None = None
    is_key: bool = True  # It can be decoded without those before it.


class Decoded(NamedTuple):
    stamp_ns: int | None
    pixels: Pixels | None  # None if it was skipped.


class Decoder:
    def decode(self, packet: Packet) -> Iterable[Decoded]:
        """The pictures that are ready, in the order in which they are shown."""
        raise NotImplementedError

    def reset(self) -> list[int | None]:
        """Prepares for a key frame, and gives the timestamps of the pictures that it held back."""
        return []

    def finish(self) -> Iterable[Decoded]:
        """The last pictures, once there are no more packets."""
        return ()


class StillDecoder(Decoder):
    """For packets that are each a picture by itself."""

    def __init__(self, read: Callable[[Any], Pixels]) -> None:
        self._read = read

    def decode(self, packet: Packet) -> Iterable[Decoded]:
        return [Decoded(packet.stamp_ns, self._read(packet.data))]


class Stream(NamedTuple):
    """One pass over a source."""

    packets: Iterable[Packet]
    decoder: Decoder
    # Leaves out the pictures that an earlier reader gave, or puts timestamps on our clock.
    adjust: Callable[[Iterator[Decoded]], Iterator[Decoded]] = iter
    # Whether its packets have waited so long that decoding them would only add to the delay.
    is_late: Callable[[], bool] = bool


class Source:
    kind: str  # For people.
    rate: float
    frame_count: int | None = None
    is_live = False  # Its timestamps are capture times.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def stream(self, after: Position | None) -> contextlib.AbstractContextManager[Stream]:
        """From the start, or from the picture after one that an earlier reader gave."""
        raise NotImplementedError

    def pictures(self, after: Position | None = None) -> Iterator[Picture]:
        """All the frames, as they were sent, unless a live source has to catch up."""
        frames = self.read(after, is_behind=lambda: False)
        return (Picture(position, pixels) for position, pixels in frames if pixels is not None)

    def read(
        self, after: Position | None, is_behind: Callable[[], bool]
    ) -> Iterator[tuple[Position, Pixels | None]]:
        """The same for a reader that may shed load: see `decode`."""
        timeline = Timeline(self.rate, after, self.is_live)
        with self.stream(after) as (packets, decoder, adjust, is_late):
            for stamp_ns, pixels in adjust(
                decode(packets, decoder, lambda: is_late() or is_behind())
            ):
                yield timeline.advance(stamp_ns), pixels


def decode(
    packets: Iterable[Packet], decoder: Decoder, is_behind: Callable[[], bool]
) -> Iterator[Decoded]:
    """Asks `is_behind` after each picture. If so, nothing is decoded until the next key frame.

    The skipped pictures still come, without pixels, so that they can be counted.
    """
    skipped: list[int | None] = []

    def give_up_skipped() -> Iterator[Decoded]:
        if skipped:
            stamps = sorted([*skipped, *decoder.reset()], key=lambda each: each or 0)
            skipped.clear()
            yield from (Decoded(stamp_ns, None) for stamp_ns in stamps)

    skipping = False
    for packet in packets:
        if skipping and not packet.is_key and len(skipped) < MAX_SKIPPED:
            skipped.append(packet.stamp_ns)
            continue
        skipping = False
        yield from give_up_skipped()
        for decoded in decoder.decode(packet):
            yield decoded
            skipping = is_behind()
    yield from give_up_skipped()
    yield from decoder.finish()
