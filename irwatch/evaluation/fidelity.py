"""How close a corrected picture is to the clean one. All are in the clean picture's counts."""

import math

import cv2
import numpy as np

from irwatch.types import Floats

# An error below this share of full scale counts as this much, so that a mean of PSNRs is finite.
LEAST_ERROR = 1e-3
SURROUND = 20


def psnr(clean: Floats, corrected: Floats, full_scale: float) -> float:
    """With the error's mean removed: a picture's level is arbitrary."""
    return -20 * math.log10(max(float(np.std(corrected - clean)) / full_scale, LEAST_ERROR))


def ssim(clean: Floats, corrected: Floats, full_scale: float) -> float:
    """Wang's, with a Gaussian window, and likewise at the clean picture's level."""

    def local(values: Floats) -> Floats:
        return np.asarray(cv2.GaussianBlur(values, (11, 11), 1.5))

    a, b = (
        clean / np.float32(full_scale),
        (corrected - np.mean(corrected - clean)) / np.float32(full_scale),
    )
    mean_a, mean_b = local(a), local(b)
    product, squares = mean_a * mean_b, mean_a**2 + mean_b**2
    structure = (2 * (local(a * b) - product) + 0.03**2) / (
        local(a * a + b * b) - squares + 0.03**2
    )
    return float(np.mean((2 * product + 0.01**2) / (squares + 0.01**2) * structure))


def signal_to_clutter(picture: Floats, box: Floats) -> float:
    """The box's mean above that of its surroundings, in their standard deviations."""
    x, y, width, height = np.ceil(box).astype(int).tolist()
    left, top = max(0, x - SURROUND), max(0, y - SURROUND)
    area = picture[top : y + height + SURROUND, left : x + width + SURROUND]
    inside = np.zeros(area.shape, bool)
    inside[max(0, y - top) : y - top + height, max(0, x - left) : x - left + width] = True
    if inside.all() or not inside.any():
        return math.nan
    return abs(float(area[inside].mean() - area[~inside].mean())) / (
        float(area[~inside].std()) + 1e-6
    )
