"""Writes video in any format."""

import itertools
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from numpy.typing import NDArray

from irwatch.sources.source import open_source
from irwatch.sources.writer import video_writer

TWO_MEGABITS = {"b": "2M", "maxrate": "2M", "bufsize": "2M", "preset": "medium"}


def make_clip(path: Path, source: str, options: dict[str, str] = TWO_MEGABITS) -> Path:
    with open_source(source) as scene, video_writer(path, scene.rate, options) as write:
        for position, pixels in scene.pictures():
            write(position.elapsed_ns, pixels)
    return path


FAST = {"preset": "ultrafast", "crf": "12", "g": "10", "x265-params": "log-level=none"}

RATE = 25


def encode(
    path: Path,
    frames: Iterable[NDArray[Any]],
    codec: str = "libx264",
    layout: str = "yuv420p",
    given: str = "gray",
    stamps_ms: Iterable[int] | None = None,
    options: dict[str, str] = FAST,
    rotation: int = 0,
) -> Path:
    with av.open(str(path), "w") as container:
        stream: Any = container.add_stream(codec, RATE, dict(options))
        stream.pix_fmt, stream.codec_context.time_base = layout, Fraction(1, 1000)
        if rotation:
            stream.set_display_rotation(rotation)
        for number, (pixels, stamp) in enumerate(
            zip(frames, stamps_ms or itertools.count(0, 1000 // RATE), strict=False)
        ):
            frame = av.VideoFrame.from_ndarray(pixels, given)
            if not number:
                stream.width, stream.height = frame.width, frame.height
            frame.pts, frame.time_base = stamp, Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path
