"""Drones and birds over one place, for several cameras to see."""

import math

import numpy as np

from irwatch.geometry.camera import CameraModel, focal_length
from irwatch.geometry.earth import (
    Array,
    angles_of,
    local_axes,
    local_points,
    places_around,
    point_of,
)
from irwatch.simulation.actors import Actor
from irwatch.simulation.sprite import drone_sprite
from irwatch.types import Floats
from irwatch.v1.setup_pb2 import Place, Pose

# Open water, so that it is nobody's site.
ORIGIN = Place(latitude=54.5, longitude=3.5, altitude=10)
# Each kind's speed in metres a second, and the seconds of its quickest swerve.
DRONE_FLIGHT, BIRD_FLIGHT = ((4, 12), 25), ((7, 16), 9)
# A large drone, and the pixels of its sprite.
DRONE_METRES, SPRITE = 1.8, 12


class World:
    """Places are metres east, north and up from ORIGIN. The seed and the time decide them."""

    def __init__(self, seed: int, drones: int, birds: int = 0, radius: float = 45) -> None:
        rng, count = np.random.default_rng([seed, 3]), drones + birds
        speeds, swerves = np.empty(count), np.empty(count)
        for rows, (bounds, seconds) in (
            (np.s_[:drones], DRONE_FLIGHT),
            (np.s_[drones:], BIRD_FLIGHT),
        ):
            speeds[rows], swerves[rows] = rng.uniform(*bounds, len(speeds[rows])), seconds
        ceiling = min(150, 20 + radius / 2)
        self._middles = np.column_stack(
            [np.zeros((count, 2)), rng.uniform(0.4, 0.8, count) * ceiling]
        )
        # Each flies a wide loop, with swerves laid over it.
        wide = rng.uniform(0.3, 0.65, (count, 3)) * [radius, radius, 0.3 * ceiling]
        rates = speeds[:, None] * rng.uniform(0.4, 0.8, (count, 3)) * [1, 1, 0.15] / wide
        quick = 2 * math.pi / swerves[:, None] * rng.uniform(0.5, 1, (count, 3))
        small = np.minimum(speeds[:, None] * [0.25, 0.25, 0.1] / quick, wide / 5)
        self._sizes, self._rates = np.array([wide, small]), np.array([rates, quick])
        self._phases = rng.uniform(0, 2 * math.pi, self._rates.shape)

    def at(self, seconds: float) -> Array:
        """The drones, and then the birds."""
        return self._middles + (self._sizes * np.sin(self._rates * seconds + self._phases)).sum(
            axis=0
        )


class View:
    """A world's drones, as one camera sees them."""

    def __init__(self, world: World, pose: Pose, width: int, height: int) -> None:
        self._world, self._pose, self._camera = world, pose, CameraModel(pose, width, height)
        self._scale = DRONE_METRES * focal_length(pose, width)
        rng = np.random.default_rng(1)
        self._sprites = [drone_sprite(rng, SPRITE, SPRITE * 3 // 5) for _ in world.at(0)]

    def boxes(self, seconds: float) -> Array:
        """NaN for one that is behind the camera."""
        axes = local_axes(ORIGIN.latitude, ORIGIN.longitude)
        offsets = local_points(self._pose, point_of(ORIGIN) + self._world.at(seconds) @ axes)
        sizes = np.outer(self._scale / np.linalg.norm(offsets, axis=1), [1, 0.6])
        return np.hstack([self._camera.places(offsets) - sizes / 2, sizes])

    def draw(self, picture: Floats, seconds: float) -> None:
        for sprite, (x, y, width, height) in zip(
            self._sprites, self.boxes(seconds).tolist(), strict=True
        ):
            if abs(x) + abs(y) + width < sum(picture.shape):
                actor = Actor(None, lambda _, s=sprite: s, 0j, contrast=85, zoom=width / SPRITE)  # type: ignore[misc]
                actor.draw(picture, seconds, complex(x + width / 2, y + height / 2))


def pose_at(
    east: float, north: float, fov: float, tilt: float, heading: float | None = None
) -> Pose:
    """Of a camera on the ground, which by default faces the origin."""
    latitude, longitude, altitude = places_around(ORIGIN, np.array([east, north, 0.0])).tolist()
    if heading is None:
        heading = float(angles_of(np.array([-east, -north, 0.0]))[0])
    return Pose(
        latitude=round(latitude, 7),
        longitude=round(longitude, 7),
        altitude=round(altitude, 2),
        heading=round(heading, 2),
        tilt=tilt,
        horizontal_fov=fov,
    )
