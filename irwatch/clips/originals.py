"""Writes a clip as its camera sent it: its own packets, or its pixels without loss."""

import copy
import io
import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np

from irwatch.clips.pixels import PIXELS
from irwatch.clips.reading import StoredPacket, decodable, pictures
from irwatch.clips.ring import MAX_DELAYED
from irwatch.sources.codec import av_packet
from irwatch.sources.packets import IMAGE
from irwatch.sources.writer import LOSSLESS, TICK, video_writer
from irwatch.types import SECOND
from irwatch.v1.clips_pb2 import PiecePacket, VideoPiece

# Players take these in an MP4.
MP4_CODECS = ("h264", "hevc")


class Written(NamedTuple):
    path: Path
    start_ns: int  # The capture time of its time 0.


def write_originals(pieces: Iterable[VideoPiece], path_for: Callable[[str], Path]) -> list[Written]:
    """Usually one file. `path_for` gives the next one's path, from its suffix."""
    written: list[Written] = []
    for is_video, some in itertools.groupby(pieces, lambda each: each.codec not in (PIXELS, IMAGE)):
        if is_video:
            for _, packets in itertools.groupby(_numbered(decodable(some)), lambda each: each[0]):
                written += _write_packets((each for _, each in packets), path_for)
        else:
            written += _write_pixels(some, path_for)
    return written


def _write_pixels(
    pieces: Iterator[VideoPiece], path_for: Callable[[str], Path]
) -> Iterator[Written]:
    first = next(pieces)
    frames = pictures(itertools.chain([first], pieces), as_sent=True)
    for _, alike in itertools.groupby(frames, lambda each: (each.pixels.shape, each.pixels.dtype)):
        path, start_ns = path_for(".mkv"), 0
        with video_writer(path, SECOND / first.interval_ns, LOSSLESS) as write:
            for time_ns, pixels in alike:
                start_ns = start_ns or time_ns
                write(time_ns - start_ns, pixels)
        yield Written(path, start_ns)


def _numbered(packets: Iterable[StoredPacket]) -> Iterator[tuple[int, StoredPacket]]:
    """With the number of the file that each goes into.

    After a worker's death, a recording's packets come again, and are left out. Any other step back
    in time begins a new file, as another coding does.
    """
    number, coding, latest_ns, seen = 0, None, 0, set[tuple[int, int]]()
    for each in packets:
        piece, packet, starts_anew = each
        if (identity := (packet.time_ns, len(packet.data))) in seen:
            continue
        seen.add(identity)
        if (piece.codec, piece.extradata) != coding or (
            starts_anew and packet.time_ns <= latest_ns
        ):
            number, coding, latest_ns = number + 1, (piece.codec, piece.extradata), 0
        latest_ns = max(latest_ns, packet.time_ns)
        yield number, each


def _write_packets(
    packets: Iterator[StoredPacket], path_for: Callable[[str], Path]
) -> Iterator[Written]:
    first = list(itertools.islice(packets, 3 * MAX_DELAYED))
    piece, start_ns = first[0].piece, min(each.packet.time_ns for each in first)
    if not (picture := next(pictures([_as_piece(first)], as_sent=True), None)):
        return
    path = path_for(".mp4" if piece.codec in MP4_CODECS else ".mkv")
    # PyAV opens an encoder for a stream, and takes that one's extradata, unless it has a template.
    with av.open(str(path), "w") as container, av.open(io.BytesIO(), "w", "nut") as other:
        stream: Any = container.add_stream_from_template(other.add_stream(piece.codec))
        stream.height, stream.width = np.rot90(picture.pixels, round(piece.rotation / 90)).shape
        stream.codec_context.extradata, stream.time_base = piece.extradata or None, TICK
        stream.codec_context.framerate = Fraction(SECOND, piece.interval_ns).limit_denominator(1001)
        if piece.rotation:
            stream.set_display_rotation(piece.rotation)
        for data in _timed(
            [each.packet for each in first],
            packets,
            start_ns,
            round(piece.interval_ns / SECOND / TICK),
        ):
            data.stream = stream
            container.mux(data)
    yield Written(path, start_ns)


def _as_piece(packets: list[StoredPacket]) -> VideoPiece:
    piece = copy.copy(packets[0].piece)
    piece.ClearField("packets")
    piece.packets.extend(each.packet for each in packets)
    return piece


def _timed(
    first: list[PiecePacket], rest: Iterator[StoredPacket], start_ns: int, step: int
) -> Iterator["av.Packet[Any]"]:
    """A packet's decoding time is the earliest time to show, of those from it on.

    Where several have the same, they are counted back from it, a tick apart.
    """
    waiting, last = deque(first), -(2**62)
    while waiting:
        times = [round((each.time_ns - start_ns) / SECOND / TICK) for each in waiting]
        packet = waiting.popleft()
        data = av_packet(packet.data)
        data.dts = last = max(min(times) - times.index(min(times)), last + 1)
        data.duration = step
        data.pts, data.time_base, data.is_keyframe = max(times[0], last), TICK, packet.is_key
        yield data
        waiting.extend(each.packet for each in itertools.islice(rest, 1))
