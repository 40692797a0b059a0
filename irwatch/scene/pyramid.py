"""A picture at ever smaller sizes."""

import functools

import cv2
import numpy as np

from irwatch.types import Floats, Pixels

THUMBNAIL_SIDE = 200


class Pyramid:
    """It is built when it is first needed, and once for all who measure the picture."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels

    @functools.cached_property
    def thumbnail(self) -> Floats:
        """The picture, halved until no side is over THUMBNAIL_SIDE."""
        small: cv2.typing.MatLike = self.pixels
        while max(small.shape) > THUMBNAIL_SIDE and min(small.shape) > 1:
            half = (small.shape[1] // 2, small.shape[0] // 2)
            small = cv2.resize(small, half, interpolation=cv2.INTER_AREA)
        return np.asarray(small, np.float32)
