"""All that is in a simulated scene beside its drones. Each stays a while, until the next comes."""

import functools
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from irwatch.simulation import actors, paths
from irwatch.simulation.actors import Actor
from irwatch.simulation.birds import Flight, bird
from irwatch.simulation.paths import log_uniform

# How long each stays, in seconds, and the band of the picture's height that it keeps to.
KINDS = {
    "birds": (12, (0.05, 0.7)),
    "insects": (3, (0, 1)),
    "walkers": (20, (0.85, 0.93)),
    "clouds": (120, (0.1, 0.6)),
}


class Bystanders:
    def __init__(
        self, seed: int, counts: Mapping[str, int], size: complex, flights: Sequence[Flight]
    ) -> None:
        """`counts` says how many of each of KINDS there are at a time."""
        self._seed, self._counts, self._size, self._flights = seed, counts, size, flights
        self._actor = functools.lru_cache(2 * sum(counts.values()))(self._new_actor)

    def at(self, seconds: float) -> Iterator[tuple[int, Actor, float]]:
        """Each with a number of its own, and with the seconds since it came."""
        most = max(self._counts.values())
        for kind, count in self._counts.items():
            stay, _ = KINDS[kind]
            for slot in range(count):
                turn, age = divmod(seconds + stay * slot / count, stay)
                yield int(turn) * most + slot, self._actor(kind, slot, int(turn)), age

    def _new_actor(self, kind: str, slot: int, turn: int) -> Actor:
        rng = np.random.default_rng([self._seed, list(KINDS).index(kind), slot, turn])
        if kind == "birds":
            actor = bird(rng, log_uniform(rng, 4, 24), self._flights)
        elif kind == "walkers":
            actor = actors.walker(rng, self._size.imag * rng.uniform(0.04, 0.14))
        elif kind == "clouds":
            actor = actors.cloud(rng, paths.straight(rng, rng.uniform(1, 4), 0.05))
        else:
            actor = actors.insect(rng)
        stay, band = KINDS[kind]
        place = complex(
            self._size.real * rng.uniform(0.1, 0.9), self._size.imag * rng.uniform(*band)
        )
        return actor.through(place, stay / 2)
