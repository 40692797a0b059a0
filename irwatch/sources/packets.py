"""A source yields packets, and a decoder turns them into pictures."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from irwatch.sources.timeline import Picture, Timeline
from irwatch.types import Pixels
from irwatch.v1.state_pb2 import Position

MAX_SKIPPED = 300  # Some streams mark no key frames.
IMAGE = "image"  # In place of a codec: each packet is a JPEG or a PNG file.


@dataclass(eq=False)
class Coding:
    """What it takes to decode one stream's packets again."""

    codec: str  # FFmpeg's name, or IMAGE.
    extradata: bytes = b""
    rotation: int = 0


@dataclass(eq=False, slots=True)
class Original:
    """A picture as its source sent it, for event clips."""

    coding: Coding
    data: bytes | Pixels
    stamp_ns: int | None = None
    is_key: bool = True
    time_ns: int = 0  # A guess until it is decoded.
    is_decoded: bool = False


class Packet(NamedTuple):
    """One picture, before the work of decoding it."""

    data: Any  # Whatever its source's decoder takes.
    stamp_ns: int | None = None
    is_key: bool = True  # It can be decoded without those before it.
    original: Original | None = None


class Decoded(NamedTuple):
    stamp_ns: int | None
    pixels: Pixels | None  # None if it was skipped.
    original: Original | None = None


class SourceFrame(NamedTuple):
    position: Position
    pixels: Pixels | None
    original: Original | None


class Decoder:
    def decode(self, packet: Packet) -> Iterable[Decoded]:
        """The pictures that are ready, in the order in which they are shown."""
        raise NotImplementedError

    def original(self, packet: Packet) -> Original | None:
        """None if it could not be decoded elsewhere, or is no smaller than its pixels."""
        return None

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
        return [Decoded(packet.stamp_ns, self._read(packet.data), packet.original)]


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
        frames = self.read(after, is_behind=lambda is_late: is_late)
        return (Picture(position, pixels) for position, pixels, _ in frames if pixels is not None)

    def read(
        self,
        after: Position | None,
        is_behind: Callable[[bool], bool],
        keep: Callable[[Original], None] | None = None,
    ) -> Iterator[SourceFrame]:
        """The same for a reader that may shed load: see `decode`.

        `is_behind` is told whether the packets are late. `keep` gets them before they are decoded.
        """
        timeline = Timeline(self.rate, after, self.is_live)
        with self.stream(after) as (packets, decoder, adjust, is_late):
            packets = _kept(packets, decoder, keep) if keep else packets
            for each in adjust(decode(packets, decoder, lambda: is_behind(is_late()))):
                yield SourceFrame(timeline.advance(each.stamp_ns), each.pixels, each.original)


def _kept(
    packets: Iterable[Packet], decoder: Decoder, keep: Callable[[Original], None]
) -> Iterator[Packet]:
    for packet in packets:
        if original := decoder.original(packet):
            keep(original)
        yield Packet(packet.data, packet.stamp_ns, packet.is_key, original)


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
