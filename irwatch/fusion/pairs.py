"""Weighs, over time, whether two rays are on one thing.

Rays of different things often pass close to each other, and would give a ghost. But the gap between
a true pair comes from the mounts' errors, and so stays as it is. A ghost's changes.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from irwatch.fusion.rays import Key, Rays
from irwatch.fusion.triangulation import MAX_RANGE, MIN_RANGE, Rows, spreads
from irwatch.geometry.earth import Array

GATE = 4  # Standard deviations of the gap.
# Rays of different things pass anywhere within this share of their range...
SPREAD = 0.2
# ...and their gap changes by about this many metres a second.
GHOST_DRIFT = 1.5
# A true pair's changes by this, and by this share of its error, as the target moves.
DRIFT, DRIFT_SHARE = 0.08, 0.04
# What a pair has shown fades over this time. Each second that it lasts is worth these log-odds.
MEMORY_SECONDS, LASTING, MAX_LASTING = 3, 0.7, 5
MIN_SAMPLES = 3
# The rays that are paired at once. More take turns.
MAX_RAYS = 700


class Pair(NamedTuple):
    first: int  # Rows of the rays.
    second: int
    evidence: float  # Log-odds, against a ghost.


class _History:
    """Fading sums, for a line through the gap over time."""

    __slots__ = ("count", "first", "g", "gg", "last", "n", "t", "tg", "tt")

    def __init__(self, now: float) -> None:
        self.first = self.last = now
        self.count, self.n = 0, 0.0
        self.t = self.tt = self.g = self.tg = self.gg = 0.0

    def add(self, now: float, gap: float) -> None:
        keep, t = math.exp((self.last - now) / MEMORY_SECONDS), now - self.first
        self.last, self.count, self.n = now, self.count + 1, self.n * keep + 1
        self.t, self.tt = self.t * keep + t, self.tt * keep + t * t
        self.g, self.tg, self.gg = (
            self.g * keep + gap,
            self.tg * keep + t * gap,
            self.gg * keep + gap * gap,
        )

    def evidence(self, error: float, reach: float) -> float:
        if self.count < MIN_SAMPLES:
            return -math.inf
        n, mean = self.n, self.g / self.n
        spread = max(self.tt - self.t**2 / n, 1e-9)
        slope = (self.tg - self.t * mean) / spread
        scatter = max(0, self.gg - self.g * mean - slope**2 * spread)
        # A few samples can lie on a line by chance.
        noise = (scatter + (error / 4) ** 2) / max(1, n - 2)
        drift = math.sqrt(noise / spread + DRIFT**2 + (DRIFT_SHARE * error) ** 2)
        ghost = math.hypot(GHOST_DRIFT, drift)
        return (
            _log_ratio(mean, error, 1 / (SPREAD * reach))
            + _log_ratio(slope, drift, ghost / math.pi / (ghost**2 + slope**2))
            + min(LASTING * (self.last - self.first), MAX_LASTING)
        )


class Pairs:
    def __init__(self) -> None:
        self._histories: dict[tuple[Key, Key], _History] = {}
        self._turn = 0

    def partners(self, key: Key) -> list[Key]:
        """The tracks that may yet turn out to be on the same thing."""
        return [a if b == key else b for a, b in self._histories if key in (a, b)]

    def update(self, rays: Rays, free: Rows, now: float) -> list[Pair]:
        """All pairs of `free` rays that come close."""
        if len(free) > MAX_RAYS:
            self._turn += 1
            free = np.roll(free, -(self._turn // 10) * MAX_RAYS // 2)[:MAX_RAYS]
        first, second = (free[each] for each in np.triu_indices(len(free), 1))
        is_apart = rays.cameras[first] != rays.cameras[second]
        rows = np.sort(np.column_stack([first, second])[is_apart], axis=1)
        before, self._histories = self._histories, {}
        return list(self._weighed(rays, rows, before, now))

    def _weighed(
        self, rays: Rays, rows: Rows, before: dict[tuple[Key, Key], _History], now: float
    ) -> Iterator[Pair]:
        gaps, errors, reaches = _gaps(rays, *rows.T)
        is_near = np.abs(gaps) < GATE * errors
        columns = (each[is_near].tolist() for each in (rows, gaps, errors, reaches))
        for (first, second), gap, error, reach in zip(*columns, strict=True):
            name = rays.keys[first], rays.keys[second]
            history = self._histories[name] = before.get(name) or _History(now)
            history.add(now, gap)
            yield Pair(first, second, history.evidence(error, reach))


def _gaps(rays: Rays, first: Rows, second: Rows) -> tuple[Array, Array, Array]:
    """How closely they pass, in metres, with its error and their range. NaN if they diverge."""
    a, b, base = (
        rays.directions[first],
        rays.directions[second],
        rays.origins[second] - rays.origins[first],
    )
    cosine, along_a, along_b = (
        np.einsum("nj,nj->n", *each) for each in ((a, b), (a, base), (b, base))
    )
    sine_squared = (1 - cosine**2).clip(1e-12)
    ranges = np.array([along_a - cosine * along_b, cosine * along_a - along_b]) / sine_squared
    normal = np.cross(a, b) / np.sqrt(sine_squared)[:, None]
    variance = sum(
        (np.einsum("naj,nj->na", rays.axes[rows], normal) ** 2 * spreads(rays, rows, reach)).sum(
            axis=1
        )
        for rows, reach in zip((first, second), ranges, strict=True)
    )
    meet = (ranges.min(axis=0) > MIN_RANGE) & (ranges.max(axis=0) < MAX_RANGE)
    gaps = np.where(meet, np.einsum("nj,nj->n", normal, base), np.nan)
    return gaps, np.sqrt(variance), ranges.mean(axis=0)


def _log_ratio(value: float, error: float, other_density: float) -> float:
    """Of a normal density to another."""
    return -((value / error) ** 2) / 2 - math.log(error * math.sqrt(2 * math.pi) * other_density)
