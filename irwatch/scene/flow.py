"""Measures the scene's shift, roll and zoom between two pictures, by optical flow."""

import functools
import math
from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.geometry.similarity import IDENTITY, Similarity
from irwatch.types import Floats

Texture = NDArray[np.uint8]
Points = NDArray[np.complexfloating[Any, Any]]

CORNERS, CORNER_SPACING = 48, 12
# Corners move together if they differ by less than these: thumbnail pixels, plus a share of the
# motion for the lens and for parallax.
AGREEMENT, DISTORTION = 0.15, 0.06
# Fewer could be one drone, or a few.
MIN_CORNERS = 5
# Roll and zoom count only if they stand this many standard errors from none.
SIGNIFICANCE = 3
# The texture's mean size, in grey levels; and the mean change below which the camera is at rest.
TEXTURE_LEVEL, REST_LEVEL = 12, 1.5
# A corner that has left the picture is still "found" somewhere, but looks different there.
MAX_MISMATCH = TEXTURE_LEVEL
STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.02)
# The steps of zoom that are tried, the correlation that one must reach, and its lead.
ZOOMS = [2 ** (step / 12) for step in range(1, 25)]
MIN_ZOOM_CORRELATION, MIN_ZOOM_LEAD = 0.5, 0.04
# A texture that correlates less with the one before it may have been zoomed.
MAX_ZOOM_CORRELATION = 0.6


def texture_of(thumbnail: Floats) -> Texture:
    """Its fine detail in 8 bits, which neither a bias field nor a jump in gain changes."""
    detail = thumbnail - cv2.blur(thumbnail, (9, 9), borderType=cv2.BORDER_REPLICATE)
    size = max(0.5, cv2.norm(detail, cv2.NORM_L1) / detail.size)
    grey = cv2.addWeighted(detail, TEXTURE_LEVEL / size, detail, 0, 128, dtype=cv2.CV_8U)
    return cast(Texture, grey)


