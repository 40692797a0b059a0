"""Turns the messages of a pushed feed into pictures."""

import itertools
from collections.abc import Iterable, Iterator

import av
import numpy as np

from irwatch.errors import BadInputError, LimitError
from irwatch.limits import check_frame_size
from irwatch.sources.images import decode_image
from irwatch.sources.timeline import Picture, number_after, timed
from irwatch.sources.video import Packet, decode_packets, new_decoder
from irwatch.types import Pixels
from irwatch.v1.service_pb2 import PushRequest, RawImage, VideoFormat
from irwatch.v1.state_pb2 import Position

# Those whose packets say all that a decoder needs, apart from the extradata.
CODECS = ("h264", "hevc", "mpeg4", "mpeg2video", "mjpeg", "vp8", "vp9")


def pushed_pictures(
    requests: Iterable[PushRequest],
    video: VideoFormat,
    rate: float,
    after: Position | None,
    nvdec: bool = False,
) -> Iterator[Picture]:
    """The pictures after `after`, from requests that hold frames or, with a codec, packets."""
    first = number_after(after)
    if not video.codec:
        return timed(itertools.starmap(_frame_of, enumerate(requests, first)), rate, after)
    if video.first_frame > first:
        raise BadInputError(f"the video starts at frame {video.first_frame}, but {first} is next")
    codec = new_decoder(video.codec, video.extradata, nvdec)
    decoded = decode_packets(codec, map(_packet_of, requests), "the pushed video")
    return timed(itertools.islice(decoded, first - video.first_frame, None), rate, after)


def _frame_of(number: int, request: PushRequest) -> tuple[int | None, Pixels]:
    frame = request.frame
    try:
        if not frame.WhichOneof("picture"):
            raise BadInputError("expected a frame with a picture; packets need PushOpen.video")
        pixels = _raw_pixels(frame.raw) if frame.HasField("raw") else decode_image(frame.encoded)
    except (BadInputError, LimitError) as error:
        raise type(error)(f"frame {number}: {error}") from None
    return frame.timestamp_ns if frame.HasField("timestamp_ns") else None, pixels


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
    packet = av.Packet(len(data))  # Allocated by FFmpeg, with the padding that decoders read into.
    packet.update(data)
    packet.pts = request.packet.timestamp_ns if request.packet.HasField("timestamp_ns") else None
    return packet
