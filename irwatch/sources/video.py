"""Decodes video. Files and pushed packets take the same path, so they give the same frames."""

import contextlib
import contextvars
import itertools
import logging
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeAlias, cast

import av
import av.error
import numpy as np
from av.codec.hwaccel import HWAccel

from irwatch.errors import BadInputError, IrwatchError
from irwatch.files import require
from irwatch.limits import MAX_PIXELS, check_frame_size
from irwatch.sources.frames import pixels_of
from irwatch.sources.timeline import DEFAULT_RATE, Picture, timed
from irwatch.types import SECOND, Pixels
from irwatch.v1.state_pb2 import Position

log = logging.getLogger(__name__)

NANOSECOND = Fraction(1, SECOND)
SEEK_MARGIN_NS = 10 * SECOND
NVDEC_CODECS = ("h264", "hevc")
VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".ts", ".mts", ".mpg", ".wmv", ".flv", ".nut"}
)
# Only containers that hold their own data: a playlist would open other files and URLs.
CONTAINERS = "mov,avi,matroska,mpegts,mpeg,mpegvideo,asf,flv,nut,ogg,mxf,h264,hevc,m4v,yuv4mpegpipe"

# A reader that cannot keep up with its camera sets this. The pictures up to the next key frame are
# then not decoded, and come as SKIPPED, so that they can be counted.
BEHIND = contextvars.ContextVar("behind", default=False)
SKIPPED = np.zeros((1, 1), np.uint8)
MAX_SKIPPED = 300  # Some streams mark no key frames.

Packet: TypeAlias = "av.Packet[Any]"  # Generic only in PyAV's type stubs.


class VideoFile(contextlib.AbstractContextManager["VideoFile"]):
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
        self.frame_count: int | None = self._stream.frames or None

    def __exit__(self, *_: object) -> None:
        self._container.close()

    def packets(self) -> Iterator[Packet]:
        """The video's packets, with their timestamps in nanoseconds."""
        first = last = None
        try:
            for packet in packets_of(self._container, self._stream):
                if packet.pts is not None:
                    first = packet.pts if first is None else first
                    last = max(packet.pts, last or packet.pts)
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

    def pictures(self, after: Position | None = None) -> Iterator[Picture]:
        if after is None:
            return timed(self._decode(self.packets()), self.rate)
        return timed(self._decode_after(after), self.rate, after)

    def _decode(self, packets: Iterable[Packet]) -> Iterator[tuple[int | None, Pixels]]:
        return decode_stream(self._stream, packets, str(self.path), self._nvdec)

    def _decode_after(self, after: Position) -> Iterator[tuple[int | None, Pixels]]:
        """Seeks where a timestamp identifies the picture, and otherwise counts from the start."""
        rest = None if after.irregular else self._seek_past(after.stamp_ns)
        if rest is not None:
            yield from rest
            return
        with VideoFile(self.path, self._nvdec) as again:
            yield from itertools.islice(again._decode(again.packets()), after.number + 1, None)

    def _seek_past(self, stamp_ns: int) -> Iterator[tuple[int | None, Pixels]] | None:
        with contextlib.suppress(av.FFmpegError, BadInputError):
            # Some containers land after the time asked for, so ask for an earlier one.
            self._has_sought = True
            self._container.seek((stamp_ns - SEEK_MARGIN_NS) // 1000)
            decoded = self._decode(itertools.dropwhile(lambda p: not p.is_keyframe, self.packets()))
            for stamp, _ in decoded:
                if stamp is None or stamp >= stamp_ns:
                    return decoded if stamp == stamp_ns else None
        return None


def is_rotated(path: Path) -> bool:
    with VideoFile(path) as video, contextlib.suppress(av.FFmpegError):
        return any(
            frame.rotation for frame in itertools.islice(video._container.decode(video=0), 1)
        )
    return False


def packets_of(container: av.container.InputContainer, stream: av.VideoStream) -> Iterator[Packet]:
    ticks, seconds = ((stream.time_base or 0) * SECOND).as_integer_ratio()
    for packet in container.demux(stream):
        if packet.size:
            packet.pts = (
                None if packet.pts is None else (2 * packet.pts * ticks + seconds) // (2 * seconds)
            )
            packet.dts = None
            packet.time_base = NANOSECOND
            yield packet


def decode_stream(
    stream: av.VideoStream, packets: Iterable[Packet], name: str, nvdec: bool
) -> Iterator[tuple[int | None, Pixels]]:
    codec = stream.codec_context
    if codec.width:
        check_frame_size(codec.width, codec.height)
    if nvdec and codec.name in NVDEC_CODECS:
        codec = new_decoder(codec.name, codec.extradata, nvdec=True)
    return decode_packets(codec, packets, name)


def new_decoder(name: str, extradata: bytes | None, nvdec: bool) -> av.VideoCodecContext:
    gpu = None
    if nvdec and name in NVDEC_CODECS:
        # Left to itself, PyAV would fall back to software without a word.
        # A CUDA context for each camera would take seconds to make, and hundreds of megabytes.
        gpu = HWAccel("cuda", allow_software_fallback=False, options={"primary_ctx": "1"})
    try:
        codec = cast(av.VideoCodecContext, av.CodecContext.create(name, "r", gpu))
    except (av.FFmpegError, RuntimeError, ValueError, NotImplementedError) as error:
        raise IrwatchError(f"NVDEC was asked for, but cannot be used: {error}") from None
    codec.extradata = extradata or None
    return codec


def decode_packets(
    codec: av.VideoCodecContext, packets: Iterable[Packet], name: str
) -> Iterator[tuple[int | None, Pixels]]:
    """Each picture with its timestamp. Damaged packets are skipped and reported."""
    # Cameras run side by side, and frame threads would add delay. FFV1 alone is slow enough to
    # need its slices spread over the cores.
    codec.thread_type, codec.thread_count = "SLICE", 0 if codec.name == "ffv1" else 1
    codec.options = {"max_pixels": str(2 * MAX_PIXELS)}  # Decoders count their padding too.
    good = damaged = 0
    skipped: list[int | None] = []
    for packet in _then_flush(packets):
        if (
            packet is not None
            and not packet.is_keyframe
            and len(skipped) < MAX_SKIPPED
            and (skipped or BEHIND.get())
        ):
            skipped.append(packet.pts)
            continue
        if skipped:
            with contextlib.suppress(av.FFmpegError):
                skipped += [frame.pts for frame in codec.decode(None)]
            codec.flush_buffers()
            yield from ((stamp, SKIPPED) for stamp in sorted(skipped, key=lambda each: each or 0))
            skipped = []
        damaged += packet is not None and packet.is_corrupt
        try:
            frames = codec.decode(packet)
        except av.FFmpegError:
            damaged += 1
            continue
        for frame in frames:
            good, damaged = good + 1, damaged + frame.is_corrupt
            yield frame.pts, pixels_of(frame)
    if not good:
        raise BadInputError(
            f"{name} holds no frame that can be decoded, within the limit of {MAX_PIXELS:,} pixels"
        )
    if damaged:
        log.warning("%s: %d packets were damaged", name, damaged)


def _then_flush(packets: Iterable[Packet]) -> Iterator["Packet | None"]:
    yield from packets
    yield None
