"""Draws tracks on frames."""

import math
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.sources.timeline import Picture
from irwatch.sources.writer import video_writer
from irwatch.types import Pixels
from irwatch.v1.types_pb2 import Box, FrameResult, Preview
from irwatch.visual.previews import close_up, viewable

MIN_SIDE = 600
TRAIL_FRAMES = 50
PADDING = 4  # Keeps the outline off a target that is a few pixels wide.
COLOURS = [
    (80, 255, 80),
    (0, 200, 255),
    (255, 200, 0),
    (255, 110, 255),
    (90, 120, 255),
    (0, 255, 255),
]


def rendered(
    frames: Iterable[tuple[Picture, FrameResult]], path: Path, rate: float
) -> Iterator[FrameResult]:
    """Passes the results on, while it writes the video."""
    painter = Painter()
    with video_writer(path, rate, {"crf": "18"}) as write:
        for (position, pixels), result in frames:
            write(position.elapsed_ns, painter.paint(pixels, result))
            yield result


class Painter:
    """Give it one camera's frames in order."""

    def __init__(self) -> None:
        self._trails: dict[str, deque[tuple[int, int]]] = {}

    def paint(self, pixels: Pixels, result: FrameResult, zoom: int = 1) -> NDArray[np.uint8]:
        """A BGR picture with each track's box, trail, ID and class."""
        grey = (
            cv2.resize(viewable(pixels), None, fx=zoom, fy=zoom) if zoom > 1 else viewable(pixels)
        )
        canvas = cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
        self._trails = {
            each.track_id: self._trails.get(each.track_id, deque(maxlen=TRAIL_FRAMES))
            for each in result.detections
        }
        for each in result.detections:
            box = Box(**{field.name: zoom * value for field, value in each.box.ListFields()})
            trail = self._trails[each.track_id]
            colour = COLOURS[zlib.crc32(each.track_id.encode()) % len(COLOURS)]
            trail.append((round(box.x + box.width / 2), round(box.y + box.height / 2)))
            left, top = round(box.x) - PADDING, round(box.y) - PADDING
            right, bottom = round(box.x + box.width) + PADDING, round(box.y + box.height) + PADDING
            outside = [(x, y) for x, y in trail if not (left <= x <= right and top <= y <= bottom)]
            cv2.polylines(
                canvas, [np.array(outside, np.int32).reshape(-1, 2)], False, colour, 1, cv2.LINE_AA
            )
            cv2.rectangle(canvas, (left, top), (right, bottom), colour)
            caption = f"{each.label} {each.track_id[:4]} {each.label_confidence:.0%}"
            cv2.putText(
                canvas,
                caption,
                (max(0, left), max(12, top - 4)),
                cv2.FONT_HERSHEY_SIMPLEX,
                0.4,
                colour,
            )
        return np.asarray(canvas, np.uint8)


def zoom_for(pixels: Pixels) -> int:
    """A small picture is enlarged before it is drawn on."""
    return math.ceil(MIN_SIDE / max(pixels.shape))


def add_inset(canvas: NDArray[np.uint8], pixels: Pixels, box: Box) -> None:
    """A close-up, in the lower corner that is further from the target."""
    side = min(canvas.shape[:2]) // 4
    left = canvas.shape[1] - side if box.x < pixels.shape[1] / 2 else 0
    canvas[-side:, left : left + side] = close_up(pixels, box, side)[..., None]
    corner = (left + side - 1, len(canvas) - 1)
    cv2.rectangle(canvas, (left, len(canvas) - side), corner, (255, 255, 255))


def add_caption(canvas: NDArray[np.uint8], text: str) -> None:
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.4, 1)
    canvas[: height + 8, : width + 8] //= 4
    cv2.putText(canvas, text, (4, height + 3), cv2.FONT_HERSHEY_SIMPLEX, 0.4, (255, 255, 255))


def marked_snapshot(snapshot: Preview) -> bytes:
    """A JPEG with its result drawn in."""
    result = snapshot.result
    grey: Any = cv2.imdecode(np.frombuffer(snapshot.corrected, np.uint8), cv2.IMREAD_GRAYSCALE)
    grey = cv2.resize(grey, (result.width, result.height))
    canvas = Painter().paint(grey, result, zoom_for(grey))
    for detection in result.detections:
        add_inset(canvas, grey, detection.box)
    return cv2.imencode(".jpg", canvas)[1].tobytes()
