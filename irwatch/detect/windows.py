"""The parts of a frame that the proposer sees between sweeps."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from irwatch.detect.layout import ALIGNMENT, BORDER, MID_GREY, STRIDE, Grey
from irwatch.detect.leads import Lead
from irwatch.detect.peaks import local_peaks
from irwatch.types import Floats

# A window's side, by the size of the largest target that it suits.
SIDES = {20: 80, 40: 112, 96: 192}
# What is large and scores less is mostly a cloud, and does not enlarge the windows.
SIZING_SCORE = 0.3
# Beyond this share of the frame, the whole of it costs little more.
MAX_COVER = 0.6
# The proposer is unsure this near to a cut edge, and a lead needs this much room to move in.
EDGE_CELLS, ROOM = 3, 32


class Windows(NamedTuple):
    """They lie on the frame's own grid of cells, so a target looks as it does in a sweep."""

    side: int
    corners: list[tuple[int, int]]
    limits: tuple[int, int]  # The last corner that the frame allows.

    def cut(self, pair: Grey) -> list[Grey]:
        length = self.side + 2 * BORDER
        return [pair[:, y : y + length, x : x + length] for x, y in self.corners]

    def peaks(self, maps: Floats, min_score: float) -> Floats:
        """As `local_peaks` gives them for a whole frame, from each window's maps."""
        for logits, corner in zip(maps[..., 0], self.corners, strict=True):
            for lines, start, last in zip((logits.T, logits), corner, self.limits, strict=True):
                if start > 0:
                    lines[:EDGE_CELLS] = -100
                if start < last:
                    lines[-EDGE_CELLS:] = -100
        return local_peaks(maps, STRIDE, min_score, np.array(self.corners, np.float32))


def plan_windows(pair: Grey, leads: Sequence[Lead]) -> Windows | None:
    """None where the whole frame is the better buy."""
    height, width = (length - 2 * BORDER for length in pair.shape[1:])
    largest = max((lead.size for lead in leads if lead.score >= SIZING_SCORE), default=0)
    side = next((side for size, side in SIDES.items() if largest <= size), None)
    if side is None or side > min(height, width):
        return None
    windows = Windows(side, [], (width - side, height - side))

    def cover(x: float, y: float, room: float) -> None:
        if not any(
            room <= min(x - left, y - top) and max(x - left, y - top) <= side - room
            for left, top in windows.corners
        ):
            left, top = (
                min(max(round((middle - side / 2) / ALIGNMENT) * ALIGNMENT, 0), last)
                for middle, last in zip((x, y), windows.limits, strict=True)
            )
            if (left, top) not in windows.corners:
                windows.corners.append((left, top))

    for lead in leads:
        cover(lead.x, lead.y, max(ROOM, min(lead.size, largest) * 0.75))
        if (len(windows.corners) + 1) * side**2 > MAX_COVER * height * width:
            return None
    cover(*_newest_spot(pair, windows), ROOM)
    return windows


def _newest_spot(pair: Grey, windows: Windows) -> tuple[int, int]:
    """Where the contrast has grown most since the earlier picture, outside the windows."""
    _, height, width = pair.shape
    halved = cv2.resize(pair.reshape(-1, width), (width // 2, height), interpolation=cv2.INTER_AREA)
    contrast = cv2.absdiff(halved, np.array([float(MID_GREY)]))
    growth = cv2.subtract(contrast[: height // 2], contrast[height // 2 :])
    margin = EDGE_CELLS * STRIDE
    for x, y in windows.corners:
        right, bottom = x + windows.side - margin, y + windows.side - margin
        growth[(y + margin) // 2 : bottom // 2, (x + margin) // 2 : right // 2] = 0
    # The border has no data in either picture, and so no growth.
    row, column = divmod(int(growth.argmax()), width // 2)
    return 2 * column, 2 * row
