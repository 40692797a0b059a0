"""What a camera's last frames have shown, which guides the search between two sweeps.

A sweep searches the whole frame and verifies every candidate, at four times the cost of following
regions. There are mostly two or three, so they are plain tuples: arrays would only be slower.
"""

import math
import struct
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from irwatch.classes import CLASSES
from irwatch.types import Detections, Offset

# A target that scored this well, and is not clear in its window, may have jumped: the whole frame
# is then searched.
SURE_SCORE = 0.6
# A region is followed for this many frames after it was last seen, for faint targets flicker.
MAX_MISSES = 6
# A detection within this many pixels of a region is that region again.
SAME_PLACE = 32
# A target that has had this score in this many frames in a row is steady. Its track is confirmed
# by then, even at rest, so taking it on trust until the next sweep decides nothing.
STEADY_SCORE, STEADY_FRAMES = 0.97, 8
# It is taken on trust while it is this small, and the proposer finds it this surely and this near.
STEADY_SIZE, STEADY_PROPOSAL, STEADY_STEP = 32, 0.5, 10
# Up to this many, comparing all with all is quicker than sorting them into squares.
FEW = 12

_PACKED = struct.Struct(f"<5fi{len(CLASSES)}f")


class RegionOfInterest(NamedTuple):
    x: float  # Its centre.
    y: float
    width: float
    height: float
    score: float
    run: int  # Frames in a row at STEADY_SCORE or, below zero, without being seen.
    classes: Sequence[float]

    @property
    def size(self) -> float:
        return max(self.width, self.height)


def pack(regions: Iterable[RegionOfInterest]) -> bytes:
    return b"".join(_PACKED.pack(*region[:-1], *region.classes) for region in regions)


def unpack(data: bytes, slide: Offset) -> list[RegionOfInterest]:
    return [
        RegionOfInterest(x + slide[0], y + slide[1], width, height, score, run, classes)
        for x, y, width, height, score, run, *classes in _PACKED.iter_unpack(data)
    ]


def regions_in(found: Detections) -> list[RegionOfInterest]:
    return [
        RegionOfInterest(x + width / 2, y + height / 2, width, height, score, 0, classes)
        for (x, y, width, height), score, classes in found.rows()
    ]


def next_regions(old: Sequence[RegionOfInterest], found: Detections) -> list[RegionOfInterest]:
    """After a frame that showed `found`."""
    new = regions_in(found)
    hidden = [
        region._replace(run=min(region.run, 0) - 1)
        for region, seen in zip(old, _nearest(old, new, SAME_PLACE), strict=True)
        if seen is None and region.run > -MAX_MISSES
    ]
    for number, before in enumerate(_nearest(new, old, STEADY_STEP)):
        if before is not None and new[number].score >= STEADY_SCORE:
            run = min(max(old[before].run, 0) + 1, STEADY_FRAMES)
            new[number] = new[number]._replace(run=run)
    return new + hidden


def has_lost(regions: Sequence[RegionOfInterest], found: Detections) -> bool:
    sure = [region for region in regions if region.score >= SURE_SCORE]
    return None in _nearest(sure, regions_in(found[found.scores >= SURE_SCORE / 2]), SAME_PLACE)


def trusted(
    regions: Sequence[RegionOfInterest], candidates: Detections
) -> dict[int, RegionOfInterest]:
    """The candidates that are steady targets again, by number, with what is known of each."""
    steady = [each for each in regions if each.run >= STEADY_FRAMES and each.size <= STEADY_SIZE]
    seen = regions_in(candidates) if steady else []
    # Each target vouches for one candidate, and not for clutter that it passes.
    return {
        number: RegionOfInterest(seen[number].x, seen[number].y, *region[2:])
        for region, number in zip(steady, _nearest(steady, seen, STEADY_STEP), strict=True)
        if number is not None and seen[number].score >= STEADY_PROPOSAL
    }


def _nearest(
    these: Sequence[RegionOfInterest], those: Sequence[RegionOfInterest], reach: float
) -> list[int | None]:
    """For each of these, the number of the nearest of those, if one is within reach."""
    squares = defaultdict(list)
    for number, each in enumerate(those if len(those) > FEW else ()):
        squares[each.x // reach, each.y // reach].append(number)
    found = []
    for x, y, *_ in these:
        near: Iterable[int] = range(len(those))
        if squares:
            around = [(x // reach + i, y // reach + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
            near = [number for square in around for number in squares.get(square, ())]
        best, least = None, reach
        for number in near:
            if (distance := math.hypot(those[number].x - x, those[number].y - y)) <= least:
                best, least = number, distance
        found.append(best)
    return found
