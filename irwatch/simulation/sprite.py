"""Draws the heat signatures of drones and clutter."""

import math

import cv2
import numpy as np

from irwatch.types import Floats

OVERSAMPLING = 8
# Room for the optics' blur, in pixels on each side of the drone's box.
MARGIN = 3
# The sprites in two steps of a walker.
STEP_PHASES = 16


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

    sprite = through_optics(canvas, rng.uniform(0.5, 1.0))
    return np.asarray(sprite / sprite.max(), np.float32)


def walker_sprites(rng: np.random.Generator, height: float) -> list[Floats]:
    """Two steps of a person, whose head, hands and feet are the warmest."""
    unit = height * OVERSAMPLING
    shape = np.array([math.ceil(height), math.ceil(height * 0.7)]) + 2 * MARGIN
    coat, trousers, stride = rng.uniform((0.15, 0.3, 0.05), (0.8, 0.9, 0.22))

    def limb(start: complex, end: complex, width: float, heat: float) -> None:
        ends = np.array([start, end]) * unit + complex(shape[1] / 2, MARGIN) * OVERSAMPLING
        line = ends.view(float).reshape(2, 2).astype(np.int32)
        cv2.polylines(canvas, [line], False, heat, max(1, round(width * unit)))

    sprites = []
    for phase in np.arange(STEP_PHASES) * 2 * math.pi / STEP_PHASES:
        canvas = np.zeros(shape * OVERSAMPLING, np.float32)
        limb(0.24j, 0.5j, 0.2, coat)
        for swing in (stride * math.sin(phase), -stride * math.sin(phase)):
            limb(0.55j, swing + 0.93j, 0.08, trousers)
            limb(swing + 0.95j, swing + 0.04 + 0.96j, 0.06, 0.9)
            limb(0.22j, -swing * 0.8 + 0.5j, 0.06, coat)
            limb(-swing * 0.8 + 0.5j, -swing * 0.8 + 0.53j, 0.05, 1)
        limb(0.06j, 0.08j, 0.12, 1)
        sprites.append(through_optics(canvas, 0.6))
    return sprites


def blob_sprite(rng: np.random.Generator, width: float, lumps: int = 1) -> Floats:
    """A lamp or an insect out of focus or, with many lumps, a small cloud."""
    side = 2 * math.ceil(width) + 2 * MARGIN
    y, x = np.mgrid[:side, :side] - (side - 1) / 2
    flatness, sharpness = rng.uniform((1, 1), (2.5, 1 if lumps > 1 else 2.5))
    blob = np.zeros((side, side))
    for _ in range(lumps):
        dx, dy = rng.normal(0, width / 5, 2) * (lumps > 1)
        radius = max(0.8, width / 2 * (rng.uniform(0.2, 0.6) if lumps > 1 else 1))
        squared = ((x - dx) ** 2 + (y * flatness - dy) ** 2) / radius**2
        blob += rng.uniform(0.4, 1) * np.exp(-(squared**sharpness))
    return np.asarray(blob / blob.max(), np.float32)


def marker_sprite(rng: np.random.Generator) -> Floats:
    """What a camera draws on its hottest spot, or a cluster of stuck pixels."""
    if rng.random() < 0.4:
        return np.pad(rng.random(rng.integers(1, 5, 2)) < 0.85, 2).astype(np.float32)
    canvas = np.zeros((25, 25), np.uint8)
    shape, size, thickness = map(int, rng.integers((0, 4, 1), (7, 18, 3)))
    cv2.drawMarker(
        canvas, (12, 12), 1, shape * (rng.random() < 0.6), size, thickness * (size > 9) or 1
    )
    return canvas.astype(np.float32)


def through_optics(canvas: Floats, blur: float) -> Floats:
    """At the sensor's resolution."""
    scale = 1 / OVERSAMPLING
    small = cv2.resize(canvas, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(small, (0, 0), blur), np.float32)


def vehicle_sprite(rng: np.random.Generator, length: float) -> Floats:
    """A car or a bus from the side, with hot wheels, lamps and an exhaust."""
    width, height = round(2 * length), round(2 * length * rng.uniform(0.25, 0.5))
    canvas = np.zeros((height + height // 2, width), np.float32)
    canvas[height // 3 : height, 2:-2] = canvas[2:height, width // 5 : -width // 8] = rng.uniform(
        0.03, 0.35
    )
    for _ in range(rng.integers(2, 9)):
        shares = rng.uniform(0.02, (0.85, 0.7, 0.25, 0.3))
        left, top, across, down = (shares * (width, height, width, height)).astype(int)
        canvas[top : top + down + 1, left : left + across + 1] = rng.uniform(0, 0.8) ** 2
    radius, hub = round(height * rng.uniform(0.15, 0.3)), rng.uniform(0.2, 0.7)
    for x in (width // 5, width * 4 // 5):
        heat = rng.uniform(0.5, 1)
        cv2.circle(canvas, (x, height), radius, heat, cv2.FILLED)
        cv2.circle(canvas, (x, height), round(radius * hub), heat * rng.uniform(0.1, 1), cv2.FILLED)
    small = cv2.resize(canvas, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(np.pad(small, MARGIN), (0, 0), 0.7), np.float32)
