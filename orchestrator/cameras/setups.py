"""Changes cameras' poses, zones and rules."""

import threading
from collections.abc import Sequence
from typing import Any, cast

from google.protobuf.field_mask_pb2 import FieldMask

from irwatch.site.setup import check_setup
from irwatch.v1 import service_pb2 as api
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.types_pb2 import Camera
from workers.ledger.ledger import Ledger, unknown_camera

POSE = ("pose",)
ZONING = ("zones", "rules")  # Rules name zones, so they change together.


class Setups:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._lock = ledger, threading.Lock()

    def set_pose(self, request: api.SetPoseRequest) -> api.SetPoseResponse:
        parts = CameraSetup(pose=request.pose if request.HasField("pose") else None)
        return api.SetPoseResponse(camera=self._change(request.camera_id, parts, POSE))

    def set_zones(self, request: api.SetZonesRequest) -> api.SetZonesResponse:
        parts = CameraSetup(zones=request.zones, rules=request.rules)
        return api.SetZonesResponse(camera=self._change(request.camera_id, parts, ZONING))

    def _change(self, camera_id: str, parts: CameraSetup, names: Sequence[str]) -> Camera:
        check_setup(parts)
        with self._lock:
            record = self._ledger.find(camera_id) or unknown_camera(camera_id)
            setup = self._ledger.setup(record.key).setup
            _replace(setup, parts, names)
            self._ledger.set_setup(record.key, setup)
        return record.as_camera(setup)


def _replace(setup: CameraSetup, parts: CameraSetup, names: Sequence[str]) -> None:
    for name in names:
        setup.ClearField(cast(Any, name))
    FieldMask(paths=names).MergeMessage(parts, setup)


def redeclared(setup: CameraSetup, before: CameraSetup, declared: CameraSetup) -> CameraSetup:
    """Only what the file has changed is replaced, so zones drawn since outlast a restart."""
    for names in (POSE, ZONING):
        if any(getattr(declared, n) != getattr(before, n) for n in names):
            _replace(setup, declared, names)
    return setup
