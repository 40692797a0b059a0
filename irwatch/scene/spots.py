"""Finds small spots that stand out from their surroundings, or from the background.

A spot's strength is its height above the highest point of a ring around it, in units of the local
noise. So an edge, a line or a corner has next to none.
"""

from typing import cast

import cv2
import numpy as np

from irwatch.limits import MAX_DETECTIONS
from irwatch.scene.background import Background
from irwatch.types import MID_GREY, NO_DATA, Floats, Grey

# Spots are looked for in the picture at these reductions. Each suits 4 of its pixels across.
SCALES, SIZE = (1, 2), 4
# Each cell of this many pixels squared gives one candidate, and the best few are examined.
CELL, EXAMINED = 8, 24
# In grey levels: the least noise that is assumed, and the shares of the background's spread and of
# its own local contrast that count as noise, for registration is never exact.
MIN_NOISE, SPREAD_SHARE, TEXTURE_SHARE = 0.6, 0.25, 0.08
# Within this many pixels of its edge, a contrast picture differs from the same scene farther in. So
# while the camera moves, the noise there counts as this many times larger.
EDGE, EDGE_NOISE = 20, 1.6
# The columns of a spot.
X, Y, WIDTH, STRENGTH = range(4)

_REACH = 4
_ANGLES = np.arange(16) * np.pi / 8
_RING = np.rint([3.4 * np.sin(_ANGLES), 3.4 * np.cos(_ANGLES)]).astype(np.intp)
# The middle, its neighbours left, right, up and down, and the ring.
_DY, _DX = np.hstack([[[0, 0, 0, -1, 1], [0, -1, 1, 0, 0]], _RING])


def find_spots(picture: Grey, background: Background | None, min_strength: float) -> Floats:
    """A row for each. With a background, only what it lacks: that is, what has moved."""
    if background:
        # Halved, the difference fits 8 bits, in which every step below is fastest.
        residual = cast(Grey, cv2.addWeighted(picture, 0.5, background.median, -0.5, MID_GREY))
        if background.median.min() == NO_DATA:
            residual[background.median == NO_DATA] = MID_GREY
    else:
        residual = picture
    found = [np.empty((0, 4), np.float32)]
    for scale in SCALES if background else SCALES[:1]:
        if min(picture.shape) < 4 * CELL:
            break
        if scale > 1:
            picture, residual = _halved(picture), _halved(residual)
        found.append(_spots_in(picture, residual, background, scale, min_strength))
    return np.concatenate(found)


