"""Cuts the small pictures that the classifier sees."""

import math
from typing import cast

import cv2
import numpy as np

from irwatch.models.layout import CROP
from irwatch.types import Pixels

# A target is brought to this size in its crop, but a small one is enlarged only so far.
TARGET, MIN_PITCH = 13, 0.67
MAX_OVERSAMPLING = 4


def pitch_for(extent: float) -> float:
    """The pixels of the picture in one of the crop."""
    return max(MIN_PITCH, extent / TARGET)


def cut(picture: Pixels, centre: complex, pitch: complex) -> Pixels:
    """CROP pixels squared. A complex pitch also turns it. The picture's edges are repeated."""
    samples = min(math.ceil(abs(pitch) - 0.3), MAX_OVERSAMPLING) or 1
    side, step = CROP * samples, pitch / samples
    first = centre - (0.5 + 0.5j) - step * (side - 1) * (0.5 + 0.5j)
    matrix = np.array([[step.real, -step.imag, first.real], [step.imag, step.real, first.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(picture, matrix, (side, side), None, flags, cv2.BORDER_REPLICATE)
    if samples > 1:
        crop = cv2.resize(crop, (CROP, CROP), interpolation=cv2.INTER_AREA)
    return cast(Pixels, crop)
