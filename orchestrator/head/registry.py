"""Adds and removes cameras, and hands them to Push calls."""

import secrets
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from irwatch import limits
from irwatch.camera_setup import check_setup
from irwatch.errors import BadInputError, DuplicateError, IrwatchError, LimitError
from irwatch.nuc.calibration import Calibration
from irwatch.sources.address import is_live, shown
from irwatch.sources.pushed import CODECS
from irwatch.sources.source import confine, confine_source, open_source, profiled
from irwatch.sources.timeline import DEFAULT_RATE
from irwatch.types import SECOND
from irwatch.v1 import service_pb2 as api
from irwatch.v1 import types_pb2 as types
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.streams_pb2 import CameraSpec, PushSession
from orchestrator.head.history import History
from orchestrator.head.setups import redeclared
from orchestrator.settings import Settings
from workers.commit import Outcome
from workers.keys import CAMERAS, camera_hash, pusher_key
from workers.ledger import REMOVED, SESSION_SECONDS, CameraRecord, Ledger, unknown_camera

DECLARED_FIELDS = ("source", "realtime", "loop", "calibration", "options", "declared")
# A pushed or live feed's size is not known when it is placed.
TYPICAL_PIXELS = 640 * 512
LATEST_START_SECONDS = 7_258_118_400  # The year 2200: nanoseconds overflow in 2262.


class Registry:
    def __init__(
        self, settings: Settings, ledger: Ledger, history: History, lock: threading.Lock
    ) -> None:
        """`lock` guards the history, and makes each change here one step."""
        self._media, self._ledger, self._history, self._lock = settings.media, ledger, history, lock

    def add(self, request: api.AddCameraRequest) -> api.AddCameraResponse:
        spec = self._spec_of(request)
        with self._lock:
            if self._ledger.find(spec.camera_id):
                raise DuplicateError(f"the camera {spec.camera_id!r} already exists")
            record = self._create(spec, request.setup)
        self._ledger.wake_supervisor()
        return api.AddCameraResponse(camera=record.as_camera())

    def declare(self, requests: Sequence[api.AddCameraRequest]) -> None:
        """Makes the declared cameras these. One that is unchanged goes on where it was."""
        wanted = {}
        for number, request in enumerate(requests):
            try:
                wanted[request.camera_id] = self._spec_of(request, declared=True)
            except IrwatchError as error:
                raise BadInputError(f"cameras.{number}: {error}") from None
        setups = {name: spec.declared_setup for name, spec in wanted.items()}
        for record in self._ledger.cameras():
            old, new = record.spec, wanted.get(record.spec.camera_id)
            if new:
                setups[old.camera_id] = redeclared(record, new.declared_setup)
            if new and all(getattr(old, name) == getattr(new, name) for name in DECLARED_FIELDS):
                old.declared_setup.CopyFrom(wanted.pop(old.camera_id).declared_setup)
                self._ledger.set_setup(record.key, setups[old.camera_id])
                self._ledger.redis.hset(camera_hash(record.key), "spec", old.SerializeToString())
            elif new or old.declared:
                self.remove(api.RemoveCameraRequest(camera_id=old.camera_id))
        with self._lock:
            for name, spec in wanted.items():
                self._create(spec, setups[name])

    def _spec_of(self, request: api.AddCameraRequest, declared: bool = False) -> CameraSpec:
        """A recording must be readable now. A live camera may be down for the moment."""
        limits.check_camera_id(request.camera_id)
        check_setup(request.setup)
        if request.ByteSize() - request.setup.ByteSize() > limits.MAX_SOURCE_LENGTH:
            raise LimitError(
                f"a source and its options have at most {limits.MAX_SOURCE_LENGTH} bytes"
            )
        live = is_live(request.source)
        spec = CameraSpec(
            camera_id=request.camera_id,
            realtime=request.realtime or live,
            loop=request.loop,
            options=request.options,
            declared=declared,
            declared_setup=request.setup if declared else None,
            frame_pixels=TYPICAL_PIXELS,
        )
        try:
            spec.source = confine_source(request.source, self._media)
            if spec.options.ca_file not in ("", "none"):
                spec.options.ca_file = confine(spec.options.ca_file, self._media)
            spec.calibration = request.calibration and confine(request.calibration, self._media)
            calibration = spec.calibration and Calibration.load(Path(spec.calibration))
            with open_source(spec.source, spec.options) as source:
                spec.frame_rate = source.rate
                if not live:
                    first = next(profiled(source.pictures(), spec.options.profile)).pixels
                    spec.frame_pixels = (calibration.apply(first) if calibration else first).size
        except OSError as error:
            raise BadInputError(f"cannot read {request.source}: {error.strerror}") from None
        return spec

    def remove(self, request: api.RemoveCameraRequest) -> api.RemoveCameraResponse:
        with self._lock:
            record = self._stop(
                self._ledger.find(request.camera_id) or unknown_camera(request.camera_id)
            )
            self._history.note_removal(request.camera_id, record.read_until, record.time_ns)
            self._ledger.commit([Outcome(record.as_lease(), types.CAMERA_STATE_DOWN, REMOVED)])
            change = self._ledger.redis.pipeline()
            change.hdel(CAMERAS, request.camera_id).delete(camera_hash(record.key)).execute()
        self._ledger.wake_supervisor()
        return api.RemoveCameraResponse()

    def open_push(self, request: api.PushOpen) -> PushSession:
        spec = _pushed_spec(request)
        check_setup(request.setup)
        reconnecting = bool(request.cursor)
        # A client that has just died holds its camera until the session expires.
        deadline = time.monotonic() + SESSION_SECONDS
        while not reconnecting and self._is_pushed(spec.camera_id) and time.monotonic() < deadline:
            time.sleep(0.1)
        with self._lock:
            record = self._ledger.find(spec.camera_id)
            if record is None:
                record = (
                    unknown_camera(spec.camera_id)
                    if reconnecting
                    else self._create(spec, request.setup)
                )
            elif record.spec.source:
                raise DuplicateError(
                    f"the camera {spec.camera_id!r} already reads {shown(record.spec.source)}"
                )
            else:
                record = self._take_over(record, spec, reconnecting)
                if request.HasField("setup") and not reconnecting:
                    self._ledger.set_setup(record.key, request.setup)
            session = secrets.token_hex(8)
            self._ledger.commit([Outcome(record.as_lease(), types.CAMERA_STATE_STARTING)])
            change = self._ledger.redis.pipeline()
            change.hincrby(camera_hash(record.key), "epoch")
            change.set(pusher_key(record.key), session, ex=SESSION_SECONDS).execute()
        self._ledger.wake_supervisor()
        return PushSession(key=record.key, session=session)

    def _take_over(
        self, record: CameraRecord, spec: CameraSpec, reconnecting: bool
    ) -> CameraRecord:
        same = bool(spec.recording_id) and spec.recording_id == record.spec.recording_id
        if reconnecting and not same:
            raise DuplicateError(f"{spec.camera_id!r} has had another recording since that cursor")
        if record.session and not reconnecting:
            raise DuplicateError(f"another client is pushing to {spec.camera_id!r}")
        record = self._stop(record)
        fields: dict[str, object] = {}
        if same and (reconnecting or record.state != types.CAMERA_STATE_FINISHED):
            spec.first_index, spec.start_ns = record.spec.first_index, record.spec.start_ns
        else:
            _follow_on(spec, record.read_until, record.time_ns)
            fields = {"next": spec.first_index, "checkpoint": b""}
        fields["spec"] = spec.SerializeToString()
        self._ledger.redis.hset(camera_hash(record.key), mapping=fields)
        return record

    def _create(self, spec: CameraSpec, setup: CameraSetup) -> CameraRecord:
        if self._ledger.redis.hlen(CAMERAS) >= limits.MAX_CAMERAS:
            raise LimitError(f"the service already has its limit of {limits.MAX_CAMERAS} cameras")
        _follow_on(spec, *self._history.end_of(spec.camera_id))
        key = secrets.token_hex(8)
        fields = {
            "spec": spec.SerializeToString(),
            "state": types.CAMERA_STATE_STARTING,
            "setup": setup.SerializeToString(),
            "revision": 1,
            **dict.fromkeys(["reason", "checkpoint"], b""),
            **dict.fromkeys(["origin", "next", "read"], spec.first_index),
            **{"epoch": 1, "ended": 0, "done": 0, "time": 0},
        }
        change = self._ledger.redis.pipeline()
        change.hset(camera_hash(key), mapping=fields).hset(CAMERAS, spec.camera_id, key).execute()
        return self._ledger.camera(key) or unknown_camera(spec.camera_id)

    def _stop(self, record: CameraRecord) -> CameraRecord:
        """Fences off the camera's workers, and returns its books as they then stand."""
        change = self._ledger.redis.pipeline()
        change.hincrby(camera_hash(record.key), "epoch").delete(pusher_key(record.key)).execute()
        return self._ledger.camera(record.key) or unknown_camera(record.spec.camera_id)

    def _is_pushed(self, camera_id: str) -> bool:
        record = self._ledger.find(camera_id)
        return bool(record and record.session)


