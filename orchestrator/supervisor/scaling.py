"""Decides the size of a pool, or the number of nodes. Pure.

Growing is quick and shrinking slow, and a size shrinks only if the smaller one would be far from
growing again. So nothing flaps.
"""

from collections.abc import Sequence
from dataclasses import dataclass

# Shrink only if each remaining member would be at most this busy.
CALM_LOAD = 0.4


@dataclass
class Scaler:
    grow_seconds: float
    shrink_seconds: float
    _trend: int = 0
    _since: float = 0

    def step(self, now: float, size: int, load: float, behind: bool) -> int:
        """+1, 0 or -1. `load` is in members' worth of work; `behind` says that work is queueing."""
        trend = 1 if behind else -1 if load < CALM_LOAD * (size - 1) else 0
        if trend != self._trend:
            self._trend, self._since = trend, now
        if now - self._since < (self.grow_seconds if trend > 0 else self.shrink_seconds):
            return 0
        self._since = now
        return trend


def share_out(total: int, weights: Sequence[float]) -> list[int]:
    """`total` workers over nodes in proportion to their weights, and at least one on each."""
    shares = [1] * len(weights)
    for _ in range(total - len(weights) if weights else 0):
        shares[min(range(len(weights)), key=lambda node: (shares[node] + 1) / weights[node])] += 1
    return shares
