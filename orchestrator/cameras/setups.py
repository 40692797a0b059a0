"""Changes cameras' poses, zones and rules."""

import copy
import threading
from collections.abc import Sequence
from typing import Any, cast

from google.protobuf.field_mask_pb2 import FieldMask

from irwatch.errors import BadInputError, DuplicateError
from irwatch.site.review import losses, review
from irwatch.site.setup import check_setup
from irwatch.v1 import service_pb2 as api
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.types_pb2 import Camera
from workers.ledger.ledger import Ledger, unknown_camera

POSE = ("pose",)
ZONING = ("zones", "rules")


class Setups:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._lock = ledger, threading.Lock()

    def set_pose(self, request: api.SetPoseRequest) -> api.SetPoseResponse:
        parts = CameraSetup(pose=request.pose if request.HasField("pose") else None)
        check_setup(parts)
        return api.SetPoseResponse(camera=self._change(request, parts, POSE))

    def set_zones(self, request: api.SetZonesRequest) -> api.SetZonesResponse:
        return api.SetZonesResponse(camera=self._change(request, *_zoning(request)))

    def review(self, request: api.ReviewZonesRequest) -> api.ReviewZonesResponse:
        change = request.change
        record = self._ledger.find(change.camera_id) or unknown_camera(change.camera_id)
        _, old, site_rules = self._ledger.setup(record.key)
        new = _changed(old, change, *_zoning(change))
        alerts, warnings = review(new, site_rules)
        return api.ReviewZonesResponse(
            alerts=alerts, warnings=warnings, losses=losses(old, new, site_rules)
        )

    def _change(
        self,
        request: api.SetPoseRequest | api.SetZonesRequest,
        parts: CameraSetup,
        names: Sequence[str],
    ) -> Camera:
        with self._lock:
            record = self._ledger.find(request.camera_id) or unknown_camera(request.camera_id)
            setup = _changed(self._ledger.setup(record.key).setup, request, parts, names)
            self._ledger.set_setup(record.key, setup)
        return record.as_camera(setup)


def _zoning(request: api.SetZonesRequest) -> tuple[CameraSetup, list[str]]:
    names = [name for name in ZONING if not getattr(request, f"keep_{name}")]
    return CameraSetup(zones=request.zones, rules=request.rules), names


def _changed(
    old: CameraSetup,
    request: api.SetPoseRequest | api.SetZonesRequest,
    parts: CameraSetup,
    names: Sequence[str],
) -> CameraSetup:
    if request.HasField("before") and _differ(old, request.before, names):
        raise DuplicateError(f"someone else has changed its {' or '.join(names)} meanwhile")
    new = _replaced(old, parts, names)
    if names and names != POSE:  # A moving mount's pose comes too often to check zones with each.
        check_setup(new)
    return new


def _differ(one: CameraSetup, other: CameraSetup, names: Sequence[str]) -> bool:
    return any(getattr(one, name) != getattr(other, name) for name in names)


def _replaced(setup: CameraSetup, parts: CameraSetup, names: Sequence[str]) -> CameraSetup:
    setup = copy.copy(setup)
    for name in names:
        setup.ClearField(cast(Any, name))
    FieldMask(paths=names).MergeMessage(parts, setup)
    return setup


def redeclared(setup: CameraSetup, before: CameraSetup, declared: CameraSetup) -> CameraSetup:
    """Only what the file has changed is replaced, so zones drawn since outlast a restart."""
    names = [name for name in (*POSE, *ZONING) if _differ(declared, before, [name])]
    try:
        check_setup(merged := _replaced(setup, declared, names))
    except BadInputError:  # A rule would name a zone that is not there.
        return _replaced(setup, declared, list({*names, *ZONING}))
    return merged
