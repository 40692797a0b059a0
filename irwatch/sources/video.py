"""Video files."""

import contextlib
import functools
import itertools
import logging
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import av
import av.error

from irwatch.errors import BadInputError
from irwatch.limits import MAX_PIXELS
from irwatch.sources.codec import decoder_for, packet_of
from irwatch.sources.flir import refuse_flir_sequence
from irwatch.sources.packets import Decoded, Packet, Source, Stream
from irwatch.sources.timeline import DEFAULT_RATE
from irwatch.types import SECOND
from irwatch.util.files import require
from irwatch.v1.state_pb2 import Position

log = logging.getLogger(__name__)

SEEK_MARGIN_NS = 10 * SECOND
VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".3gp", ".avi", ".mkv", ".webm", ".wmv", ".asf", ".flv", ".nut"}
    | {".ts", ".mts", ".m2ts", ".mpg", ".mpeg", ".mxf", ".dav", ".ifv"}
    | {".h264", ".264", ".h265", ".265", ".hevc", ".mjpeg", ".mjpg"}
)
# Bare streams, whose times FFmpeg can only make up.
UNTIMED = ("h264", "hevc", "m4v", "mjpeg", "jpeg_pipe", "mpjpeg")
# These store when a picture is decoded. With B-frames, that is not when it is shown.
DECODING_TIMES = ("avi", "asf")
# Only containers that hold their own data: a playlist would open other files and URLs.
CONTAINERS = (
    *("mov", "matroska", "mpegts", "mpeg", "mpegvideo", "flv", "nut", "ogg", "mxf", "ivf"),
    *("yuv4mpegpipe", "dhav", "ifv", *DECODING_TIMES, *UNTIMED),
)
# Within this many packets, a stream shows whether it is more than a thumbnail.
FIRST_PACKETS = 200


class VideoFile(Source):
    def __init__(self, path: Path, nvdec: bool = False, rate: float = 0) -> None:
        """`rate` holds if the file has no times of its own."""
        self.path, self._nvdec, self._given_rate = require(path), nvdec, rate
        if not path.is_file():
            raise BadInputError(f"{path} is not a regular file")
        if path.stat().st_size == 0:
            raise BadInputError(f"{path} is empty")
        refuse_flir_sequence(path)
        self._container = _open(path)
        streams = [each for each in self._container.streams.video if each.codec_context]
        if not streams:
            self._container.close()
            raise BadInputError(f"{path} has no video that can be decoded")
        stream = self._stream = _main_stream(path, streams)
        self.codec, layout = stream.codec_context, self._container.format.name
        self.kind = f"a video, {self.codec.name}"
        self._has_sought = False
        self._is_timed = not (
            layout in UNTIMED or (layout in DECODING_TIMES and self.codec.has_b_frames)
        )
        own_rate = float(stream.guessed_rate or stream.average_rate or DEFAULT_RATE)
        self.rate = rate if rate and layout in UNTIMED else own_rate
        if rate and abs(rate / self.rate - 1) > 0.05:
            log.warning("%s has times of its own, at %g frames a second", path, self.rate)
        self.frame_count = stream.frames or None

    def __exit__(self, *_: object) -> None:
        self._container.close()

    def packets(self) -> Iterator[Packet]:
        first = last = None
        try:
            for data in (each for each in self._container.demux(self._stream) if each.size):
                packet = packet_of(data)
                if packet.stamp_ns is not None:
                    first = packet.stamp_ns if first is None else first
                    last = max(packet.stamp_ns, last or packet.stamp_ns)
                if not self._is_timed:
                    data.pts = None
                yield packet._replace(stamp_ns=data.pts)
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
            again = VideoFile(self.path, self._nvdec, self._given_rate)
            with again, again.stream(None) as whole:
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


def _open(path: Path) -> av.container.InputContainer:
    try:
        return av.open(
            f"file:{path}",
            container_options={
                "format_whitelist": ",".join(CONTAINERS),
                "protocol_whitelist": "file",
            },
            options={"max_pixels": str(2 * MAX_PIXELS)},
            metadata_errors="ignore",
        )
    except av.FFmpegError as error:
        raise BadInputError(f"{path} is not a readable video: {error.strerror}") from None


def _main_stream(path: Path, streams: list[av.VideoStream]) -> av.VideoStream:
    """The first that has more than one picture. Not every thumbnail is marked as one."""
    if len(streams) == 1:
        return streams[0]
    counts = Counter[int]()
    with _open(path) as again, contextlib.suppress(av.FFmpegError):
        packets = itertools.islice(again.demux(*again.streams.video), FIRST_PACKETS)
        counts.update(each.stream.index for each in packets if each.size)
    moving = [each for each in streams if counts[each.index] > 1]
    if len(moving) > 1:
        log.warning("%s holds %d videos; the first is used", path, len(moving))
    return (moving or streams)[0]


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
