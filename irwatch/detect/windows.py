"""The parts of a frame that the proposer sees between sweeps."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from irwatch.detect.regions import RegionOfInterest
from irwatch.models.layout import ALIGNMENT, BORDER, STRIDE
from irwatch.models.peaks import local_peaks
from irwatch.types import MID_GREY, Floats, Grey

# Each side, and the room that a region gets within it. A wide window holds all that the proposer
# takes in around a region, so it gives what a sweep would. A narrow one gives nearly that.
NARROW, WIDE = 80, 192
ROOM = {NARROW: 32, WIDE: 84}
# The largest targets that they suit.
NARROW_SIZE, WIDE_SIZE = 20, 96
# Beyond this share of the frame, the whole of it costs little more.
MAX_COVER = 0.6
# The proposer is unsure this near to a cut edge.
EDGE_CELLS = 3


class Windows(NamedTuple):
    """Of one size. They lie on the frame's own grid of cells."""

    side: int
    corners: list[tuple[int, int]]
    limits: tuple[int, int]  # The last corner that the frame allows.

    def holds(self, x: float, y: float, room: float) -> bool:
        return any(
            room <= min(x - left, y - top) and max(x - left, y - top) <= self.side - room
            for left, top in self.corners
        )

    def add(self, x: float, y: float) -> None:
        left, top = (
            min(max(round((middle - self.side / 2) / ALIGNMENT) * ALIGNMENT, 0), last)
            for middle, last in zip((x, y), self.limits, strict=True)
        )
        if (left, top) not in self.corners:
            self.corners.append((left, top))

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


def plan_windows(pair: Grey, regions: Sequence[RegionOfInterest]) -> list[Windows]:
    """Empty if a full-frame search is cheaper."""
    height, width = (length - 2 * BORDER for length in pair.shape[1:])
    plan = {side: Windows(side, [], (width - side, height - side)) for side in (WIDE, NARROW)}

    def cover(x: float, y: float, side: int) -> None:
        if not any(each.holds(x, y, ROOM[side]) for each in plan.values()):
            plan[side].add(x, y)

    def fits(side: int) -> bool:
        area = sum(len(each.corners) * each.side**2 for each in plan.values())
        return side <= min(height, width) and area + side**2 <= MAX_COVER * height * width

    for region in sorted(regions, key=_side_for, reverse=True):
        if not fits(side := _side_for(region)) or (side == WIDE and region.size > WIDE_SIZE):
            return []
        cover(region.x, region.y, side)
    if not fits(NARROW):
        return []
    cover(*_newest_spot(pair, list(plan.values())), NARROW)
    return [each for each in plan.values() if each.corners]


def _side_for(region: RegionOfInterest) -> int:
    return NARROW if region.size <= NARROW_SIZE else WIDE


def _newest_spot(pair: Grey, plan: list[Windows]) -> tuple[int, int]:
    """Where the contrast exceeds the background's most, outside the windows."""
    _, height, width = pair.shape
    halved = cv2.resize(pair.reshape(-1, width), (width // 2, height), interpolation=cv2.INTER_AREA)
    contrast = cv2.absdiff(halved, np.array([float(MID_GREY)]))
    growth = cv2.subtract(contrast[: height // 2], contrast[height // 2 :])
    margin = EDGE_CELLS * STRIDE
    for side, corners, _ in plan:
        for x, y in corners:
            right, bottom = x + side - margin, y + side - margin
            growth[(y + margin) // 2 : bottom // 2, (x + margin) // 2 : right // 2] = 0
    # The border has no data in either picture, and so no growth.
    row, column = divmod(int(growth.argmax()), width // 2)
    return 2 * column, 2 * row
