"""Estimates the offsets of a sensor's columns. Transposed, it gives those of its rows.

A stripe runs the whole height, and stripes are everywhere. So the step from one column to the next
is a robust mean down the picture, which no target moves, and it counts only as far as the top and
the bottom half agree in most columns, which poles and a horizon do not bring about.
"""

import cv2
import numpy as np

from irwatch.types import Floats, Pixels

LINES = 96
MIN_SIDE = 32
# What is wider than this, in pixels, cannot be told from the scene.
WIDEST = 12
# Fainter stripes, in counts, would round to nothing.
MIN_SIZE = 0.4
MAD_TO_SIGMA = 1.48


def estimate_stripes(pixels: Pixels) -> Floats:
    height, width = pixels.shape
    if min(height, width) < MIN_SIDE:
        return np.zeros(width, np.float32)
    lines = pixels[np.linspace(0, height - 1, LINES).astype(int)].T.astype(np.float32, order="C")
    steps = lines[1:] - lines[:-1]
    top, bottom = _middle_mean(steps.reshape(-1, 2, LINES // 2)).T
    noise = _spread(top - bottom) ** 2 / 4
    signal = _spread(top + bottom) ** 2 / 4 - noise
    if signal < max(2 * MIN_SIZE**2, 2 * noise):
        return np.zeros(width, np.float32)
    step = _middle_mean(steps)
    step -= np.median(step)
    step[np.abs(step) > 5 * np.sqrt(signal + noise)] = 0  # An edge of the scene.
    profile = np.cumsum(np.r_[0, step], dtype=np.float32)[None]
    fine = (profile - cv2.GaussianBlur(profile, (0, 0), WIDEST))[0]
    return np.asarray(fine * signal / (signal + noise / 2), np.float32)


def _middle_mean(values: Floats) -> Floats:
    """Of the middle half: unlike a median, it resolves a fraction of a count."""
    quarter = values.shape[-1] // 4
    return np.asarray(np.sort(values)[..., quarter:-quarter].mean(axis=-1), np.float32)


def _spread(values: Floats) -> float:
    return MAD_TO_SIGMA * float(np.median(np.abs(values - np.median(values))))
