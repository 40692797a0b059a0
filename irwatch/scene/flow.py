"""Measures how far the scene has slid between two pictures, by optical flow."""

import functools
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.types import Floats, Offset

CORNERS, CORNER_SPACING = 48, 12
# Corners move together if they differ by less than these: thumbnail pixels, plus a share of the
# motion for the camera's roll and the lens.
AGREEMENT, ROLL = 0.15, 0.08
# Fewer could be one drone, or a few.
MIN_CORNERS = 5
# The texture's mean size, in grey levels; and the mean change below which the camera is at rest.
TEXTURE_LEVEL, REST_LEVEL = 12, 1.5
# A corner that has left the picture is still "found" somewhere, but looks different there.
MAX_MISMATCH = TEXTURE_LEVEL
STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.02)


def texture_of(thumbnail: Floats) -> NDArray[np.uint8]:
    """Its fine detail in 8 bits, which neither a bias field nor a jump in gain changes."""
    detail = thumbnail - cv2.blur(thumbnail, (9, 9), borderType=cv2.BORDER_REPLICATE)
    size = max(0.5, cv2.norm(detail, cv2.NORM_L1) / detail.size)
    grey = cv2.addWeighted(detail, TEXTURE_LEVEL / size, detail, 0, 128, dtype=cv2.CV_8U)
    return cast(NDArray[np.uint8], grey)


class Reference:
    """A texture that later ones are compared with."""

    def __init__(self, texture: NDArray[np.uint8]) -> None:
        self.texture = texture

    @functools.cached_property
    def _corners(self) -> Floats | None:
        corners = cv2.goodFeaturesToTrack(self.texture, CORNERS, 0.02, CORNER_SPACING)
        return None if corners is None or len(corners) < MIN_CORNERS else cast(Floats, corners)

    def distance_to(self, later: NDArray[np.uint8]) -> float:
        return cv2.norm(self.texture, later, cv2.NORM_L2)

    def shift_of(self, later: NDArray[np.uint8], guess: Offset = (0, 0)) -> Offset | None:
        """In the texture's pixels. None where the scene has too little to follow."""
        if cv2.norm(self.texture, later, cv2.NORM_L1) < REST_LEVEL * later.size:
            return 0, 0
        if (corners := self._corners) is None:
            return None
        speed = max(map(abs, guess))
        for start in (guess, (0, 0)) if speed > 2 else (guess,):
            expected = corners + np.array(start, np.float32)
            ends, found, errors = cv2.calcOpticalFlowPyrLK(
                self.texture, later, corners, expected,
                winSize=(11, 11), maxLevel=3, criteria=STOP, flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
            )  # fmt: skip
            good = (found[:, 0] > 0) & (errors[:, 0] < MAX_MISMATCH)
            if shift := _commonest((ends - corners).reshape(-1, 2)[good], speed > AGREEMENT):
                return shift
        return None


def _commonest(shifts: Floats, was_moving: bool) -> Offset | None:
    """Burned-in text and sensor marks always stand still, and a swarm's drones go their own ways.

    So the scene has moved if most of the corners that moved agree, unless far more did not move.
    """
    points = np.ascontiguousarray(shifts).view(np.complex64)
    sizes = np.abs(points)
    agree = np.abs(points - points.T) < AGREEMENT + ROLL * sizes
    votes, moved = agree.sum(axis=1), sizes[:, 0] > AGREEMENT
    votes[(votes < MIN_CORNERS) | (moved & (votes <= moved.sum() / 2))] = 0
    if not votes.any():
        return None
    best = np.argmax(votes * np.where(moved, 8 if was_moving else 2, 1))
    x, y = np.sort(shifts[agree[best]], axis=0)[votes[best] // 2].tolist()
    return x, y
