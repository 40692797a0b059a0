"""Where the tracker expects its targets, which guides the search between two sweeps."""

import struct
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from irwatch.geometry.similarity import Similarity
from irwatch.types import Detections

# A target that scored this well, and is not clear in its window, may have jumped: the whole frame
# is then searched.
SURE_SCORE = 0.8
# A detection within this many pixels of a region is that region again.
SAME_PLACE = 32

_PACKED = struct.Struct("<4f")


class RegionOfInterest(NamedTuple):
    x: float  # Its centre.
    y: float
    size: float
    score: float  # The detector's, if it saw the target in the last frame.


def pack(regions: Iterable[RegionOfInterest]) -> bytes:
    return b"".join(_PACKED.pack(*region) for region in regions)


def unpack(data: bytes, step: Similarity) -> list[RegionOfInterest]:
    """Moved with the scene."""
    regions = []
    for x, y, size, score in _PACKED.iter_unpack(data):
        place = step(complex(x, y))
        regions.append(RegionOfInterest(place.real, place.imag, size * abs(step.scale), score))
    return regions


def has_lost(regions: Sequence[RegionOfInterest], found: Detections) -> bool:
    sure = [complex(each.x, each.y) for each in regions if each.score >= SURE_SCORE]
    if not sure:
        return False
    seen = found.centres[found.scores >= SURE_SCORE / 4] @ (1, 1j)
    return not (np.abs(np.array(sure)[:, None] - seen) <= SAME_PLACE).any(axis=1).all()
