"""Writes a clip as H.264 that any player takes, plain or with its track drawn in."""

import contextlib
import datetime
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.clips.reading import TimedPicture
from irwatch.sources.writer import video_writer
from irwatch.types import SECOND, Pixels
from irwatch.v1.types_pb2 import FrameResult
from irwatch.visual.previews import grey_scale, viewable
from irwatch.visual.render import Painter, add_caption, add_inset, zoom_for

MAX_SIDE = 1920
# Without B-frames, a player's clock is the file's.
OPTIONS = {"crf": "17", "bf": "0", "g": "50"}
# How quickly the grey scale of 16 bits follows the scene, in each frame.
SCALE_SHARE = 0.05
# A result holds for this long, over frames that were not searched.
HOLD_NS = SECOND // 4

Colours = NDArray[np.uint8]


def write_viewable(
    path: Path,
    pictures: Iterable[TimedPicture],
    start_ns: int = 0,
    results: Mapping[int, FrameResult] | None = None,
) -> int:
    """Returns the capture time of its time 0, or 0 without a picture.

    That is `start_ns`, if it is given. `results`, by their times, are drawn in.
    """
    with contextlib.ExitStack() as stack:
        write, size = None, (0, 0)
        frames = _in_8_bits(pictures)
        for time_ns, picture in _plain(frames) if results is None else _annotated(frames, results):
            if write is None:
                start_ns, time_ns = (start_ns or time_ns,) * 2
                write, size = stack.enter_context(video_writer(path, 25, OPTIONS)), _size(picture)
            if picture.shape[1::-1] != size:
                picture = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))
            write(time_ns - start_ns, picture)
        return start_ns if write else 0


def _size(picture: Colours) -> tuple[int, int]:
    """Browsers need even sides."""
    height, width = picture.shape[:2]
    scale = min(1, MAX_SIDE / max(width, height))
    return max(2, 2 * round(width * scale / 2)), max(2, 2 * round(height * scale / 2))


def _in_8_bits(pictures: Iterable[TimedPicture]) -> Iterator[tuple[int, Pixels]]:
    scale = None
    for time_ns, pixels in pictures:
        if pixels.itemsize > 1:
            now = np.array(grey_scale(pixels))
            scale = now if scale is None else scale + (now - scale) * SCALE_SHARE
            pixels = viewable(pixels, (scale[0], scale[1]))
        yield time_ns, pixels


def _plain(frames: Iterable[tuple[int, Pixels]]) -> Iterator[tuple[int, Colours]]:
    """As colours, grey keeps its whole range in a player."""
    return ((at, np.asarray(cv2.cvtColor(each, cv2.COLOR_GRAY2BGR))) for at, each in frames)


def _annotated(
    frames: Iterable[tuple[int, Pixels]], results: Mapping[int, FrameResult]
) -> Iterator[tuple[int, Colours]]:
    painter, result, result_ns = Painter(), FrameResult(), 0
    for time_ns, pixels in frames:
        if time_ns in results:
            result, result_ns = results[time_ns], time_ns
        elif time_ns > result_ns + HOLD_NS:
            result = FrameResult()
        canvas = painter.paint(pixels, result, zoom_for(pixels))
        for detection in result.detections:
            add_inset(canvas, pixels, detection.box)
        time = datetime.datetime.fromtimestamp(time_ns / SECOND, datetime.UTC)
        add_caption(canvas, f"{time:%Y-%m-%d %H:%M:%S.%f}"[:-3] + " UTC")
        yield time_ns, canvas