def spot_near(
    picture: Grey, median: Grey | None, place: complex, width: float, reach: float
) -> tuple[complex, float] | None:
    """The best spot of this width within reach of a place, however faint, with its strength."""
    scale = max(1, round(width / (SIZE + 1)))
    steps = min(int(reach / scale), 6) + 1
    half = (steps + _REACH + 3) * scale
    left, top = int(place.real) - half, int(place.imag) - half
    window = np.s_[top : top + 2 * half + scale, left : left + 2 * half + scale]
    side = 2 * half // scale + 1
    if min(left, top) < 0 or picture[window].shape != (side * scale, side * scale):
        return None
    if median is not None and median[window].min() == NO_DATA:
        return None
    shown = patch = _shrunk(picture[window], side)
    if median is not None:
        patch = shown - _shrunk(median[window], side)
    smooth = cv2.GaussianBlur(patch, (3, 3), 0)
    band = smooth - cv2.blur(smooth, (7, 7))
    first = side // 2 - steps
    inner = band[first : side - first, first : side - first]
    row, column = (first + each for each in divmod(int(np.abs(inner).argmax()), len(inner)))
    samples, sign = (row + _DY[None], column + _DX[None]), np.sign(band[row, column])
    values = smooth[samples] * sign
    height = min(_heights(values)[0], _most_shown(shown[samples] * sign)[0])
    noise = (
        float(np.partition(np.abs(band), band.size // 2, axis=None)[band.size // 2]) * 1.5
        + MIN_NOISE
    )
    x, y = _offsets(values)[0].tolist()
    centre = complex(left + (column + 0.5 + x) * scale, top + (row + 0.5 + y) * scale)
    return centre, float(height) / noise


def _shrunk(window: Grey, side: int) -> Floats:
    size = (side, side)
    return cast(Floats, cv2.resize(window.astype(np.float32), size, interpolation=cv2.INTER_AREA))


def _spots_in(
    picture: Grey, residual: Grey, background: Background | None, scale: int, min_strength: float
) -> Floats:
    rows, columns = (side // CELL for side in picture.shape)
    smooth = cv2.GaussianBlur(residual, (3, 3), 0)
    around = cv2.blur(residual, (7, 7))
    band = cv2.absdiff(smooth, around)[: rows * CELL, : columns * CELL]
    lines = band.reshape(rows, CELL, -1)
    peaks = cv2.dilate(lines.max(axis=1), np.ones((1, CELL)), anchor=(0, 0))[:, ::CELL]
    means = cv2.resize(
        lines.sum(axis=1, dtype=np.uint16).astype(np.float32),
        (columns, rows),
        interpolation=cv2.INTER_AREA,
    )
    # The median leaves out the cells of the spot itself.
    gain = 2 if background else 1
    noises = cv2.medianBlur(means, 3) * (1.25 * gain / CELL) + MIN_NOISE
    ratios = (peaks / noises).ravel()
    cells = np.flatnonzero(ratios > 0.6 * min_strength / gain)
    if not len(cells):
        return np.empty((0, 4), np.float32)
    count = EXAMINED * max(1, picture.size // 2**17)
    cells = cells[np.argsort(-ratios[cells], kind="stable")[:count]]
    row, column = np.divmod(cells, columns)
    inside = band.reshape(rows, CELL, columns, CELL)[row, :, column].reshape(len(cells), -1)
    y, x = np.divmod(inside.argmax(axis=1), CELL)
    y = (y + row * CELL).clip(_REACH, picture.shape[0] - 1 - _REACH)
    x = (x + column * CELL).clip(_REACH, picture.shape[1] - 1 - _REACH)
    signs = np.where(smooth[y, x] > around[y, x], 1, -1).astype(np.float32)[:, None]
    samples = y[:, None] + _DY, x[:, None] + _DX
    values, noise = smooth[samples] * signs * gain, noises.ravel()[cells]
    heights = _heights(values)
    places = (x + 0.5 + 1j * (y + 0.5) + _offsets(values) @ (1, 1j)) * scale
    if background:
        shown = picture[samples] * signs
        heights = np.minimum(heights, _most_shown(shown))
        spread, motion = background.spread
        there = motion.inverse()(places[:, None] + (_DX + 1j * _DY)[5::2] * scale)
        varied = spread[
            there.imag.astype(np.intp).clip(0, spread.shape[0] - 1),
            there.real.astype(np.intp).clip(0, spread.shape[1] - 1),
        ]
        texture = (shown - values)[:, 5:].std(axis=1)
        noise = np.maximum(noise, SPREAD_SHARE * varied.mean(axis=1) / scale)
        noise = noise + TEXTURE_SHARE * texture
        if motion.largest_move(spread.shape) > 1:
            edge = np.minimum(
                np.minimum(x, picture.shape[1] - x), np.minimum(y, picture.shape[0] - y)
            )
            noise = noise * np.where(edge * scale < EDGE, EDGE_NOISE, 1)
    widths = np.full(len(cells), SIZE * scale)
    spots = np.column_stack([places.real, places.imag, widths, heights / noise])
    return np.asarray(spots[spots[:, STRENGTH] >= min_strength], np.float32)


def _heights(values: Floats) -> Floats:
    """Above the ring's second highest point, which noise moves less than the highest."""
    return values[:, 0] - np.sort(values[:, 5:], axis=1)[:, -2]


def _most_shown(shown: Floats) -> Floats:
    """The greatest height that the picture's own samples bear out.

    Where a target has left, the residual has a spot that the picture lacks.
    """
    middle = (shown[:, 0] + shown[:, :5].sum(axis=1)) / 6
    return 2 * (middle - np.sort(shown[:, 5:], axis=1)[:, 9])


def _offsets(values: Floats) -> Floats:
    """Of the peak from its pixel, by a parabola along each axis."""
    before, after = values[:, 1:5:2], values[:, 2:5:2]
    curvature = np.maximum(2 * values[:, :1] - before - after, 1e-3)
    return ((after - before) / (2 * curvature)).clip(-0.5, 0.5)


def _halved(picture: Grey) -> Grey:
    height, width = (side // 2 for side in picture.shape)
    even = picture[: 2 * height, : 2 * width]
    return np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))


def distinct(spots: Floats) -> Floats:
    """The strongest of each thing, which may show in two cells or at two scales."""
    if len(spots) < 2:
        return spots
    spots = spots[np.argsort(-spots[:, STRENGTH], kind="stable")[:MAX_DETECTIONS]]
    places, widths = spots[:, X] + 1j * spots[:, Y], spots[:, WIDTH]
    near = np.abs(places - places[:, None]) < 0.75 * np.maximum(widths, widths[:, None])
    return np.asarray(spots[~np.tril(near, -1).any(axis=1)])
