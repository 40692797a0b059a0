"""Adds and removes cameras."""

import threading
from collections.abc import Sequence
from pathlib import Path

from irwatch import limits
from irwatch.errors import BadInputError, DuplicateError, IrwatchError, LimitError
from irwatch.v1 import service_pb2 as api
from irwatch.v1 import types_pb2 as types
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.streams_pb2 import CameraSpec
from orchestrator.cameras.setups import redeclared
from orchestrator.cameras.specs import follow_on, last_own_time, source_spec
from orchestrator.history.store import History
from workers.ledger.commit import Outcome
from workers.ledger.ledger import Ledger, unknown_camera
from workers.ledger.record import REMOVED, CameraRecord

DECLARED_FIELDS = ("source", "realtime", "loop", "calibration", "options", "declared")


class Registry:
    def __init__(self, media: Path, ledger: Ledger, history: History) -> None:
        self.lock = threading.Lock()  # It makes each change to the list of cameras one step.
        self._media, self._ledger, self._history = media, ledger, history

    def add(self, request: api.AddCameraRequest) -> api.AddCameraResponse:
        spec = source_spec(request, self._media)
        with self.lock:
            if self._ledger.find(spec.camera_id):
                raise DuplicateError(f"the camera {spec.camera_id!r} already exists")
            record = self.create(spec, request.setup)
        self._ledger.wake_supervisor()
        return api.AddCameraResponse(camera=record.as_camera(request.setup))

    def declare(self, requests: Sequence[api.AddCameraRequest]) -> None:
        """Makes the declared cameras these. One that is unchanged goes on where it was."""
        wanted = {}
        for number, request in enumerate(requests):
            try:
                wanted[request.camera_id] = source_spec(request, self._media, declared=True)
            except IrwatchError as error:
                raise BadInputError(f"cameras.{number}: {error}") from None
        setups = {name: spec.declared_setup for name, spec in wanted.items()}
        for record in self._ledger.cameras():
            old, new = record.spec, wanted.get(record.spec.camera_id)
            if new:
                now = self._ledger.setup(record.key).setup
                setups[old.camera_id] = redeclared(now, old.declared_setup, new.declared_setup)
            if new and all(getattr(old, name) == getattr(new, name) for name in DECLARED_FIELDS):
                old.declared_setup.CopyFrom(wanted.pop(old.camera_id).declared_setup)
                self._ledger.set_setup(record.key, setups[old.camera_id])
                self._ledger.set_spec(record.key, old)
            elif new or old.declared:
                self.remove(api.RemoveCameraRequest(camera_id=old.camera_id))
        with self.lock:
            for name, spec in wanted.items():
                self.create(spec, setups[name])

    def remove(self, request: api.RemoveCameraRequest) -> api.RemoveCameraResponse:
        ledger, camera_id = self._ledger, request.camera_id
        with self.lock:
            record = ledger.stop(ledger.find(camera_id) or unknown_camera(camera_id))
            self._history.note_removal(camera_id, record.read_until, last_own_time(record))
            ledger.commit([Outcome(record.as_lease(), types.CAMERA_STATE_DOWN, REMOVED)])
            ledger.delete(record)
        ledger.wake_supervisor()
        return api.RemoveCameraResponse()

    def create(self, spec: CameraSpec, setup: CameraSetup) -> CameraRecord:
        """Call it with the lock held, for an ID that is free."""
        if self._ledger.count() >= limits.MAX_CAMERAS:
            raise LimitError(f"the service already has its limit of {limits.MAX_CAMERAS} cameras")
        follow_on(spec, *self._history.end_of(spec.camera_id))
        return self._ledger.create(spec, setup)
