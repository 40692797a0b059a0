"""The site's ground: its level, its areas, and the rules that ask about them."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from irwatch.geometry.earth import Array, directions_at, local_axes, local_points, point_of
from irwatch.v1.setup_pb2 import Area, Pose, Rule
from irwatch.v1.types_pb2 import Bearing
from irwatch.v1.world_pb2 import Fix

# A target meets a rule unless it is this many standard deviations clear of it.
DOUBT = 2
# The ranges at which a lone camera's target may be, in metres.
RANGES = np.geomspace(3, 20_000, 600)


class _Outline:
    def __init__(self, area: Area) -> None:
        self._origin = point_of(first := area.points[0])
        self._axes = local_axes(first.latitude, first.longitude)[:2]
        corners = np.array([point_of(each) for each in area.points])
        self._polygon = local_points(first, corners)[:, :2].astype(np.float32)

    def depths(self, points: Array) -> Array:
        """How many metres inside they are."""
        flat = ((points - self._origin) @ self._axes.T).tolist()
        return np.array(
            [cv2.pointPolygonTest(self._polygon, each, measureDist=True) for each in flat]
        )


class Ground:
    """It is taken for level. Without a stated altitude, it is at the lowest camera's."""

    def __init__(self, areas: Sequence[Area] = (), altitude: float = 0) -> None:
        self.altitude, self._outlines = altitude, {each.name: _Outline(each) for each in areas}

    def areas_under(self, points: Array) -> list[list[str]]:
        depths = {name: each.depths(points) for name, each in self._outlines.items()}
        return [[name for name in depths if depths[name][row] >= 0] for row in range(len(points))]

    def fix_meets(self, rule: Rule, fix: Fix) -> bool:
        errors = np.array([max(fix.error.east, fix.error.north)]), np.array([fix.error.up])
        return self._any_meets(rule, point_of(fix)[None], np.array([fix.altitude]), *errors)

    def line_meets(self, rule: Rule, pose: Pose, bearing: Bearing) -> bool:
        """At any range."""
        direction = directions_at(bearing.azimuth, bearing.elevation)
        points = point_of(pose) + np.outer(
            RANGES, direction @ local_axes(pose.latitude, pose.longitude)
        )
        altitudes, steps = pose.altitude + RANGES * direction[2], np.gradient(RANGES) / 2 / DOUBT
        across = RANGES * math.radians(bearing.azimuth_error) + steps
        up = RANGES * math.radians(bearing.elevation_error) + steps * abs(direction[2])
        return self._any_meets(rule, points, altitudes, across, up)

    def _any_meets(
        self, rule: Rule, points: Array, altitudes: Array, across: Array, up: Array
    ) -> bool:
        """An area that is not there lets all through, so that a mistake silences nothing."""
        heights, meets = altitudes - self.altitude, np.ones(len(points), np.bool_)
        if rule.HasField("min_height"):
            meets &= heights + DOUBT * up >= rule.min_height
        if rule.HasField("max_height"):
            meets &= heights - DOUBT * up <= rule.max_height
        if outline := self._outlines.get(rule.area):
            return bool((outline.depths(points[meets]) >= -DOUBT * across[meets]).any())
        return bool(meets.any())
