"""Decides which camera tracks are on one target, and keeps the targets' identities."""

import math
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from irwatch.fusion.pairs import Pair, Pairs
from irwatch.fusion.rays import Key, Rays
from irwatch.fusion.triangulation import Rows, Solution, compare, triangulate
from irwatch.geometry.earth import Array

# Squared standard deviations within which a ray joins a target, and beyond which it is a stranger.
JOIN_GATE, LEAVE_GATE = 18, 25
JOIN_STEPS, LEAVE_STEPS = 3, 3
# Log-odds: for a new target in an empty sky, over its best rival, and under which it is a ghost.
BIRTH, MARGIN, GHOST = 2.8, 2.2, 0
# A track that is not seen stays its target's for this long, and a target keeps its ID for this.
MEMBER_SECONDS, MEMORY_SECONDS = 2, 15
# Metres a second at which a lost target may stray from its course.
STRAY_SPEED = 8
MAX_CANDIDATES = 400


@dataclass(eq=False)
class WorldTrack:
    target_id: str
    point: Array
    covariance: Array
    velocity: Array
    fixed: float  # When it last had a fix. Times are in seconds.
    members: dict[Key, float] = field(default_factory=dict)  # When each was last seen.


Groups = list[tuple[WorldTrack, list[int]]]  # With the rows of their rays.


