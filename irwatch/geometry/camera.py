"""Turns places in a camera's picture into directions, and back."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from irwatch.geometry.earth import Array, angles_of
from irwatch.types import SECOND, Offset
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.types_pb2 import Bearing

# Degrees: about what a mount aligned on a map or a landmark achieves.
POINTING_ERROR = 0.5
# A moving mount is taken to go on as it did for at most this long.
MAX_EXTRAPOLATION_SECONDS = 1
# Rates and errors are differences over this much time, and this many pixels.
STEP = 1e-3
UNDISTORTING = (cv2.TERM_CRITERIA_COUNT, 40, 0)


def pointing_error(pose: Pose) -> float:
    return pose.pointing_error if pose.HasField("pointing_error") else POINTING_ERROR


def focal_length(pose: Pose, width: int) -> float:
    """In pixels."""
    return width / 2 / _tan_half(pose.horizontal_fov)


class CameraModel:
    """One camera at the moment of one frame. Directions are east, north and up."""

    def __init__(self, pose: Pose, width: int, height: int, time_ns: int = 0) -> None:
        lens, across = pose.lens, focal_length(pose, width)
        down = (
            height / 2 / _tan_half(pose.vertical_fov) if pose.HasField("vertical_fov") else across
        )
        shares = [getattr(lens, n) if lens.HasField(n) else 0.5 for n in ("centre_x", "centre_y")]
        self._focal, self._centre = np.array([across, down]), np.multiply(shares, (width, height))
        self._distortion = np.array([lens.k1, lens.k2, lens.p1, lens.p2, lens.k3])
        self._knows_rates = pose.HasField("heading_rate") or pose.HasField("tilt_rate")
        since = (time_ns - pose.time.ToNanoseconds()) / SECOND if pose.HasField("time") else 0
        since = max(-MAX_EXTRAPOLATION_SECONDS, min(since, MAX_EXTRAPOLATION_SECONDS))
        self._axes, self._later_axes = (
            _axes(pose.heading + pose.heading_rate * t, pose.tilt + pose.tilt_rate * t, pose.roll)
            for t in (since, since + STEP)
        )
        self._error = pointing_error(pose)

    def directions(self, places: Array) -> Array:
        rays = self._rays(places) @ self._axes
        return rays / np.linalg.norm(rays, axis=-1, keepdims=True)

    def places(self, directions: Array) -> Array:
        """In pixels. NaN for what is behind the camera."""
        rays = directions @ self._axes.T
        flat = rays / np.where(rays[:, 2:] > 0, rays[:, 2:], np.nan)
        if self._distortion.any():
            bent, _ = cv2.projectPoints(flat, np.zeros(3), np.zeros(3), np.eye(3), self._distortion)
            flat = np.asarray(bent, float)
        return flat.reshape(len(rays), -1)[:, :2] * self._focal + self._centre

    def bearings(
        self,
        places: Sequence[Offset],
        sigmas: Sequence[float],
        velocities: Sequence[Offset],
        pan: Offset = (0, 0),
        moved: float = 0,
    ) -> list[Bearing]:
        """Of places that are known to `sigmas` pixels, and move through the picture.

        The mount's own turning is taken out by its stated rates or, without them, by `pan`: how
        fast the scene slides. `moved` is how many degrees it has been knocked from its pose.
        """
        here, motion = (
            np.array(places, float),
            np.subtract(velocities, (0, 0) if self._knows_rates else pan),
        )
        steps = ((0, 0), motion * STEP, (STEP, 0), (0, STEP))
        rays = self._rays(np.stack([np.add(here, each) for each in steps]))
        turned = rays @ self._axes
        turned[1] = rays[1] @ self._later_axes
        angles = np.stack(angles_of(turned), -1)
        rates, across, down = ((angles[1:] - angles[0] + 180) % 360 - 180) / STEP
        spread = np.hypot(across, down) * np.reshape(sigmas, (-1, 1))
        errors = np.hypot(math.hypot(self._error, moved), spread).clip(max=180)
        # The sum turns -0.0, which SQLite does not keep, into 0.0.
        rows = np.hstack([angles[0], errors, rates]).round(4) + 0.0
        rows[:, 0] %= 360
        names = Bearing.DESCRIPTOR.fields_by_name
        return [Bearing(**dict(zip(names, row, strict=True))) for row in rows.tolist()]

    def _rays(self, places: Array) -> Array:
        """To the right, down and ahead, where ahead is 1."""
        flat = (places - self._centre) / self._focal
        if self._distortion.any():
            points = flat.reshape(-1, 1, 2)
            found = cv2.undistortPoints(points, np.eye(3), self._distortion, criteria=UNDISTORTING)
            flat = found.reshape(flat.shape)
        return np.concatenate([flat, np.ones_like(flat[..., :1])], -1)


def _axes(heading: float, tilt: float, roll: float) -> Array:
    """The camera's right, down and ahead, as rows. It is rolled, then tilted, then turned."""
    (cos_h, sin_h), (cos_t, sin_t), (cos_r, sin_r) = (
        (math.cos(each), math.sin(each)) for each in map(math.radians, (heading, tilt, roll))
    )
    level = [
        [cos_h, -sin_h, 0],
        [sin_t * sin_h, sin_t * cos_h, -cos_t],
        [cos_t * sin_h, cos_t * cos_h, sin_t],
    ]
    return np.array([[cos_r, sin_r, 0], [-sin_r, cos_r, 0], [0, 0, 1]]) @ np.array(level)


def _tan_half(degrees: float) -> float:
    return math.tan(math.radians(degrees / 2))
