"""Birds and bats. Each is a solid shape that faces, climbs and banks as its flight demands."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from irwatch.classes import CLASSES
from irwatch.simulation import paths
from irwatch.simulation.actors import Actor
from irwatch.simulation.paths import log_uniform
from irwatch.simulation.sprite import MARGIN, OVERSAMPLING, through_optics
from irwatch.types import Floats

BIRD = CLASSES.index("bird")
# Rows of (x, y, height) in metres, at FLIGHT_RATE.
Flight = NDArray[np.float64]
FLIGHT_RATE, FLIGHT_SECONDS = 30, 15
GRAVITY = 9.81
# Along the body, from the tail to the beak: its place, its girth, and how warm it is.
_BODY = ((-1.25, 0.3, 0.35), (-0.9, 0.45, 0.5), (-0.5, 0.8, 0.85), (-0.1, 1, 1), (0.3, 0.9, 1),
         (0.65, 0.55, 1), (0.9, 0.5, 1))  # fmt: skip


class Shape(NamedTuple):
    """Lengths are shares of the wing span."""

    length: float  # Half of it.
    girth: float
    chord: float
    sweep: float
    stroke: float  # In radians.
    droop: float  # Of the wing tips, in a glide.
    blur: float
    wing_heat: float  # Feathers are often hardly warmer than the air.


def bird(rng: np.random.Generator, span: float, flights: Sequence[Flight] = ()) -> Actor:
    """It flaps, glides, or does both by turns. With `flights`, it may follow one of them."""
    lows, highs = (0.15, 0.04, 0.1, 0, 0.4, 0, 0.45), (0.3, 0.085, 0.22, 0.15, 1.1, 0.5, 1.1)
    shape = Shape._make([*rng.uniform(lows, highs), log_uniform(rng, 0.08, 0.9)])
    places, views = _seen_flying(rng, span, flights)
    beat, bout = log_uniform(rng, 2.8, 11), rng.uniform(0.8, 6)
    # The share of each bout in which it flaps. Only large birds soar.
    flapping, start = rng.uniform(-0.5 if span > 13 else 0.3, 1.4), rng.uniform(0, 6)
    peak = _sprite(shape, span, Rotation.identity().as_matrix()[::2], 0).max()

    def sprite_at(seconds: float) -> Floats:
        beats = ((seconds + start) % bout if flapping < 1 else seconds + start) * beat
        is_flapping = flapping >= 1 or beats < math.ceil(flapping * bout * beat - 1)
        view = views[min(round(seconds * FLIGHT_RATE), len(views) - 1)]
        return _sprite(shape, span, view, 2 * math.pi * beats * is_flapping) / peak

    return Actor(BIRD, sprite_at, complex(span, span * 0.7), paths.sampled(places, FLIGHT_RATE))


def bird_path(rng: np.random.Generator, span: float, flights: Sequence[Flight] = ()) -> paths.Path:
    return paths.sampled(_seen_flying(rng, span, flights)[0], FLIGHT_RATE)


def _seen_flying(
    rng: np.random.Generator, span: float, flights: Sequence[Flight]
) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
    """From a random side: its places, and the matrices that take its body into the picture."""
    is_real = bool(flights) and rng.random() < 0.3
    flight = flights[int(rng.integers(len(flights)))] if is_real else _flight(rng)
    velocities = gaussian_filter1d(np.gradient(flight, axis=0), 4, axis=0) * FLIGHT_RATE
    level = velocities[:, 0] + 1j * velocities[:, 1]
    headings = np.unwrap(np.angle(level))
    banks = np.arctan(np.abs(level) * np.gradient(headings) * FLIGHT_RATE / GRAVITY)
    banks += gaussian_filter1d(rng.normal(0, rng.uniform(0, 1.5), len(banks)), 8)  # Gusts.
    climbs = np.arctan2(velocities[:, 2], np.abs(level)) + rng.uniform(0, 0.3)
    bodies = Rotation.from_euler("ZYX", np.column_stack([headings, -climbs, -banks]))

    side, elevation = rng.uniform(0, 2 * math.pi), log_uniform(rng, 0.08, 1.1)
    camera = Rotation.from_euler("zx", [side, -elevation]).as_matrix()[::2] * [[1], [-1]]
    wind = np.array([*rng.normal(0, rng.uniform(0, 5), 2), 0])
    ground = flight + wind * np.arange(len(flight))[:, None] / FLIGHT_RATE
    # A large bird would cross a still camera's picture too soon to be of use.
    pixels_a_metre = min(span, 18) / log_uniform(rng, 0.6, 2.5)
    return ground @ camera.T @ (1, 1j) * pixels_a_metre, camera @ bodies.as_matrix()


def _flight(rng: np.random.Generator) -> Flight:
    """It cruises, or circles as in a thermal."""
    count = FLIGHT_SECONDS * FLIGHT_RATE

    def varying(spread: float) -> NDArray[np.float64]:
        sigma = log_uniform(rng, 0.4, 2) * FLIGHT_RATE
        noise = rng.normal(0, spread * math.sqrt(3.5 * sigma), count)
        return np.asarray(gaussian_filter1d(noise, sigma, mode="wrap"))

    turning = varying(log_uniform(rng, 0.05, 0.7)) + rng.normal(0, 0.5) * (rng.random() < 0.4)
    level = rng.uniform(6, 14) * np.exp(varying(0.1) + 1j * np.cumsum(turning) / FLIGHT_RATE)
    velocities = np.column_stack([level.real, level.imag, varying(rng.uniform(0.2, 1.5))])
    return np.cumsum(velocities, axis=0) / FLIGHT_RATE


def _sprite(shape: Shape, span: float, view: NDArray[np.float64], phase: float) -> Floats:
    """At phase 0 it glides."""
    side, unit = (math.ceil(span) + 2 * MARGIN) * OVERSAMPLING, span * OVERSAMPLING
    canvas = np.zeros((side, side), np.float32)

    def points(*places: tuple[float, float, float]) -> NDArray[np.int32]:
        return (np.array(places) @ view.T * unit + side / 2).astype(np.int32)

    inner = shape.stroke * math.sin(phase) + shape.droop / 2
    outer = shape.stroke * 1.2 * math.sin(phase - 0.7 * bool(phase)) - shape.droop
    rise, half = -0.03 * math.sin(phase), shape.chord / 2
    for sign in (1, -1):
        y, z = sign * 0.22 * math.cos(inner), 0.22 * math.sin(inner)
        tip = -shape.sweep - half, y + sign * 0.28 * math.cos(outer), z + 0.28 * math.sin(outer)
        wing = points((half, 0, rise), (half, y, z), tip, (-half, y, z), (-half, 0, rise))
        cv2.fillPoly(canvas, [wing], shape.wing_heat)
        cv2.polylines(canvas, [wing], True, shape.wing_heat, max(1, round(unit * 0.02)))
    for along, girth, heat in _BODY:
        [centre] = points((along * shape.length, 0, rise)).tolist()
        cv2.circle(canvas, centre, max(1, round(girth * shape.girth * unit)), heat, cv2.FILLED)
    return through_optics(canvas, shape.blur)
