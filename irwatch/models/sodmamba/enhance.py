"""The image enhancement of Section 3.2, and the two that its ablation compares it with."""

from collections.abc import Callable
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.types import Floats, Pixels

TUKEY_CUT = 5.6328
SIGMA, ITERATIONS = 2.0, 3
TEMPLATE = 5
# One-dimensional templates at 0, 45, 90 and 135 degrees.
_LINE = np.diag(np.full(TEMPLATE, 1 / TEMPLATE, np.float32))
_ROW = np.full((1, TEMPLATE), 1 / TEMPLATE, np.float32)
TEMPLATES: tuple[Floats, ...] = (_ROW, _LINE[::-1].copy(), _ROW.T.copy(), _LINE)


def stretch(pixels: Pixels) -> Floats:
    """The picture's range becomes 0 to 1. A few outliers, such as targets, may reach beyond it."""
    low, high = np.percentile(pixels[::3, ::3], (0.1, 99.9))
    scale = np.float32(1 / max(1.0, high - low))
    return np.asarray(np.clip((pixels - np.float32(low)) * scale, -1, 3), np.float32)


def otsu(picture: Floats) -> NDArray[np.uint8]:
    """1 above the threshold that maximises the variance between the two classes (Eqs. 1 to 3)."""
    return np.asarray(cv2.threshold(_bytes(picture), 0, 1, cv2.THRESH_OTSU)[1], np.uint8)


def along_tangents(picture: Floats) -> tuple[NDArray[np.uint8], Floats]:
    """Each pixel's tangent, the template along which it varies least, and the mean there."""
    squares = picture * picture
    tangents, means = np.zeros(picture.shape, np.uint8), picture
    least = np.full(picture.shape, np.inf, np.float32)
    for number, template in enumerate(TEMPLATES):
        mean = cv2.filter2D(picture, -1, template)
        variance = cv2.filter2D(squares, -1, template) - mean * mean
        better = variance < least
        tangents = np.maximum(tangents, better * np.uint8(number))
        means = cast(Floats, cv2.copyTo(mean, better.view(np.uint8), means.copy()))
        least = np.minimum(least, variance)
    return tangents, means


def robust_gaussian(picture: Floats) -> Floats:
    """A Gaussian filter that gives outliers no weight (Eqs. 6 to 8)."""
    baseline = _blur(picture)
    for _ in range(ITERATIONS):
        residual = picture - baseline
        cut = np.float32(TUKEY_CUT * _median_size(residual))
        # Never quite zero, so that a pixel among outliers alone still has a mean.
        weights = np.square(np.maximum(1 - np.square(residual / cut), 0.01))
        baseline = _blur(weights * picture) / _blur(weights)
    return baseline


def robust(pixels: Pixels) -> Floats:
    """The filtered picture, what the filter removed, and the foreground.

    The filtered picture alone would not do: small targets are among the outliers that it removes.
    """
    picture = stretch(pixels)
    baseline = robust_gaussian(along_tangents(picture)[1])
    removed = picture - baseline
    removed = np.arcsinh(removed / np.float32(TUKEY_CUT * _median_size(removed))) / 2
    return np.stack([baseline, removed, otsu(picture)], axis=2, dtype=np.float32)


def clahe(pixels: Pixels) -> Floats:
    equalised = cv2.createCLAHE(2.0, (8, 8)).apply(_bytes(stretch(pixels)))
    return np.asarray(equalised[..., None] / np.float32(255), np.float32)


# Each gives (height, width, this many planes).
ENHANCEMENTS: dict[str, tuple[Callable[[Pixels], Floats], int]] = {
    "robust": (robust, 3),
    "clahe": (clahe, 1),
    "none": (lambda pixels: stretch(pixels)[..., None], 1),
}


def _median_size(residual: Floats) -> float:
    return max(float(np.median(np.abs(residual[::3, ::3]))), 1e-3)


def _blur(picture: Floats) -> Floats:
    return cast(Floats, cv2.GaussianBlur(picture, (0, 0), SIGMA))


def _bytes(picture: Floats) -> NDArray[np.uint8]:
    return np.asarray(np.clip(picture, 0, 1) * 255 + 0.5, np.uint8)
