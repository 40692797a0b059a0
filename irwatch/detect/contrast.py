"""Turns a picture of any depth, level and gain into the network's 8-bit input.

The input is the picture minus a wide blur, in units of the picture's own clutter. An asinh curve
keeps a faint target's steps and a bright one's shape within the same 8 bits.
"""

import functools
import math

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.models.layout import (
    BLUR_SIGMA,
    BLUR_TAPS,
    CLUTTER_PERCENTILE,
    CLUTTER_STEP,
    FULL_SCALE,
    HALVINGS,
    LEVELS_PER_OCTAVE,
)
from irwatch.types import MID_GREY, NO_DATA, Floats, Pixels


def local_contrast(pixels: Pixels, out: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
    detail = detail_of(pixels)
    step = round(math.log2(clutter_level(detail)) * LEVELS_PER_OCTAVE)
    return np.asarray(cv2.LUT(detail.view(np.uint16), _curve(step), out))


def detail_of(pixels: Pixels) -> NDArray[np.int16]:
    """The picture minus a blur with a sigma of about 16 pixels."""
    height, width = pixels.shape
    small: cv2.typing.MatLike = pixels
    for _ in range(HALVINGS):  # OpenCV halves four times faster than it divides by eight.
        half = (max(1, small.shape[1] // 2), max(1, small.shape[0] // 2))
        small = cv2.resize(small, half, interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(
        small, (BLUR_TAPS, BLUR_TAPS), BLUR_SIGMA, borderType=cv2.BORDER_REPLICATE
    )
    background = cv2.resize(small, (width, height))
    return np.asarray(cv2.subtract(pixels, background, dtype=cv2.CV_16S))


def clutter_level(detail: NDArray[np.int16]) -> float:
    """The mean size of the detail, with outliers such as stuck pixels capped. At least 1."""
    sample = np.abs(detail[::CLUTTER_STEP, ::CLUTTER_STEP], dtype=np.int32).ravel()
    rank = len(sample) * CLUTTER_PERCENTILE // 100
    sample.partition(rank)
    sample[rank:] = sample[rank]
    return max(1.0, cv2.sumElems(sample)[0] / len(sample))


def _compand(relative: Floats) -> NDArray[np.uint8]:
    """Maps detail, in units of the clutter level, to 8 bits."""
    grey = np.arcsinh(relative) * (127 / math.asinh(FULL_SCALE)) + (MID_GREY + 0.5)
    return np.asarray(np.clip(grey, NO_DATA + 1, 255), np.uint8)


@functools.cache  # 16-bit detail has at most 120 steps.
def _curve(step: int) -> NDArray[np.uint8]:
    detail = np.arange(2**16, dtype=np.uint16).view(np.int16).astype(np.float32)
    return _compand(detail / np.float32(2 ** (step / LEVELS_PER_OCTAVE)))
