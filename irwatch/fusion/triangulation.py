"""Finds the points at which groups of rays meet, by weighted least squares."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from irwatch.fusion.rays import Rays
from irwatch.geometry.earth import Array

Rows = NDArray[np.intp]

# Cameras see a target's centre in places that differ by this many metres.
EXTENT = 0.05
# Metres a second squared: what a target may do while a bearing is carried, or a rate is averaged.
ACCELERATION, RATE_LAG_SECONDS = 2, 0.25
# A ray that misses by more standard deviations than this counts for less.
OUTLIER = 3
MIN_RANGE, MAX_RANGE = 2, 30_000
# With a larger error, as a share of the range, the rays may as well be parallel.
MAX_RANGE_ERROR = 0.3
ITERATIONS = 4
# A ray of something else lies anywhere in this many steradians, and moves at about this speed.
SKY, OTHER_SPEED = 0.15, 4


class Solution(NamedTuple):
    """A row for each group."""

    points: Array
    covariances: Array
    velocities: Array
    velocity_covariances: Array
    is_sound: NDArray[np.bool_]
    # For each ray that was given: its range, and its squared miss in standard deviations.
    ranges: Array
    misses: Array
    drifts: Array  # The same of its motion.


def spreads(rays: Rays, rows: Rows, ranges: Array) -> Array:
    """The variances across these rays at these ranges, in square metres, two for each."""
    carried = ACCELERATION * (
        np.abs(rays.ages[rows]) * (RATE_LAG_SECONDS + np.abs(rays.ages[rows]) / 2)
    )
    return (rays.errors[rows] * ranges[..., None]) ** 2 + (EXTENT**2 + carried**2)[..., None]


def triangulate(rays: Rays, rows: Rows, groups: Rows) -> Solution:
    """`groups` numbers each of the rows' group, from 0 and in order."""
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    anchors = rays.origins[rows[starts]]
    origins, directions, axes = (
        rays.origins[rows] - anchors[groups],
        rays.directions[rows],
        rays.axes[rows],
    )

    def solved(weights: Array, sides: Array) -> tuple[Array, Array]:
        """The vectors whose parts along the rays' axes are nearest `sides`, with covariances."""
        weighted = axes * weights[..., None]
        normal = np.add.reduceat(weighted.transpose(0, 2, 1) @ axes, starts)
        normal += np.eye(3) * 1e-12 * normal.trace(axis1=1, axis2=2)[:, None, None]
        inverse = np.linalg.inv(normal)
        sums = np.add.reduceat(np.einsum("naj,na->nj", weighted, sides), starts)
        return np.einsum("gij,gj->gi", inverse, sums), inverse

    sides = np.einsum("naj,nj->na", axes, origins)
    variances, trust = spreads(rays, rows, np.full(len(rows), 300.0)), np.ones(len(rows))
    for _ in range(ITERATIONS):
        points, covariances = solved(trust[:, None] / variances, sides)
        offsets = points[groups] - origins
        ranges = np.einsum("nj,nj->n", offsets, directions)
        variances = spreads(rays, rows, ranges)
        misses = (np.einsum("naj,nj->na", axes, offsets) ** 2 / variances).sum(axis=1)
        trust = OUTLIER**2 / misses.clip(OUTLIER**2)

    # Rays that agree less well than they should have larger errors than they state.
    counts = np.diff(starts, append=len(rows))
    excess = np.add.reduceat(misses * trust, starts) / (2 * counts - 3 + 3)
    share = np.sqrt(covariances.trace(axis1=1, axis2=2)) / np.maximum.reduceat(ranges, starts).clip(
        1e-3
    )
    # The further end of a long error lies further than its near end.
    covariances = (
        covariances * (excess.clip(1) / (1 - share.clip(max=MAX_RANGE_ERROR)) ** 2)[:, None, None]
    )
    nearest = np.minimum.reduceat(ranges, starts)
    is_sound = (nearest > MIN_RANGE) & (nearest < MAX_RANGE) & (share < MAX_RANGE_ERROR)

    across = np.einsum("naj,nj->na", axes, rays.rates[rows]) * ranges[:, None]
    speed_variances = _speed_variances(rays, rows, ranges)
    velocities, unsure = solved((trust / speed_variances)[:, None].repeat(2, axis=1), across)
    unsure += np.einsum("gi,gj,g->gij", velocities, velocities, share**2)
    rest = np.einsum("naj,nj->na", axes, velocities[groups]) - across
    drifts = (rest**2).sum(axis=1) / speed_variances
    return Solution(
        points + anchors, covariances, velocities, unsure, is_sound, ranges, misses, drifts
    )


def compare(rays: Rays, rows: Rows, solution: Solution, groups: Rows) -> tuple[Array, Array]:
    """For each of these rays and each of these groups: the squared miss in standard deviations, of
    place and of motion; and the log-odds that they are on one thing, against a ray that is not.
    """
    axes, offsets = rays.axes[rows], solution.points[groups] - rays.origins[rows, None]
    ranges = np.einsum("npj,nj->np", offsets, rays.directions[rows])
    products = np.einsum("nai,nbj->nabij", axes, axes).reshape(-1, 9)

    def weighed(vectors: Array, covariances: Array, own: Array) -> tuple[Array, Array]:
        x, y = np.einsum("naj,npj->anp", axes, vectors)
        seen = products @ covariances[groups].reshape(-1, 9).T
        xx, xy, _, yy = seen.reshape(len(rows), 4, -1).transpose(1, 0, 2)
        xx, yy = xx + own[..., 0], yy + own[..., 1]
        determinant = (xx * yy - xy**2).clip(1e-12)
        return (yy * x**2 - 2 * xy * x * y + xx * y**2) / determinant, np.sqrt(determinant)

    place, area = weighed(offsets, solution.covariances, spreads(rays, rows[:, None], ranges))
    motion, speeds = weighed(
        solution.velocities[groups] - rays.rates[rows, None] * ranges[..., None],
        solution.velocity_covariances,
        _speed_variances(rays, rows[:, None], ranges)[..., None].repeat(2, axis=-1),
    )
    misses = np.where(ranges > MIN_RANGE, place + motion, np.inf)
    chances = SKY * ranges.clip(1) ** 2 / (2 * np.pi * area) * (1 + OTHER_SPEED**2 / speeds)
    return misses, np.log(chances) - misses / 2


def _speed_variances(rays: Rays, rows: Rows, ranges: Array) -> Array:
    return (rays.rate_errors[rows] * ranges) ** 2 + (ACCELERATION * RATE_LAG_SECONDS) ** 2
