"""When a detection counts as a labelled object."""

import numpy as np
from numpy.typing import NDArray

from irwatch.types import Floats

TOLERANCE = 2


def centres_inside(centres: Floats, boxes: Floats) -> NDArray[np.bool_]:
    """(boxes, centres): whether a centre lies in a box grown by TOLERANCE pixels on each side."""
    starts, ends = boxes[:, None, :2], boxes[:, None, :2] + boxes[:, None, 2:]
    return np.asarray(((centres >= starts - TOLERANCE) & (centres <= ends + TOLERANCE)).all(axis=2))
