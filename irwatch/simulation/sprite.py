"""Draws a drone's heat signature."""

import cv2
import numpy as np

from irwatch.types import Floats

OVERSAMPLING = 8
# Room for the optics' blur, in pixels on each side of the drone's box.
MARGIN = 3


def drone_sprite(rng: np.random.Generator, width: int, height: int) -> Floats:
    """A multirotor from the side, peaking at 1, in a box of this size with MARGIN around it."""
    canvas = np.zeros((np.array([height, width]) + 2 * MARGIN) * OVERSAMPLING, np.float32)
    size = np.array([width, height]) * OVERSAMPLING

    def point(x: float, y: float) -> list[int]:
        return [round(float(value)) for value in MARGIN * OVERSAMPLING + size * (x, y)]

    def ellipse(x: float, y: float, radii: tuple[float, float], heat: float) -> None:
        axes = [max(1, round(float(value))) for value in size * radii]
        cv2.ellipse(canvas, point(x, y), axes, 0, 0, 360, heat, cv2.FILLED)

    thickness = max(1, round(size[1] * rng.uniform(0.1, 0.25)))
    frame_heat, motor_heat, tilt = (
        rng.uniform(0.25, 0.7),
        rng.uniform(0.5, 1),
        rng.uniform(-0.1, 0.1),
    )
    inner = rng.uniform(0.15, 0.4)
    for x in (0.09, inner, 1 - inner, 0.91):
        y = 0.25 + tilt * (2 * x - 1) + rng.uniform(-0.08, 0.08)
        cv2.line(canvas, point(0.5, 0.45), point(x, y), frame_heat, thickness)
        ellipse(x, y, (0.09, 0.18), motor_heat)
    for x in (0.33, 0.67):
        cv2.line(canvas, point(0.5, 0.5), point(x, 0.92), frame_heat, thickness)
    ellipse(0.5, 0.55, (rng.uniform(0.15, 0.3), rng.uniform(0.25, 0.45)), rng.uniform(0.6, 1))

    sprite = cv2.resize(
        canvas, None, fx=1 / OVERSAMPLING, fy=1 / OVERSAMPLING, interpolation=cv2.INTER_AREA
    )
    sprite = cv2.GaussianBlur(sprite, (0, 0), rng.uniform(0.5, 1.0))
    return np.asarray(sprite / sprite.max(), np.float32)
