"""Shows every false and missed alert as a row of pictures."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import cv2
import numpy as np

from irwatch.evaluation.alerts import Box, Failure
from irwatch.sources.images import write_image
from irwatch.sources.timeline import Picture
from irwatch.types import Grey, Pixels

SIDE, CAPTION, CLOSE_UPS = 112, 16, 8


def rows_for(name: str, failures: Sequence[Failure], pictures: Iterable[Picture]) -> list[Grey]:
    """Each has the whole picture with the place marked, and then close-ups from start to end."""
    rows = [np.zeros((CAPTION + SIDE, (CLOSE_UPS + 1) * SIDE), np.uint8) for _ in failures]
    shown = []
    for row, (what, boxes) in zip(rows, failures, strict=True):
        frames = sorted(boxes)
        shown.append([frames[n] for n in np.linspace(0, len(frames) - 1, CLOSE_UPS, dtype=int)])
        caption = f"{name}: {what}, frames {frames[0]} to {frames[-1]}"
        cv2.putText(row, caption, (2, CAPTION - 4), cv2.FONT_HERSHEY_SIMPLEX, 0.45, 255)
    for number, (_, pixels) in enumerate(pictures if failures else ()):
        for row, failure, frames in zip(rows, failures, shown, strict=True):
            tiles = np.hsplit(row[CAPTION:], CLOSE_UPS + 1)
            if number == frames[0]:
                tiles[0][:] = _overview(pixels, failure.boxes[number])
            for tile, frame in zip(tiles[1:], frames, strict=True):
                if frame == number:
                    tile[:] = _close_up(pixels, failure.boxes[number])
    return rows


def write_sheet(path: Path, rows: Sequence[Grey]) -> None:
    if not rows:
        rows = [np.zeros((CAPTION, 3 * SIDE), np.uint8)]
        cv2.putText(
            rows[0], "No false or missed alert", (2, 12), cv2.FONT_HERSHEY_SIMPLEX, 0.45, 255
        )
    write_image(path, np.vstack(rows))


def _overview(pixels: Pixels, box: Box) -> Grey:
    tile = _stretched(cv2.resize(pixels, (SIDE, SIDE), interpolation=cv2.INTER_AREA))
    x, y = (np.add(box[:2], np.divide(box[2:], 2)) * SIDE / pixels.shape[::-1]).astype(int).tolist()
    for radius, grey in ((7, 0), (6, 255)):
        cv2.circle(tile, (x, y), radius, grey)
    return tile


def _close_up(pixels: Pixels, box: Box) -> Grey:
    x, y, width, height = box
    side, centre = max(37, round(2 * max(width, height))), (x + width / 2, y + height / 2)
    patch = cv2.getRectSubPix(pixels.astype(np.float32), (side, side), centre)
    return _stretched(cv2.resize(patch, (SIDE, SIDE), interpolation=cv2.INTER_NEAREST))


def _stretched(picture: cv2.typing.MatLike) -> Grey:
    return np.asarray(cv2.normalize(picture, np.empty(0), 0, 255, cv2.NORM_MINMAX, cv2.CV_8U))
