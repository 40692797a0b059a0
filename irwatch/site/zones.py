"""Places tracks in a camera's zones, and on the compass."""

from collections.abc import Iterator

import cv2
import numpy as np

from irwatch.geometry.camera import CameraModel
from irwatch.results.build import make_result
from irwatch.v1.frame_pb2 import FrameInfo
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.types_pb2 import Detection, FrameResult


class ZonesAndPose:
    def __init__(self, setup: CameraSetup) -> None:
        self._pose = setup.pose if setup.HasField("pose") else None
        self._zones = [
            (zone, np.array([(point.x, point.y) for point in zone.points], np.float32))
            for zone in setup.zones
        ]

    def result(self, camera_id: str, info: FrameInfo, shape: tuple[int, ...]) -> FrameResult:
        """Masks apply after tracking, so a target keeps its ID while it crosses one."""
        tracked = info.tracked
        tracks = self._placed(info, shape) if self._pose or self._zones else tracked.tracks
        blind = bool(tracked.blindness)
        return make_result(
            camera_id, info.index, info.time_ns, tracks, blind, tracked.notice, shape, info.model
        )

    def _placed(self, info: FrameInfo, shape: tuple[int, ...]) -> Iterator[Detection]:
        tracked, (height, width) = info.tracked, shape
        pan = (tracked.pan_x, tracked.pan_y)
        camera = self._pose and CameraModel(self._pose, width, height, info.time_ns)
        for track in tracked.tracks:
            box = track.box
            x, y = box.x + box.width / 2, box.y + box.height / 2
            # A centre may lie just beyond the picture, where no zone reaches.
            place = (min(max(x / width, 0), 1), min(max(y / height, 0), 1))
            zones = [
                zone
                for zone, polygon in self._zones
                if cv2.pointPolygonTest(polygon, place, measureDist=False) >= 0
            ]
            if any(zone.ignore for zone in zones):
                continue
            placed = Detection(zones=[zone.name for zone in zones])
            placed.MergeFrom(track)
            if camera:
                velocity = (track.velocity.x, track.velocity.y)
                sigma = tracked.sigmas[track.track_id]
                placed.bearing.CopyFrom(camera.bearing((x, y), sigma, velocity, pan))
            yield placed
