"""Adds, changes and removes cameras."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from irwatch import limits
from irwatch.errors import BadInputError, DuplicateError, ForbiddenError, IrwatchError, LimitError
from irwatch.sources.address import without_login
from irwatch.v1 import service_pb2 as api
from irwatch.v1 import types_pb2 as types
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.streams_pb2 import CameraSpec
from orchestrator.cameras.edits import edited, with_secrets
from orchestrator.cameras.setups import redeclared
from orchestrator.cameras.specs import follow_on, last_own_time, source_spec
from orchestrator.cameras.trial import try_source
from orchestrator.history.store import History
from workers.ledger.commit import Outcome
from workers.ledger.ledger import Ledger, unknown_camera
from workers.ledger.record import REMOVED, CameraRecord


class Registry:
    def __init__(self, media: Path, ledger: Ledger, history: History) -> None:
        self.lock = threading.RLock()  # It makes each change to the list of cameras one step.
        # Moves what is stored under a camera's old ID, which has no more results, to its new one.
        self.on_rename: Callable[[str, str], None] = history.rename
        self._media, self._ledger, self._history = media, ledger, history

    def add(self, request: api.AddCameraRequest) -> api.AddCameraResponse:
        spec = source_spec(request, self._media)
        with self.lock:
            self._check_free(spec.camera_id)
            record = self.create(spec, request.setup)
        self._ledger.wake_supervisor()
        return api.AddCameraResponse(camera=record.as_camera(request.setup))

    def test(self, request: api.TestCameraRequest) -> api.TestCameraResponse:
        wanted = request.add
        if request.HasField("update"):
            wanted = edited(self._editable(request.update.camera_id).spec, request.update)
        return try_source(source_spec(wanted, self._media))

    def update(self, request: api.UpdateCameraRequest) -> api.UpdateCameraResponse:
        with self.lock:
            record = self._editable(request.camera_id)
            wanted = edited(record.spec, request)
            if wanted.camera_id != request.camera_id:
                self._check_free(wanted.camera_id)
            if record.spec.source:
                spec = source_spec(wanted, self._media)
            elif record.session or wanted.source:
                raise ForbiddenError("a pushed camera can only be renamed, between two pushes")
            else:
                limits.check_camera_id(wanted.camera_id)
                spec = CameraSpec.FromString(record.spec.SerializeToString())
                spec.camera_id = wanted.camera_id
            record = self._change(record, spec)
        self._ledger.wake_supervisor()
        return api.UpdateCameraResponse(
            camera=record.as_camera(self._ledger.setup(record.key).setup)
        )

    def declare(self, requests: Sequence[api.AddCameraRequest] | None) -> None:
        """Makes the declared cameras these, or changes nothing if one of them is wrong.

        One that is unchanged goes on undisturbed. With None, they stay, but are declared no more.
        """
        with self.lock:
            records = {each.spec.camera_id: each for each in self._ledger.cameras()}
            wanted = {}
            for request in requests or ():
                old = records.get(request.camera_id)
                try:
                    request = with_secrets(request, old.spec if old else None)
                    wanted[request.camera_id] = source_spec(request, self._media, declared=True)
                except IrwatchError as error:
                    raise BadInputError(f"camera {request.camera_id!r}: {error}") from None
            for name, record in records.items():
                if name in wanted:
                    self._redeclare(record, wanted.pop(name))
                elif record.spec.declared and requests is None:
                    record.spec.declared = False
                    self._ledger.set_spec(record, record.spec)
                elif record.spec.declared:
                    self.remove(api.RemoveCameraRequest(camera_id=name))
            for spec in wanted.values():
                self.create(spec, spec.declared_setup)
        self._ledger.wake_supervisor()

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

    def _check_free(self, camera_id: str) -> None:
        if self._ledger.find(camera_id):
            raise DuplicateError(f"the camera {camera_id!r} already exists")

    def _editable(self, camera_id: str) -> CameraRecord:
        record = self._ledger.find(camera_id) or unknown_camera(camera_id)
        if record.spec.declared:
            raise ForbiddenError(f"the site file owns the camera {camera_id!r}: change it there")
        return record

    def _redeclare(self, record: CameraRecord, spec: CameraSpec) -> None:
        now = self._ledger.setup(record.key).setup
        if (setup := redeclared(now, record.spec.declared_setup, spec.declared_setup)) != now:
            self._ledger.set_setup(record.key, setup)
        self._change(record, spec)

    def _change(self, record: CameraRecord, spec: CameraSpec) -> CameraRecord:
        ledger, old = self._ledger, record.spec
        is_renamed, reads_anew = spec.camera_id != old.camera_id, _reading(spec) != _reading(old)
        if reads_anew:
            record = ledger.stop(record)
            follow_on(spec, record.read_until, last_own_time(record))
        else:
            spec.first_index, spec.start_ns = old.first_index, old.start_ns
        if not (reads_anew or is_renamed):
            if spec != old:
                ledger.set_spec(record, spec)
            return record
        # The last known scene is still its own, unless the address has changed.
        kept = ["health"] if _reading(spec)[0] == _reading(old)[0] else []
        ledger.restart(record, spec, kept if reads_anew else None)
        changed = ledger.camera(record.key) or unknown_camera(spec.camera_id)
        lease, state = changed.as_lease(), (types.CAMERA_STATE_STARTING, "")
        if is_renamed:
            former = changed.as_lease()
            former.spec.camera_id = old.camera_id
            ledger.commit([Outcome(former, types.CAMERA_STATE_DOWN, REMOVED)])
            if record.state == types.CAMERA_STATE_FINISHED and not reads_anew:
                state = (record.state, "")
        ledger.commit([Outcome(lease, *state)])
        if is_renamed:
            self.on_rename(old.camera_id, spec.camera_id)
        return ledger.camera(record.key) or changed


def _reading(spec: CameraSpec) -> tuple[object, ...]:
    """All that decides which frames it gives, wherever its login is written."""
    source, username, password = without_login(spec.source)
    options = spec.options
    login = (options.username or username, options.password or password)
    layout = (options.profile, options.raw, options.frame_rate, options.ca_file)
    return source, login, layout, spec.realtime, spec.loop, spec.calibration
