"""Keeps an ONVIF camera's pose in step with its mount, and points the mount at a drone."""

import copy
import math
import time
from collections.abc import Callable

import numpy as np

from irwatch.errors import BadInputError
from irwatch.geometry.earth import angles_of, has_place, local_points, place_of, point_of
from irwatch.sources.address import full_url
from irwatch.sources.onvif import OnvifCamera, Position
from irwatch.v1.service_pb2 import SetPoseRequest
from irwatch.v1.setup_pb2 import Place, Pose
from irwatch.v1.world_pb2 import Fix
from orchestrator.outputs.tracks import Picture
from orchestrator.settings.world import Mount
from workers.ledger.ledger import Ledger, unknown_camera

RATE = 5
# It aims this far ahead of a fix, for a mount takes time. The most urgent class comes first.
LEAD_SECONDS, FOLLOWED = 0.5, ("drone", "unknown")
# The view is kept this many metres wide, and this many of the fix's errors more.
VIEW_METRES, VIEW_ERRORS = 15, 6
# It is not sent after a target that is within this share of the view from its aim.
DEAD_BAND = 0.05


class MountOutput:
    def __init__(
        self, settings: Mount, ledger: Ledger, set_pose: Callable[[SetPoseRequest], object]
    ) -> None:
        self._mount, self._ledger, self._set_pose = settings, ledger, set_pose
        self._password = settings.read_password()
        self.settings: object = (settings, self._password)
        self.name, self.rate = (
            f"the mount of {settings.camera or settings.url.get_secret_value()}",
            float(RATE),
        )
        self._camera: OnvifCamera | None = None
        self._last: tuple[float, Pose] | None = None
        self._target_id, self._aim = "", (math.nan, math.nan)

    def update(self, picture: Picture) -> None:
        mount = self._mount
        camera = self._camera = self._camera or self._open()
        position, pose = camera.position(), picture.poses.get(mount.camera)
        if mount.camera:
            self._report(position, pose)
        if mount.follow:
            self._follow(camera, position, pose, picture)

    def close(self) -> None:
        self._camera, self._last, self._aim = None, None, (math.nan, math.nan)

    def _open(self) -> OnvifCamera:
        mount = self._mount
        if url := mount.url.get_secret_value():
            return OnvifCamera(url, mount.username, self._password)
        spec = (self._ledger.find(mount.camera) or unknown_camera(mount.camera)).spec
        if not spec.source.lower().startswith("onvif://"):
            raise BadInputError("give its `url`, for the camera's source is not onvif://")
        url = full_url(spec.source, spec.options.username, spec.options.password)
        return OnvifCamera(url, mount.username, self._password)

    def _report(self, position: Position, old: Pose | None) -> None:
        mount, now = self._mount, time.time()
        pose = copy.copy(old) if old else Pose(**(mount.place.model_dump() if mount.place else {}))
        pan, pose.tilt = position[:2]
        if not position.is_in_degrees:
            pan, pose.tilt = (
                _along(mount.pan_range, position.pan),
                _along(mount.tilt_range, position.tilt),
            )
        pose.heading = (mount.heading + pan) % 360
        if mount.fov_range and position.zoom is not None:
            pose.horizontal_fov = _fov_at(mount.fov_range, position.zoom)
            pose.ClearField("vertical_fov")
        if not pose.horizontal_fov:
            raise BadInputError("give its `fov_range`, or the camera a pose with its field of view")
        then, before = self._last or (now - 1, pose)
        pose.heading_rate = math.remainder(pose.heading - before.heading, 360) / (now - then)
        pose.tilt_rate, self._last = (pose.tilt - before.tilt) / (now - then), (now, pose)
        if pose != old:  # Its time is still the old one's, so at rest nothing is written.
            pose.time.FromNanoseconds(round(now * 1e9))
            self._set_pose(SetPoseRequest(camera_id=mount.camera, pose=pose))

    def _follow(
        self, camera: OnvifCamera, now: Position, pose: Pose | None, picture: Picture
    ) -> None:
        mount = self._mount
        if mount.place:
            place = Place(**mount.place.model_dump())
        elif pose and has_place(pose):
            place = place_of(pose)
        else:
            raise BadInputError(
                "give its `place`, or the camera a pose with a latitude and a longitude"
            )

        def urgency(fix: Fix) -> tuple[int, bool, float]:
            distance = float(np.linalg.norm(point_of(fix) - point_of(place)))
            return FOLLOWED.index(fix.label), fix.target_id != self._target_id, distance

        fixes = (each for each in picture.situation.fixes if each.label in FOLLOWED)
        if (fix := min(fixes, key=urgency, default=None)) is None:
            return
        velocity = np.array([fix.velocity.east, fix.velocity.north, fix.velocity.up])
        offset, self._target_id = (
            local_points(place, point_of(fix)) + velocity * LEAD_SECONDS,
            fix.target_id,
        )
        azimuth, tilt = map(float, angles_of(offset))
        width = VIEW_METRES + VIEW_ERRORS * math.hypot(
            fix.error.east, fix.error.north, fix.error.up
        )
        fov = math.degrees(2 * math.atan2(width / 2, np.linalg.norm(offset)))
        middle = sum(mount.pan_range) / 2
        pan = middle + math.remainder(azimuth - mount.heading - middle, 360)
        if math.dist((pan, tilt), self._aim) < DEAD_BAND * fov:
            return
        self._aim = (pan, tilt)
        shares = _share(mount.pan_range, pan), _share(mount.tilt_range, tilt)
        if now.is_in_degrees:
            shares = _along(mount.pan_range, shares[0]), _along(mount.tilt_range, shares[1])
        camera.move_to(
            Position(
                *shares, mount.fov_range and _zoom_for(mount.fov_range, fov), now.is_in_degrees
            )
        )


def _along(ends: tuple[float, float], share: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * (share + 1) / 2


def _share(ends: tuple[float, float], degrees: float) -> float:
    return min(max(2 * (degrees - ends[0]) / (ends[1] - ends[0]) - 1, -1), 1)


def _focal(fov: float) -> float:
    return 1 / math.tan(math.radians(fov / 2))


def _fov_at(ends: tuple[float, float], zoom: float) -> float:
    """The zoom is taken to be in proportion to the focal length."""
    focal = _along((_focal(ends[0]), _focal(ends[1])), 2 * zoom - 1)
    return 2 * math.degrees(math.atan(1 / focal))


def _zoom_for(ends: tuple[float, float], fov: float) -> float:
    wide, narrow = map(_focal, ends)
    return (_share((wide, narrow), _focal(fov)) + 1) / 2 if wide != narrow else 0
