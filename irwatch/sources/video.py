"""Video files."""

import contextlib
import functools
import itertools
import logging
from collections.abc import Iterator
from pathlib import Path

import av
import av.error

from irwatch.errors import BadInputError
from irwatch.limits import MAX_PIXELS
from irwatch.sources.codec import decoder_for, packet_of
from irwatch.sources.packets import Decoded, Packet, Source, Stream
from irwatch.sources.timeline import DEFAULT_RATE
from irwatch.types import SECOND
from irwatch.util.files import require
from irwatch.v1.state_pb2 import Position

log = logging.getLogger(__name__)

SEEK_MARGIN_NS = 10 * SECOND
VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".ts", ".mts", ".mpg", ".wmv", ".flv", ".nut"}
)
# Only containers that hold their own data: a playlist would open other files and URLs.
CONTAINERS = "mov,avi,matroska,mpegts,mpeg,mpegvideo,asf,flv,nut,ogg,mxf,h264,hevc,m4v,yuv4mpegpipe"


class VideoFile(Source):
    def __init__(self, path: Path, nvdec: bool = False) -> None:
        self.path, self._nvdec = require(path), nvdec
        if not path.is_file():
            raise BadInputError(f"{path} is not a regular file")
        if path.stat().st_size == 0:
            raise BadInputError(f"{path} is empty")
        try:
            self._container = av.open(
                f"file:{path}",
                container_options={"format_whitelist": CONTAINERS, "protocol_whitelist": "file"},
                options={"max_pixels": str(2 * MAX_PIXELS)},
                metadata_errors="ignore",
            )
        except av.FFmpegError as error:
            raise BadInputError(f"{path} is not a readable video: {error.strerror}") from None
        streams = self._container.streams.video
        if not streams or streams[0].codec_context is None:
            self._container.close()
            raise BadInputError(f"{path} has no video that can be decoded")
        self._stream = streams[0]
        self.codec = self._stream.codec_context
        self.kind = f"a video, {self.codec.name}"
        self._has_sought = False
        self.rate = float(self._stream.guessed_rate or self._stream.average_rate or DEFAULT_RATE)
        self.frame_count = self._stream.frames or None

    def __exit__(self, *_: object) -> None:
        self._container.close()

    def packets(self) -> Iterator[Packet]:
        first = last = None
        try:
            for packet in (packet_of(p) for p in self._container.demux(self._stream) if p.size):
                if packet.stamp_ns is not None:
                    first = packet.stamp_ns if first is None else first
                    last = max(packet.stamp_ns, last or packet.stamp_ns)
                yield packet
        except av.FFmpegError as error:
            log.warning("%s is damaged and ends early: %s", self.path, error.strerror)
            return
        # A file that was cut short just ends, but its header still has the whole length.
        if first is not None and last is not None and not self._has_sought:
            there, stated = (last - first) / SECOND + 1 / self.rate, self._stated_seconds()
            if there < stated - max(0.25, 3 / self.rate):
                log.warning(
                    "%s is cut short: %.1f of its %.1f s are there", self.path, there, stated
                )

    def _stated_seconds(self) -> float:
        stream = self._stream
        if self._container.format.name == "avi":
            return stream.frames * float(stream.time_base or 0)
        if stream.duration:
            return float(stream.duration * (stream.time_base or 0))
        # The container's length may be its sound's.
        return (self._container.duration or 0) / 1e6 * (len(self._container.streams) == 1)

    @contextlib.contextmanager
    def stream(self, after: Position | None) -> Iterator[Stream]:
        """Seeks where a timestamp identifies the picture, and otherwise counts from the start."""
        decoder = decoder_for(self._stream, str(self.path), self._nvdec)
        if after is None:
            yield Stream(self.packets(), decoder)
        elif not after.irregular and self._can_seek(after.stamp_ns):
            packets = self._packets_before(after.stamp_ns)
            yield Stream(packets, decoder, functools.partial(_later_than, after.stamp_ns))
        else:
            given = after.number + 1
            with VideoFile(self.path, self._nvdec) as again, again.stream(None) as whole:
                yield whole._replace(adjust=lambda each: itertools.islice(each, given, None))

    def _packets_before(self, stamp_ns: int) -> Iterator[Packet]:
        """From a key frame. Some containers land after the time asked for, so it asks early."""
        self._has_sought = True
        self._container.seek((stamp_ns - SEEK_MARGIN_NS) // 1000)
        return itertools.dropwhile(lambda packet: not packet.is_key, self.packets())

    def _can_seek(self, stamp_ns: int) -> bool:
        """Whether a seek lands before the picture with this timestamp."""
        with contextlib.suppress(av.FFmpegError):
            latest = stamp_ns  # For the key frame. Those after it may come out of order.
            for packet in self._packets_before(stamp_ns):
                if packet.stamp_ns is None or packet.stamp_ns > latest:
                    return False
                if packet.stamp_ns == stamp_ns:
                    return True
                latest = stamp_ns + SEEK_MARGIN_NS
        return False


def _later_than(stamp_ns: int, decoded: Iterator[Decoded]) -> Iterator[Decoded]:
    """Once that picture has passed, all count: their timestamps may step back."""
    for each in decoded:
        if each.stamp_ns is None or each.stamp_ns >= stamp_ns:
            if each.stamp_ns != stamp_ns:
                yield each
            break
    yield from decoded


def is_rotated(path: Path) -> bool:
    with VideoFile(path) as video, contextlib.suppress(av.FFmpegError):
        return any(
            frame.rotation for frame in itertools.islice(video._container.decode(video=0), 1)
        )
    return False