class Reference:
    """A texture that later ones are compared with. Motion is in the texture's pixels."""

    def __init__(self, texture: Texture) -> None:
        self.texture = texture

    @functools.cached_property
    def _corners(self) -> Floats | None:
        corners = cv2.goodFeaturesToTrack(self.texture, CORNERS, 0.02, CORNER_SPACING)
        return None if corners is None or len(corners) < MIN_CORNERS else cast(Floats, corners)

    def distance_to(self, later: Texture) -> float:
        return cv2.norm(self.texture, later, cv2.NORM_L2)

    def motion_to(self, later: Texture, guess: Similarity = IDENTITY) -> Similarity | None:
        """None where the scene has too little to follow."""
        if cv2.norm(self.texture, later, cv2.NORM_L1) < REST_LEVEL * later.size:
            return IDENTITY
        if (corners := self._corners) is None:
            return None
        starts = corners.view(np.complex64).ravel() + np.complex128(0.5 + 0.5j)
        speed = guess.largest_move(later.shape)
        for start in (guess, IDENTITY) if speed > 2 else (guess,):
            expected = (start(starts) - (0.5 + 0.5j)).astype(np.complex64).view(np.float32)
            ends, found, errors = cv2.calcOpticalFlowPyrLK(
                self.texture, later, corners, expected.reshape(corners.shape),
                winSize=(11, 11), maxLevel=3, criteria=STOP, flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
            )  # fmt: skip
            good = (found[:, 0] > 0) & (errors[:, 0] < MAX_MISMATCH)
            shifts = (ends - corners).view(np.complex64).ravel()
            if motion := _commonest(starts[good], shifts[good], speed > AGREEMENT):
                return motion
        return None

    def zoom_to(self, later: Texture, expected: Similarity) -> Similarity | None:
        """A step of zoom, too large for optical flow, if there was one."""
        before = _warped(self.texture, expected)
        if _find_within(before, later, 1)[0] > MAX_ZOOM_CORRELATION:
            return None
        inwards = [_find_within(before, later, each) for each in ZOOMS]
        outwards = [_find_within(later, before, each) for each in ZOOMS]
        tried = inwards + [(score, zoom.inverse()) for score, zoom in outwards]
        score, zoom = max(tried, key=lambda each: each[0])
        # A horizon fits at any zoom, and so does a scene that has only slid.
        rivals = [
            each for each, other in tried if abs(math.log(abs(other.scale / zoom.scale))) > 0.15
        ]
        middle = later[tuple(slice(side // 5, -side // 5) for side in later.shape)]
        rivals.append(cv2.matchTemplate(before, middle, cv2.TM_CCOEFF_NORMED).max())
        if score < max(MIN_ZOOM_CORRELATION, max(rivals) + MIN_ZOOM_LEAD):
            return None
        coarse = zoom.after(expected)
        return (Reference(_warped(self.texture, coarse)).motion_to(later) or IDENTITY).after(coarse)


def _warped(texture: Texture, motion: Similarity) -> Texture:
    size = texture.shape[::-1]
    return cast(Texture, cv2.warpAffine(texture, motion.matrix(), size, borderValue=(128,)))


def _find_within(wide: Texture, close: Texture, zoom: float) -> tuple[float, Similarity]:
    """How well the close view, shrunk, fits its best place; and the motion from wide to close."""
    size = [max(1, round(side / zoom)) for side in close.shape[::-1]]
    shrunk = cv2.resize(close, size, interpolation=cv2.INTER_AREA)
    _, score, _, corner = cv2.minMaxLoc(cv2.matchTemplate(wide, shrunk, cv2.TM_CCOEFF_NORMED))
    scale = close.shape[1] / size[0]
    return score, Similarity(scale, -scale * complex(*corner))


def _commonest(starts: Points, shifts: Points, was_moving: bool) -> Similarity | None:
    """Burned-in text and sensor marks always stand still, and a swarm's drones go their own ways.

    So the scene has moved if most of the corners that moved agree, unless far more did not move.
    Each corner proposes its own shift and, with another, a similarity.
    """
    count = len(starts)
    if count < MIN_CORNERS:
        return None
    others = np.roll(np.arange(count), count // 2)
    slopes = np.concatenate(
        [np.zeros(count), (shifts - shifts[others]) / (starts - starts[others])]
    )
    proposed = np.tile(shifts, 2)[:, None] + slopes[:, None] * (
        starts - np.tile(starts, 2)[:, None]
    )
    agree = np.abs(proposed - shifts) < AGREEMENT + DISTORTION * np.abs(proposed)
    moved = np.abs(shifts) > AGREEMENT
    # A similarity fits two corners in any case, where a shift fits one.
    votes = agree.sum(axis=1) - 2 * (slopes != 0)
    moving = (agree & moved).sum(axis=1)
    moves = moving > agree.sum(axis=1) / 2
    votes[(votes < MIN_CORNERS) | (moves & (moving <= moved.sum() / 2))] = 0
    if not votes.any():
        return None
    best = agree[np.argmax(votes * np.where(moves, 8 if was_moving else 2, 1))]
    return _fit(starts[best], shifts[best])


def _fit(starts: Points, shifts: Points) -> Similarity:
    """By least squares, reweighted against outliers."""
    weights = np.ones(len(starts))
    for _ in range(3):
        weights /= weights.sum()
        middle, shift = weights @ starts, weights @ shifts
        arms = starts - middle
        spread = weights @ np.abs(arms) ** 2
        slope = weights @ (arms.conj() * (shifts - shift)) / spread
        errors = np.abs(shifts - shift - slope * arms) ** 2
        variance = weights @ errors + 1e-4
        weights = 1 / (errors + variance)
    if abs(slope) ** 2 * spread * (len(starts) - 3) < SIGNIFICANCE**2 * variance:
        slope = 0
    return Similarity(complex(1 + slope), complex(shift - slope * middle))
