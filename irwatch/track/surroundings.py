"""Places tracks in a camera's surroundings: in its zones, and on the compass."""

from collections.abc import Iterator

import cv2
import numpy as np

from irwatch.bearings import Optics
from irwatch.results import make_result
from irwatch.track.verdict import Verdict
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.types_pb2 import Detection, FrameResult


class Surroundings:
    def __init__(self, setup: CameraSetup | None = None) -> None:
        setup = setup or CameraSetup()
        self._pose = setup.pose if setup.HasField("pose") else None
        self._zones = [
            (zone, np.array([(point.x, point.y) for point in zone.points], np.float32))
            for zone in setup.zones
        ]

    def result(self, camera_id: str, index: int, verdict: Verdict) -> FrameResult:
        """Masks apply after tracking, so a target keeps its ID while it crosses one."""
        tracks = self._placed(verdict) if self._pose or self._zones else verdict.tracks
        blind = bool(verdict.blindness)
        return make_result(
            camera_id, index, verdict.time_ns, tracks, blind, verdict.notice, verdict.shape
        )

    def _placed(self, verdict: Verdict) -> Iterator[Detection]:
        height, width = verdict.shape
        optics = self._pose and Optics(self._pose, width, height, verdict.time_ns)
        for track in verdict.tracks:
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
            if optics:
                velocity = (track.velocity.x, track.velocity.y)
                sigma = verdict.sigmas[track.track_id]
                placed.bearing.CopyFrom(optics.bearing((x, y), sigma, velocity, verdict.pan))
            yield placed