class Association:
    def __init__(self, tracks: Iterable[WorldTrack] = ()) -> None:
        self.tracks, self.pairs = list(tracks), Pairs()
        self.owners = {key: track for track in self.tracks for key in track.members}
        self._joining, self._leaving = Counter[tuple[Key, str]](), Counter[Key]()

    def step(self, rays: Rays, now: float) -> tuple[Groups, Solution | None]:
        """The targets that two cameras or more see, and where they are."""
        self._forget(rays, now)
        groups, solution = self._solve(rays, now)
        used = {row for _, rows in groups for row in rows}
        free = np.array([row for row in range(len(rays.keys)) if row not in used], int)
        if solution:
            self._drop_strangers(rays, groups, solution)
            free = self._join(rays, free, groups, solution, now)
            self._merge(rays, groups)
        # No third camera vouches for these, so they stay open to better partners.
        held = {(rows[0], rows[1]) for _, rows in self._groups(rays) if len(rows) == 2}
        free = np.array(sorted({*free.tolist(), *(row for pair in held for row in pair)}), int)
        pairs = self.pairs.update(rays, free, now)
        for pair in pairs:
            if pair[:2] in held and -math.inf < pair.evidence < GHOST:
                self._release(rays.keys[pair.second])
        self._bear(rays, free, pairs, held, now)
        # Most steps change nothing.
        return (groups, solution) if self._groups(rays) == groups else self._solve(rays, now)

    def _groups(self, rays: Rays) -> Groups:
        rows = defaultdict(list)
        for row, key in enumerate(rays.keys):
            if track := self.owners.get(key):
                rows[track].append(row)
        return [(track, some) for track, some in rows.items() if len(some) > 1]

    def _solve(self, rays: Rays, now: float) -> tuple[Groups, Solution | None]:
        if not (groups := self._groups(rays)):
            return groups, None
        solution = triangulate(rays, *_flat([rows for _, rows in groups]))
        for number, (track, _) in enumerate(groups):
            if solution.is_sound[number]:
                track.point, track.covariance = (
                    solution.points[number],
                    solution.covariances[number],
                )
                track.velocity, track.fixed = solution.velocities[number], now
        return groups, solution

    def _forget(self, rays: Rays, now: float) -> None:
        for key in rays.keys:
            if track := self.owners.get(key):
                track.members[key] = now
        for key in [
            k for k, track in self.owners.items() if now > track.members[k] + MEMBER_SECONDS
        ]:
            self._release(key)
        self.tracks = [t for t in self.tracks if t.members or now <= t.fixed + MEMORY_SECONDS]

    def _drop_strangers(self, rays: Rays, groups: Groups, solution: Solution) -> None:
        """Each target's worst ray, once that has long been off, as when a tracker has slipped."""
        before, self._leaving, start = self._leaving, Counter(), 0
        for (_, rows), is_sound in zip(groups, solution.is_sound.tolist(), strict=True):
            own = slice(start, start + len(rows))
            misses, ranges = solution.misses[own] + solution.drifts[own], solution.ranges[own]
            start, worst = start + len(rows), int(np.where(ranges > 0, misses, np.inf).argmax())
            if misses[worst] > LEAVE_GATE or not is_sound:
                key = rays.keys[rows[worst]]
                self._leaving[key] = before[key] + 1
                if self._leaving[key] >= LEAVE_STEPS:
                    self._release(key)

    def _join(self, rays: Rays, free: Rows, groups: Groups, solution: Solution, now: float) -> Rows:
        """Gives rays to the targets that they stay on. Returns the free ones that are on none.

        Among many cameras a few rays meet by chance, so a small group's may join a larger one.
        """
        before, self._joining = self._joining, Counter()
        largest = max(len(rows) for _, rows in groups)
        sizes = {row: len(rows) for _, rows in groups if 2 * len(rows) < largest for row in rows}
        tried = np.array([*free.tolist(), *sizes], int)
        if not (len(tried) and solution.is_sound.any()):
            return free
        misses, odds = compare(rays, tried, solution, sound := np.flatnonzero(solution.is_sound))
        groups = [groups[number] for number in sound]
        cameras = [{rays.keys[row][0] for row in rows} for _, rows in groups]
        is_free = np.ones(len(tried), np.bool_)
        near = np.argwhere((misses < JOIN_GATE) & (odds > 0))
        for place, number in near[(-odds[tuple(near.T)]).argsort()].tolist():
            key, (track, rows) = rays.keys[tried[place]], groups[number]
            is_larger = len(rows) > sizes.get(tried[place], 0) + 1
            if is_free[place] and is_larger and key[0] not in cameras[number]:
                cameras[number].add(key[0])
                is_free[place], name = False, (key, track.target_id)
                self._joining[name] = before[name] + 1
                if self._joining[name] >= JOIN_STEPS:
                    self._give(key, track, now)
        return free[is_free[: len(free)]]

    def joining(self, key: Key) -> list[Key]:
        """The tracks of the target that this one is about to join."""
        names = {target_id for each, target_id in self._joining if each == key}
        return [each for track in self.tracks if track.target_id in names for each in track.members]

    def _merge(self, rays: Rays, groups: Groups) -> None:
        """Two pairs of cameras may each have found the same target. The older keeps its ID."""
        points = np.array([track.point for track, _ in groups])
        reaches = np.sqrt([track.covariance.trace() for track, _ in groups])
        apart = np.linalg.norm(points[:, None] - points, axis=2)
        for a, b in np.argwhere(np.triu(apart < 3 * (reaches[:, None] + reaches), 1)).tolist():
            (one, ours), (other, theirs) = groups[a], groups[b]
            is_disjoint = not set(rays.cameras[ours]) & set(rays.cameras[theirs])
            if is_disjoint and one.members and other.members:
                both = triangulate(rays, *_flat([ours + theirs]))
                motion = one.velocity - other.velocity
                if (
                    both.is_sound[0]
                    and both.misses.max() < JOIN_GATE
                    and np.linalg.norm(motion) < 4
                ):
                    older, newer = sorted((one, other), key=self.tracks.index)
                    for key, seen in list(newer.members.items()):
                        self._give(key, older, seen)
                    newer.fixed = -math.inf

    def _bear(
        self, rays: Rays, free: Rows, pairs: list[Pair], held: set[tuple[int, int]], now: float
    ) -> None:
        """Each pair gathers the other cameras' rays through its point. The best supported win."""
        pairs = [each for each in pairs if each.evidence > GHOST - MARGIN]
        if not pairs:
            return
        # With more pairs than are weighed in one step, the weighed ones must stand on three legs.
        is_partial = len(pairs) > MAX_CANDIDATES
        pairs = sorted(pairs, key=lambda each: -each.evidence)[:MAX_CANDIDATES]
        found = triangulate(rays, *_flat([each[:2] for each in pairs]))
        misses, odds = compare(rays, free, found, np.arange(len(pairs)))
        crowds = Counter(rays.cameras[free].tolist())
        crowding = np.log([crowds[each] for each in rays.cameras[free].tolist()])[:, None]
        supports = odds - crowding
        candidates = []
        for number in np.flatnonzero(found.is_sound).tolist():
            first, second, evidence = pairs[number]
            evidence -= math.log(min(crowds[rays.cameras[first]], crowds[rays.cameras[second]]))
            rows = {rays.cameras[first]: first, rays.cameras[second]: second}
            near = np.flatnonzero((misses[:, number] < JOIN_GATE) & (supports[:, number] > 0))
            for place in near[(-supports[near, number]).argsort()].tolist():
                if (camera := rays.cameras[free[place]]) not in rows:
                    rows[camera], evidence = int(free[place]), evidence + supports[place, number]
            candidates.append((evidence, set(rows.values()), number))
        candidates.sort(key=lambda each: -each[0])
        taken: set[int] = set()
        for place, (evidence, rows_of, number) in enumerate(candidates):
            if evidence < BIRTH or rows_of & taken or (is_partial and len(rows_of) < 3):
                continue
            rivals = (
                e
                for e, other, _ in candidates[place + 1 :]
                if len(other & rows_of) == 1 and not other & taken
            )
            if tuple(sorted(rows_of)) in held:
                taken |= rows_of
            elif evidence >= next(rivals, -math.inf) + MARGIN:
                taken |= rows_of
                self._start([rays.keys[row] for row in rows_of], found, number, now)

    def _start(self, keys: list[Key], found: Solution, number: int, now: float) -> None:
        """It is a target that one of its tracks has fed, or a lost one nearby, or a new one."""
        point, covariance = found.points[number], found.covariances[number]

        def distance(track: WorldTrack) -> float:
            """In units of how far it may be."""
            seconds = now - track.fixed
            reach = 4 * math.sqrt((covariance + track.covariance).trace()) + STRAY_SPEED * seconds
            places = track.point + np.outer([0, 1], track.velocity * seconds)
            return float(np.linalg.norm(places - point, axis=1).min() / reach)

        own = [self.owners[key] for key in keys if key in self.owners]
        lost = [t for t in self.tracks if not t.members and t.fixed > -math.inf and distance(t) < 1]
        track = min([t for t in own if distance(t) < 1] or lost, key=distance, default=None)
        if track is None:
            self.tracks.append(
                track := WorldTrack(secrets.token_hex(10), point, covariance, 0 * point, now)
            )
        for key in keys:
            self._give(key, track, now)

    def _give(self, key: Key, track: WorldTrack, seen: float) -> None:
        """A target has one track of each camera."""
        for other in [key, *(each for each in track.members if each[0] == key[0])]:
            self._release(other)
        self.owners[key], track.members[key] = track, seen

    def _release(self, key: Key) -> None:
        if track := self.owners.pop(key, None):
            del track.members[key]


def _flat(groups: Iterable[Iterable[int]]) -> tuple[Rows, Rows]:
    """The rows and their groups' numbers, as `triangulate` takes them."""
    rows, numbers = np.array([(row, n) for n, some in enumerate(groups) for row in some]).T
    return rows, numbers
