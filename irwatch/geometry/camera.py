"""Turns a place in a pinhole camera's picture into an azimuth and an elevation."""

import math

from irwatch.types import SECOND, Offset
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.types_pb2 import Bearing

# Degrees: about what a mount aligned on a map or a landmark achieves.
POINTING_ERROR = 0.5
# A moving mount is taken to go on as it did for at most this long.
MAX_EXTRAPOLATION_SECONDS = 1
# Rates and errors are differences over this much time, and this many pixels.
STEP = 1e-3


class CameraModel:
    """One camera at the moment of one frame."""

    def __init__(self, pose: Pose, width: int, height: int, time_ns: int) -> None:
        self._middle = (width / 2, height / 2)
        self._per_column = self._per_row = _tan_half(pose.horizontal_fov) / (width / 2)
        if pose.HasField("vertical_fov"):
            self._per_row = _tan_half(pose.vertical_fov) / (height / 2)
        self._roll = math.radians(pose.roll)
        self._rates = (pose.heading_rate, pose.tilt_rate)
        self._knows_rates = pose.HasField("heading_rate") or pose.HasField("tilt_rate")
        since = (time_ns - pose.time.ToNanoseconds()) / SECOND if pose.HasField("time") else 0
        since = max(-MAX_EXTRAPOLATION_SECONDS, min(since, MAX_EXTRAPOLATION_SECONDS))
        self._heading = pose.heading + pose.heading_rate * since
        self._tilt = pose.tilt + pose.tilt_rate * since
        self._error = pose.pointing_error if pose.HasField("pointing_error") else POINTING_ERROR

    def bearing(self, place: Offset, sigma: float, velocity: Offset, pan: Offset) -> Bearing:
        """Of a place that is known to `sigma` pixels, and moves through the picture.

        The mount's own turning is taken out by its stated rates or, without them, by `pan`: how
        fast the scene slides.
        """
        (x, y), (vx, vy) = place, velocity
        if not self._knows_rates:
            vx, vy = vx - pan[0], vy - pan[1]
        here = self._direction(x, y)
        rates = _slopes(here, self._direction(x + vx * STEP, y + vy * STEP, STEP))
        across = _slopes(here, self._direction(x + STEP, y))
        down = _slopes(here, self._direction(x, y + STEP))
        errors = [
            min(180, math.hypot(self._error, sigma * a, sigma * d))
            for a, d in zip(across, down, strict=True)
        ]
        return Bearing(
            azimuth=_rounded(here[0] % 360) % 360,
            elevation=_rounded(here[1]),
            azimuth_error=_rounded(errors[0]),
            elevation_error=_rounded(errors[1]),
            azimuth_rate=_rounded(rates[0]),
            elevation_rate=_rounded(rates[1]),
        )

    def _direction(self, x: float, y: float, seconds_later: float = 0) -> tuple[float, float]:
        """The ray (right, up, 1) is rolled, tilted, and turned to the heading, in that order."""
        right, up = (x - self._middle[0]) * self._per_column, (self._middle[1] - y) * self._per_row
        cos, sin = math.cos(self._roll), math.sin(self._roll)
        right, up = right * cos + up * sin, up * cos - right * sin
        tilt = math.radians(self._tilt + self._rates[1] * seconds_later)
        cos, sin = math.cos(tilt), math.sin(tilt)
        ahead, up = cos - up * sin, sin + up * cos
        heading = self._heading + self._rates[0] * seconds_later
        return (
            heading + math.degrees(math.atan2(right, ahead)),
            math.degrees(math.atan2(up, math.hypot(right, ahead))),
        )


def _slopes(start: tuple[float, float], end: tuple[float, float]) -> tuple[float, float]:
    return math.remainder(end[0] - start[0], 360) / STEP, (end[1] - start[1]) / STEP


def _tan_half(degrees: float) -> float:
    return math.tan(math.radians(degrees / 2))


def _rounded(degrees: float) -> float:
    return round(degrees, 4) + 0.0  # The sum turns -0.0, which SQLite does not keep, into 0.0.
