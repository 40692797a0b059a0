"""Places tracks in a camera's zones, and on the compass."""

from collections.abc import Iterator

import cv2
import numpy as np

from irwatch.geometry.camera import CameraModel
from irwatch.results.build import box_centre, make_result
from irwatch.site.knocks import KNOCKED, Knocks
from irwatch.v1.frame_pb2 import FrameInfo
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.types_pb2 import Detection, FrameResult


class ZonesAndPose:
    def __init__(self, setup: CameraSetup, snapshot: bytes = b"") -> None:
        self._pose = setup.pose if setup.HasField("pose") else None
        self._knocks = self._pose and Knocks(self._pose, snapshot)
        self._zones = [
            (zone, np.array([(point.x, point.y) for point in zone.points], np.float32))
            for zone in setup.zones
        ]

    def snapshot(self) -> bytes:
        return self._knocks.snapshot() if self._knocks else b""

    def result(self, camera_id: str, info: FrameInfo, shape: tuple[int, ...]) -> FrameResult:
        """Masks apply after tracking, so a target keeps its ID while it crosses one."""
        tracked, moved = info.tracked, self._knocks.update(info, shape[1]) if self._knocks else 0
        tracks = list(self._placed(info, shape)) if self._zones else tracked.tracks
        notice = tracked.notice or f"{KNOCKED} by {moved:.1f}°: set its pose again" * bool(moved)
        blind = bool(tracked.blindness)
        result = make_result(
            camera_id, info.index, info.time_ns, tracks, blind, notice, shape, info.model
        )
        if self._pose and (found := result.detections):
            bearings = CameraModel(self._pose, shape[1], shape[0], info.time_ns).bearings(
                [box_centre(each.box) for each in found],
                [tracked.sigmas[each.track_id] for each in found],
                [(each.velocity.x, each.velocity.y) for each in found],
                (tracked.pan_x, tracked.pan_y),
                moved,
            )
            for detection, bearing in zip(found, bearings, strict=True):
                detection.bearing.CopyFrom(bearing)
        return result

    def _placed(self, info: FrameInfo, shape: tuple[int, ...]) -> Iterator[Detection]:
        for track in info.tracked.tracks:
            (x, y), (height, width) = box_centre(track.box), shape
            # A centre may lie just beyond the picture, where no zone reaches.
            place = (min(max(x / width, 0), 1), min(max(y / height, 0), 1))
            zones = [
                zone
                for zone, polygon in self._zones
                if cv2.pointPolygonTest(polygon, place, measureDist=False) >= 0
            ]
            if not any(zone.ignore for zone in zones):
                placed = Detection(zones=[zone.name for zone in zones])
                placed.MergeFrom(track)
                yield placed
