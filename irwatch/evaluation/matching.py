"""When a detection counts as a labelled object."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from irwatch.types import Floats, boxes_of, centres_of
from irwatch.v1.types_pb2 import Detection

TOLERANCE = 2


def centres_inside(centres: Floats, boxes: Floats) -> NDArray[np.bool_]:
    """(boxes, centres): whether a centre lies in a box grown by TOLERANCE pixels on each side."""
    starts, ends = boxes[:, None, :2], boxes[:, None, :2] + boxes[:, None, 2:]
    return np.asarray(((centres >= starts - TOLERANCE) & (centres <= ends + TOLERANCE)).all(axis=2))


def track_centres(tracks: Iterable[Detection]) -> Floats:
    return centres_of(boxes_of([(d.box.x, d.box.y, d.box.width, d.box.height) for d in tracks]))


def one_to_one(allowed: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """As many (row, column) as there can be, with each in one pair at most."""
    rows, columns = linear_sum_assignment(allowed, maximize=True)
    return [pair for pair in zip(rows.tolist(), columns.tolist(), strict=True) if allowed[pair]]
