"""Decodes video. Files, cameras and pushed packets take this path, so they give the same frames."""

import contextlib
import logging
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, cast

import av
from av.codec.hwaccel import HWAccel

from irwatch.errors import BadInputError, IrwatchError
from irwatch.limits import MAX_PIXELS, check_frame_size
from irwatch.sources.frames import pixels_of
from irwatch.sources.packets import Coding, Decoded, Decoder, Original, Packet
from irwatch.types import SECOND

log = logging.getLogger(__name__)

NANOSECOND = Fraction(1, SECOND)
# Those whose packets say all that a decoder needs, apart from the extradata.
CODECS = ("h264", "hevc", "mpeg4", "mpeg2video", "mjpeg", "vp8", "vp9")
NVDEC_CODECS = ("h264", "hevc")


class VideoDecoder(Decoder):
    """Damaged packets are skipped and reported."""

    def __init__(self, codec: av.VideoCodecContext, name: str) -> None:
        # Cameras run side by side, and frame threads would add delay. FFV1 alone is slow enough to
        # need its slices spread over the cores.
        codec.thread_type, codec.thread_count = "SLICE", 0 if codec.name == "ffv1" else 1
        codec.options = {"max_pixels": str(2 * MAX_PIXELS)}  # Decoders count their padding too.
        codec.copy_opaque = True  # So that a picture names its packet, in whatever order it comes.
        self._codec, self._name = codec, name
        self._coding = Coding(codec.name, codec.extradata or b"") if codec.name in CODECS else None
        self._good = self._damaged = 0

    def decode(self, packet: Packet) -> Iterator[Decoded]:
        self._damaged += packet.data.is_corrupt
        packet.data.opaque = packet.original
        return self._frames(packet.data)

    def original(self, packet: Packet) -> Original | None:
        if self._coding is None:
            return None
        return Original(self._coding, bytes(packet.data), packet.stamp_ns, packet.is_key)

    def reset(self) -> list[int | None]:
        held = []
        with contextlib.suppress(av.FFmpegError):
            held = [frame.pts for frame in self._codec.decode(None)]
        self._codec.flush_buffers()
        return held

    def finish(self) -> Iterator[Decoded]:
        yield from self._frames(None)
        if not self._good:
            raise BadInputError(
                f"{self._name} holds no frame that can be decoded, "
                f"within the limit of {MAX_PIXELS:,} pixels"
            )
        if self._damaged:
            log.warning("%s: %d packets were damaged", self._name, self._damaged)

    def _frames(self, packet: "av.Packet[Any] | None") -> Iterator[Decoded]:
        try:
            frames = self._codec.decode(packet)
        except av.FFmpegError:
            self._damaged += 1
            return
        for frame in frames:
            self._good += 1
            self._damaged += frame.is_corrupt
            if original := cast("Original | None", frame.opaque):
                original.is_key |= frame.key_frame  # Pushed packets do not say.
                if original.is_key:
                    original.coding.rotation = frame.rotation
            yield Decoded(frame.pts, pixels_of(frame), original)


def av_packet(data: bytes) -> "av.Packet[Any]":
    packet = av.Packet(len(data))  # Allocated by FFmpeg, with the padding that decoders read into.
    packet.update(data)
    return packet


def packet_of(data: "av.Packet[Any]") -> Packet:
    """With its timestamp in nanoseconds."""
    unit = data.time_base or Fraction(0)
    ticks, seconds = unit.numerator * SECOND, unit.denominator
    data.pts = None if data.pts is None else (2 * data.pts * ticks + seconds) // (2 * seconds)
    data.dts, data.time_base = None, NANOSECOND
    return Packet(data, data.pts, data.is_keyframe)


def decoder_for(stream: av.VideoStream, name: str, nvdec: bool) -> VideoDecoder:
    codec = stream.codec_context
    if codec.width:
        check_frame_size(codec.width, codec.height)
    if nvdec and codec.name in NVDEC_CODECS:
        codec = new_codec(codec.name, codec.extradata, nvdec=True)
    return VideoDecoder(codec, name)


def new_codec(name: str, extradata: bytes | None, nvdec: bool) -> av.VideoCodecContext:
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
