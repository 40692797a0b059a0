"""Turns stored pieces back into pictures."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

import numpy as np

from irwatch.clips.pixels import PIXELS, unpack
from irwatch.errors import IrwatchError
from irwatch.sources.codec import VideoDecoder, av_packet, new_codec
from irwatch.sources.images import decode_image
from irwatch.sources.packets import IMAGE, Decoded, Packet
from irwatch.sources.profiles import apply_profile
from irwatch.types import Pixels
from irwatch.v1.clips_pb2 import PiecePacket, VideoPiece


class TimedPicture(NamedTuple):
    time_ns: int
    pixels: Pixels


class StoredPacket(NamedTuple):
    piece: VideoPiece
    packet: PiecePacket
    starts_anew: bool  # It is a key frame that does not follow on from the packet before.


def decodable(pieces: Iterable[VideoPiece]) -> Iterator[StoredPacket]:
    """Their packets, but for those between a gap and the next key frame."""
    following, is_broken, first_ns = None, True, 0
    for piece in pieces:
        coding = (piece.run, piece.codec, piece.extradata)
        is_broken |= (coding, piece.first_number) != following
        following = coding, piece.first_number + len(piece.packets)
        for packet in piece.packets:
            if packet.is_key:
                first_ns = packet.time_ns * is_broken
            # Pictures that are shown before their key frame need the one before it too.
            if packet.is_key or not (is_broken or packet.time_ns < first_ns):
                yield StoredPacket(piece, packet, is_broken)
                is_broken = False


def pictures(pieces: Iterable[VideoPiece], as_sent: bool = False) -> Iterator[TimedPicture]:
    """In the order of time, each once. Unless `as_sent`, they are as the pipeline had them."""
    last_ns = 0
    for piece, (time_ns, pixels, _) in _decoded(pieces):
        if time_ns is not None and pixels is not None and time_ns > last_ns:
            last_ns, pixels = time_ns, np.rot90(pixels, round(piece.rotation / 90))
            shown = pixels if as_sent else apply_profile(pixels, piece.profile)
            yield TimedPicture(time_ns, cast(Pixels, np.ascontiguousarray(shown)))


def _decoded(pieces: Iterable[VideoPiece]) -> Iterator[tuple[VideoPiece, Decoded]]:
    decoder: VideoDecoder | None = None
    last = VideoPiece()

    def held_back() -> Iterator[tuple[VideoPiece, Decoded]]:
        with contextlib.suppress(IrwatchError):
            yield from ((last, each) for each in (decoder.finish() if decoder else ()))

    for piece, packet, starts_anew in decodable(pieces):
        if starts_anew:
            yield from held_back()
            decoder = None
        last = piece
        if piece.codec in (PIXELS, IMAGE):
            with contextlib.suppress(IrwatchError):  # It ended its feed.
                pixels = unpack(packet.data) if piece.codec == PIXELS else decode_image(packet.data)
                yield piece, Decoded(packet.time_ns, pixels)
            continue
        decoder = decoder or VideoDecoder(new_codec(piece.codec, piece.extradata, False), "a clip")
        data = av_packet(packet.data)
        data.pts = packet.time_ns
        yield from ((piece, each) for each in decoder.decode(Packet(data)))
    yield from held_back()
