"""Draws tracks on frames."""

import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.sources.timeline import Picture
from irwatch.sources.writer import video_writer
from irwatch.types import Pixels
from irwatch.v1.types_pb2 import FrameResult
from irwatch.visual.previews import viewable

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

    def paint(self, pixels: Pixels, result: FrameResult) -> NDArray[np.uint8]:
        """A BGR picture with each track's box, trail, ID and score."""
        canvas = cv2.cvtColor(viewable(pixels), cv2.COLOR_GRAY2BGR)
        self._trails = {
            each.track_id: self._trails.get(each.track_id, deque(maxlen=TRAIL_FRAMES))
            for each in result.detections
        }
        for each in result.detections:
            box, trail = each.box, self._trails[each.track_id]
            colour = COLOURS[zlib.crc32(each.track_id.encode()) % len(COLOURS)]
            trail.append((round(box.x + box.width / 2), round(box.y + box.height / 2)))
            left, top = round(box.x) - PADDING, round(box.y) - PADDING
            right, bottom = round(box.x + box.width) + PADDING, round(box.y + box.height) + PADDING
            outside = [(x, y) for x, y in trail if not (left <= x <= right and top <= y <= bottom)]
            cv2.polylines(
                canvas, [np.array(outside, np.int32).reshape(-1, 2)], False, colour, 1, cv2.LINE_AA
            )
            cv2.rectangle(canvas, (left, top), (right, bottom), colour)
            caption = f"{each.label} {each.track_id[:4]} {each.score:.2f}"
            cv2.putText(
                canvas,
                caption,
                (max(0, left), max(12, top - 4)),
                cv2.FONT_HERSHEY_SIMPLEX,
                0.4,
                colour,
            )
        return np.asarray(canvas, np.uint8)