def _follow_on(spec: CameraSpec, next_index: int, last_ns: int) -> None:
    """A recording that ran flat out has times in the future. The next one starts after them."""
    spec.first_index = next_index
    if not spec.start_ns:
        spec.start_ns = max(
            time.time_ns(), 0 if spec.realtime else last_ns + round(SECOND / spec.frame_rate)
        )


def _pushed_spec(request: api.PushOpen) -> CameraSpec:
    limits.check_camera_id(request.camera_id)
    if len(request.recording_id) > limits.MAX_CAMERA_ID_LENGTH:
        raise BadInputError(f"a recording ID has at most {limits.MAX_CAMERA_ID_LENGTH} characters")
    limits.check_frame_rate(request.frame_rate or DEFAULT_RATE)
    if not (
        0 <= request.start_time.seconds < LATEST_START_SECONDS
        and 0 <= request.start_time.nanos < SECOND
    ):
        raise BadInputError("the start time lies between the years 1970 and 2200")
    if request.HasField("video") and request.video.codec not in CODECS:
        raise BadInputError(
            f"the codec is one of {', '.join(CODECS)}, not {request.video.codec[:40]!r}"
        )
    if len(request.video.extradata) > 2**16:
        raise LimitError("a codec's extradata has at most 65,536 bytes")
    return CameraSpec(
        camera_id=request.camera_id,
        realtime=request.live,
        start_ns=request.start_time.ToNanoseconds(),
        frame_rate=request.frame_rate or DEFAULT_RATE,
        frame_pixels=TYPICAL_PIXELS,
        recording_id=request.recording_id,
        video=request.video,
    )
