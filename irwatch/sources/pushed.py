"""A feed that a client pushes."""

import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from irwatch.errors import BadInputError, LimitError
from irwatch.limits import check_frame_size
from irwatch.sources.codec import VideoDecoder, av_packet, new_codec
from irwatch.sources.images import decode_image
from irwatch.sources.packets import (
    IMAGE,
    Coding,
    Original,
    Packet,
    Source,
    SourceFrame,
    StillDecoder,
    Stream,
)
from irwatch.sources.timeline import number_after
from irwatch.types import SECOND, Pixels
from irwatch.v1.service_pb2 import PushFrame, PushRequest, RawImage, VideoFormat
from irwatch.v1.state_pb2 import Position

# After this many frames, the most by which their timestamps may outrun the rate. The first few may
# have come in a burst.
MAX_PACE = ((3, 300), (25, 20))


class PushedFeed(Source):
    """From requests that hold frames or, with a codec, packets."""

    kind = "a pushed feed"

    def __init__(
        self, requests: Iterable[PushRequest], video: VideoFormat, rate: float, nvdec: bool = False
    ) -> None:
        self._requests, self._video, self.rate, self._nvdec = requests, video, rate, nvdec

    @contextlib.contextmanager
    def stream(self, after: Position | None) -> Iterator[Stream]:
        first, video = number_after(after), self._video
        if not video.codec:
            packets = itertools.starmap(_still_of, enumerate(self._requests, first))
            yield Stream(packets, _FrameDecoder())
            return
        if video.first_frame > first:
            raise BadInputError(
                f"the video starts at frame {video.first_frame}, but {first} is next"
            )
        yield Stream(
            map(_packet_of, self._requests),
            VideoDecoder(new_codec(video.codec, video.extradata, self._nvdec), "the pushed video"),
            lambda decoded: itertools.islice(decoded, first - video.first_frame, None),
        )

    def read(
        self,
        after: Position | None,
        is_behind: Callable[[bool], bool],
        keep: Callable[[Original], None] | None = None,
    ) -> Iterator[SourceFrame]:
        for frame in super().read(after, is_behind, keep):
            self._check_pace(frame.position)
            yield frame

    def _check_pace(self, position: Position) -> None:
        """In the wrong unit, timestamps make every target too fast to be tracked."""
        factor = position.number * SECOND / self.rate / max(1, position.elapsed_ns)
        if any(position.number >= frames and factor > most for frames, most in MAX_PACE):
            raise BadInputError(
                f"the timestamps give {factor * self.rate:,.0f} frames a second, but the rate is "
                f"{self.rate:g}: timestamp_ns is in nanoseconds, and frame_rate gives the rate"
            )


class _FrameDecoder(StillDecoder):
    def __init__(self) -> None:
        super().__init__(_pixels_of)
        self._coding = Coding(IMAGE)

    def original(self, packet: Packet) -> Original | None:
        data = packet.data[1].encoded
        return Original(self._coding, data, packet.stamp_ns) if data else None


def _still_of(number: int, request: PushRequest) -> Packet:
    frame = request.frame
    return Packet((number, frame), frame.timestamp_ns if frame.HasField("timestamp_ns") else None)


def _pixels_of(still: tuple[int, PushFrame]) -> Pixels:
    number, frame = still
    try:
        if not frame.WhichOneof("picture"):
            raise BadInputError("expected a frame with a picture; packets need PushOpen.video")
        return _raw_pixels(frame.raw) if frame.HasField("raw") else decode_image(frame.encoded)
    except (BadInputError, LimitError) as error:
        raise type(error)(f"frame {number}: {error}") from None


def _raw_pixels(image: RawImage) -> Pixels:
    check_frame_size(image.width, image.height)
    if image.bits not in (8, 16):
        raise BadInputError(f"bits is 8 or 16, not {image.bits}")
    data, expected = image.data, image.width * image.height * image.bits // 8
    if len(data) != expected:
        raise BadInputError(
            f"{image.width}x{image.height} at {image.bits} bits takes {expected} bytes, "
            f"not {len(data)}"
        )
    pixels: Pixels = np.frombuffer(data, f"<u{image.bits // 8}").reshape(image.height, image.width)
    return pixels


def _packet_of(request: PushRequest) -> Packet:
    data = request.packet.data
    if not data:  # An empty packet would tell the decoder that the video is over.
        raise BadInputError("a feed with PushOpen.video takes packets, each with data")
    packet = av_packet(data)
    packet.pts = request.packet.timestamp_ns if request.packet.HasField("timestamp_ns") else None
    return Packet(packet, packet.pts, is_key=False)  # Clients do not say which are.
