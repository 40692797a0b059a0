"""Paths across a picture. Each takes seconds, and gives the place in pixels from some origin."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Path = Callable[[float], complex]


def log_uniform(rng: np.random.Generator, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def still(_: float) -> complex:
    return 0j


def wander(rng: np.random.Generator, speed: float, period: float) -> Path:
    """Smooth and aimless, at about this speed. It turns back within about a period."""
    rates = 2 * math.pi / period * np.exp(rng.normal(0, 0.6, (2, 4)))
    sizes = speed * rng.uniform(0.2, 0.8, (2, 4)) / rates * [[1], [rng.uniform(0.3, 1)]]
    phases = rng.uniform(0, 2 * math.pi, (2, 4))
    return lambda seconds: complex(*(sizes * np.sin(rates * seconds + phases)).sum(axis=1))


def straight(rng: np.random.Generator, speed: float, climb: float = 0.4) -> Path:
    """To the left or the right, at an angle with a spread of `climb` radians."""
    velocity = speed * rng.choice([1, -1]) * np.exp(1j * rng.normal(0, climb))
    return lambda seconds: complex(velocity * seconds)


def legs(rng: np.random.Generator, speed: float, seconds: float, ease: float) -> Path:
    """Straight legs with stops between them, as a pilot flies or an operator turns a camera.

    A leg lasts about `seconds`, and its speed is reached in about `ease`. It ends after a minute.
    """
    count = math.ceil(60 / seconds)
    velocities = speed * (rng.normal(size=count) + 0.6j * rng.normal(size=count))
    velocities *= rng.random(count) < 0.7
    durations = np.maximum(1, 50 * seconds * rng.uniform(0.3, 1.7, count)).astype(int)
    window = np.hanning(3 + round(100 * ease))
    steps = np.convolve(np.repeat(velocities / 50, durations), window / window.sum(), "valid")
    return sampled(np.cumsum(steps), 50)


def sampled(places: NDArray[np.complex128], rate: float) -> Path:
    times = np.arange(len(places)) / rate
    return lambda seconds: complex(np.interp(seconds, times, places))


def summed(*paths: Path) -> Path:
    return lambda seconds: sum(path(seconds) for path in paths)
