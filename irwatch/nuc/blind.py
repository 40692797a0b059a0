"""Tells a picture of nothing from a picture of a clear sky."""

import cv2

from irwatch.types import Pixels


def is_blind(pixels: Pixels) -> bool:
    """Whether the picture is one flat level, as a saturated or dead sensor's is."""
    sample = pixels[::32, ::32]
    if sample.min() != sample.max():
        return False
    low, high, _, _ = cv2.minMaxLoc(pixels)
    return low == high
