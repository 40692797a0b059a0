"""Places and directions on the Earth, in metres from its centre (ECEF).

Altitudes are taken as they are given. Over a site, sea level lies parallel to the ellipsoid.
"""

import numpy as np
import pymap3d
from numpy.typing import ArrayLike, NDArray

from irwatch.v1.setup_pb2 import Place, Pose
from irwatch.v1.world_pb2 import Fix

Array = NDArray[np.float64]


def has_place(pose: Pose) -> bool:
    return pose.HasField("latitude") and pose.HasField("longitude")


def place_of(pose: Pose) -> Place:
    return Place(latitude=pose.latitude, longitude=pose.longitude, altitude=pose.altitude)


def point_of(place: Place | Pose | Fix) -> Array:
    return points_at(place.latitude, place.longitude, place.altitude)


def points_at(latitudes: ArrayLike, longitudes: ArrayLike, altitudes: ArrayLike) -> Array:
    return np.stack(pymap3d.geodetic2ecef(latitudes, longitudes, altitudes), axis=-1)


def places_at(points: Array) -> Array:
    """Latitudes, longitudes and altitudes, along the last axis."""
    flat = points.reshape(-1, 3)
    return np.stack(np.broadcast_arrays(*pymap3d.ecef2geodetic(*flat.T)), -1).reshape(points.shape)


def local_axes(latitudes: ArrayLike, longitudes: ArrayLike) -> Array:
    """East, north and up as the rows of a matrix, for each place."""
    rows = (
        pymap3d.enu2uvw(*axis, np.asarray(latitudes), np.asarray(longitudes)) for axis in np.eye(3)
    )
    return np.stack([np.stack(np.broadcast_arrays(*row), -1) for row in rows], -2)


def local_points(origin: Place | Pose, points: Array) -> Array:
    """In metres east, north and up from the origin."""
    return (points - point_of(origin)) @ local_axes(origin.latitude, origin.longitude).T


def places_around(origin: Place | Pose, offsets: Array) -> Array:
    """The reverse, as `places_at` gives them."""
    return places_at(point_of(origin) + offsets @ local_axes(origin.latitude, origin.longitude))


def directions_at(azimuths: ArrayLike, elevations: ArrayLike) -> Array:
    """Unit vectors of east, north and up, from degrees."""
    azimuth, elevation = np.radians(azimuths), np.radians(elevations)
    level = np.cos(elevation)
    return np.stack([level * np.sin(azimuth), level * np.cos(azimuth), np.sin(elevation)], -1)


def angles_of(directions: Array) -> tuple[Array, Array]:
    """The reverse, for vectors of any length."""
    east, north, up = np.moveaxis(directions, -1, 0)
    return np.degrees(np.arctan2(east, north)) % 360, np.degrees(
        np.arctan2(up, np.hypot(east, north))
    )
