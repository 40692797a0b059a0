"""Chooses what flies through a composed clip, and the clutter beside it.

Every class comes in every size and at every site, and clutter is laid on as targets are, so that
none of these gives the answer away.
"""

from dataclasses import replace

import numpy as np

from irwatch.classes import CLASSES, DRONE
from irwatch.simulation import actors, paths
from irwatch.simulation.actors import Actor
from irwatch.simulation.birds import BIRD, bird, bird_path
from irwatch.simulation.paths import log_uniform
from irwatch.training.tracks.footage import Footage

SHARES = {"drone": 0.42, "bird": 0.33, "airplane": 0.13, "helicopter": 0.12}
# The share of drones and birds that are drawn, and not cut out of footage.
DRAWN = {"drone": 0.2, "bird": 0.5}
DOT_SIZE = 7
# The share of the cut-out ones that get a new path. An aircraft's own is mostly the camera's.
NEW_PATH = {"drone": 0.6, "bird": 0.4, "airplane": 0.9, "helicopter": 0.85}
# The share of the cut-out birds that all but hold their wings still.
GLIDING = 0.2
MAX_ENLARGEMENT = 2.2


def target(rng: np.random.Generator, footage: Footage) -> Actor:
    kind = int(rng.choice(len(CLASSES), p=[SHARES[each] for each in CLASSES]))
    size = log_uniform(rng, 2, 20) if rng.random() < 0.9 else log_uniform(rng, 24, 90)
    if size < DOT_SIZE and rng.random() < 0.45 and kind != BIRD:
        return _dot(rng, kind, footage)
    tube = footage.tube(rng, kind)
    if tube is None or rng.random() < DRAWN.get(CLASSES[kind], 0):
        if kind == BIRD:
            return bird(rng, min(3 + size * 2.2, 110), footage.flights)
        return _swaying(rng, actors.drone(rng, size))
    zoom = min(size / max(tube.size.real, tube.size.imag), rng.uniform(1, MAX_ENLARGEMENT))
    # Cameras differ in how they show a target's cooler parts.
    power = log_uniform(rng, 0.7, 1.6)
    start = int(rng.integers(max(1, len(tube.sprites) - 60)))
    sprites = [each**power for each in tube.sprites[start : start + 200]]
    if zoom < 1:  # Shrunk, a dot keeps its peak.
        gain = min(max(1, 2.5 / (zoom * tube.size.imag)) * max(1, 2.5 / (zoom * tube.size.real)), 8)
        sprites = [each * np.float32(gain) for each in sprites]
    places = tube.places[start : start + 200] * rng.uniform(1, max(1, zoom**-0.5))
    rate = tube.rate * rng.choice([1, rng.uniform(0.75, 1.3)])
    is_gliding = kind == BIRD and zoom * tube.size.real > 5 and rng.random() < GLIDING
    if is_gliding:
        rate /= 15
    actor = actors.pasted(rng, tube._replace(sprites=sprites, places=places, rate=rate), zoom)
    if is_gliding or np.ptp(places.real) == 0 or rng.random() < NEW_PATH[CLASSES[kind]]:
        actor = replace(actor, path=_path(rng, kind, actor.size.real, footage))
    return _swaying(rng, actor)


def clutter(rng: np.random.Generator, drift: paths.Path, is_still: bool) -> Actor:
    """`is_still` says that the scene is one picture, so a thing can be fixed in it."""
    choice = rng.random()
    if choice < 0.22:
        return actors.cloud(rng, drift)
    if choice < 0.42 and is_still:
        return actors.lamp(rng)
    if choice < 0.7:
        return actors.vehicle(rng, log_uniform(rng, 25, 300))
    if choice < 0.88:
        return actors.walker(rng, log_uniform(rng, 12, 110))
    return actors.insect(rng)


def _dot(rng: np.random.Generator, kind: int, footage: Footage) -> Actor:
    """Too far to have a shape. It twinkles, through the air and between the sensor's pixels."""
    sigma, depth = log_uniform(rng, 0.4, 2.3), rng.uniform(0, 0.2)
    y, x = np.mgrid[-7:8, -7:8]
    spot = np.exp(-(x**2 + (y * rng.uniform(0.9, 1.3)) ** 2) / (2 * sigma**2)).astype(np.float32)
    gains = np.exp(rng.normal(0, depth, 500)).astype(np.float32)
    path = _path(rng, kind, 2 + 2 * sigma, footage)
    shimmer = paths.sampled(rng.normal(0, rng.uniform(0, 0.2), 1200).view(complex), 30)
    return Actor(
        kind,
        lambda seconds: spot * gains[int(seconds * 30) % len(gains)],
        (1 + 2.5 * sigma) * (1 + 1j),
        paths.summed(path, shimmer),
    )


def _path(rng: np.random.Generator, kind: int, size: float, footage: Footage) -> paths.Path:
    if kind == DRONE:
        return actors.drone_path(rng)
    if kind == BIRD:
        return bird_path(rng, 1.5 * size, footage.flights)
    speed = max(0.8, size * log_uniform(rng, 0.15, 4))
    curve = paths.wander(rng, speed * rng.uniform(0, 0.25), log_uniform(rng, 15, 60))
    return paths.summed(paths.straight(rng, speed, 0.25), curve)


def _swaying(rng: np.random.Generator, actor: Actor) -> Actor:
    tilt = rng.normal(0, 0.5 if actor.kind == BIRD else 0.15)
    sway = paths.wander(rng, rng.uniform(0, 0.4) * (rng.random() < 0.6), rng.uniform(1, 5))
    return replace(actor, turn=lambda seconds: tilt + sway(seconds).real)
