"""Hands cameras to Push calls."""

import secrets
import time

from irwatch.errors import DuplicateError
from irwatch.sources.address import shown
from irwatch.v1 import types_pb2 as types
from irwatch.v1.head_pb2 import OpenPushRequest, OpenPushResponse
from irwatch.v1.streams_pb2 import CameraSpec
from orchestrator.cameras.registry import Registry
from orchestrator.cameras.specs import follow_on, last_own_time, pushed_spec
from workers.ledger.commit import Outcome
from workers.ledger.ledger import SESSION_SECONDS, Ledger, unknown_camera
from workers.ledger.record import CameraRecord


class Pushes:
    def __init__(self, ledger: Ledger, registry: Registry) -> None:
        self._ledger, self._registry = ledger, registry

    def open(self, request: OpenPushRequest) -> OpenPushResponse:
        ledger, opening = self._ledger, request.open
        spec, reconnecting = pushed_spec(opening), bool(opening.cursor)
        # A client that has just died holds its camera until the session expires.
        deadline = time.monotonic() + SESSION_SECONDS
        while not reconnecting and self._is_pushed(spec.camera_id) and time.monotonic() < deadline:
            time.sleep(0.1)
        with self._registry.lock:
            if record := ledger.find(spec.camera_id):
                record = self._take_over(record, spec, reconnecting)
                if opening.HasField("setup") and not reconnecting:
                    ledger.set_setup(record.key, opening.setup)
            elif reconnecting:
                unknown_camera(spec.camera_id)
            else:
                record = self._registry.create(spec, opening.setup)
            ledger.commit([Outcome(record.as_lease(), types.CAMERA_STATE_STARTING)])
            ledger.stop(record, session := secrets.token_hex(8))
        ledger.wake_supervisor()
        return OpenPushResponse(key=record.key, session=session)

    def _take_over(
        self, record: CameraRecord, spec: CameraSpec, reconnecting: bool
    ) -> CameraRecord:
        name, old = spec.camera_id, record.spec
        same = bool(spec.recording_id) and spec.recording_id == old.recording_id
        if old.source:
            raise DuplicateError(f"the camera {name!r} already reads {shown(old.source)}")
        if reconnecting and not same:
            raise DuplicateError(f"{name!r} has had another recording since that cursor")
        if record.session and not reconnecting:
            raise DuplicateError(f"another client is pushing to {name!r}")
        record = self._ledger.stop(record)
        resumes = same and (reconnecting or record.state != types.CAMERA_STATE_FINISHED)
        if resumes:
            spec.first_index, spec.start_ns = old.first_index, old.start_ns
            spec.is_dated = old.is_dated
        else:
            follow_on(spec, record.read_until, last_own_time(record))
        # The last known scene tells of a lens that was covered between two live feeds.
        kept = ["health"] if old.realtime and spec.realtime else []
        self._ledger.restart(record, spec, None if resumes else kept)
        return self._ledger.camera(record.key) or unknown_camera(name)

    def _is_pushed(self, camera_id: str) -> bool:
        record = self._ledger.find(camera_id)
        return bool(record and record.session)
