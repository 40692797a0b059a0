"""A camera's hash in the durable Redis."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from irwatch.sources.address import HIDDEN, shown, without_login
from irwatch.v1 import types_pb2 as types
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.streams_pb2 import CameraSpec, Lease


class Field(StrEnum):
    SPEC = "spec"
    SETUP = "setup"
    REVISION = "revision"  # Of the setup.
    EPOCH = "epoch"  # Of the present lease.
    SOURCE_EPOCH = "source"  # The epoch in which its source was opened, or 0 if it is not open.
    ENDED = "ended"  # The epoch that read its source to the end, or to a failure.
    STATE = "state"
    REASON = "reason"
    ORIGIN = "origin"  # Its first frame's index.
    NEXT = "next"  # Every frame before this index is done or dropped.
    READ = "read"  # Every frame before this index has come in.
    DONE = "done"  # How many have a result.
    TIME = "time"  # Of the last committed frame.
    CHECKPOINT = "checkpoint"
    PICTURE = "picture"  # A Preview, to draw zones on while it is not live.


# The reasons that the service itself gives for a camera's state.
REMOVED = "it was removed"  # In its last event.
NO_WORKERS, QUEUED = "waiting for workers", "waiting for other recordings to finish"
CRASHING, NO_FRAMES = "its workers keep crashing", "no frames are coming through"

# These can be large, and few readers need them.
_LARGE = (Field.CHECKPOINT, Field.SETUP, Field.PICTURE)
RECORD_FIELDS = tuple(each for each in Field if each not in _LARGE)


def new_fields(spec: CameraSpec, setup: CameraSetup) -> dict[Field, int | bytes]:
    return {
        **dict.fromkeys(Field, 0),
        **dict.fromkeys([Field.REASON, Field.CHECKPOINT, Field.PICTURE], b""),
        **dict.fromkeys([Field.ORIGIN, Field.NEXT, Field.READ], spec.first_index),
        **dict.fromkeys([Field.EPOCH, Field.REVISION], 1),
        Field.SPEC: spec.SerializeToString(),
        Field.SETUP: setup.SerializeToString(),
        Field.STATE: types.CAMERA_STATE_STARTING,
    }


def hidden_options(spec: CameraSpec) -> types.SourceOptions:
    """They tell only whether it has a login, in its address or beside that."""
    options, (_, username, password) = copy.copy(spec.options), without_login(spec.source)
    options.username = HIDDEN * bool(options.username or username)
    options.password = HIDDEN * bool(options.password or password)
    return options


@dataclass(frozen=True)
class CameraRecord:
    """`Field` explains these."""

    key: str
    session: str  # The Push call that holds it.
    spec: CameraSpec
    revision: int
    epoch: int
    source_epoch: int
    ended: bool  # In the present epoch.
    state: types.CameraState.ValueType
    reason: str
    origin: int
    next_index: int
    read_until: int
    done: int
    time_ns: int

    @classmethod
    def parse(cls, key: str, session: str, values: Mapping[Field, bytes]) -> "CameraRecord":
        return cls(
            key,
            session,
            spec=CameraSpec.FromString(values[Field.SPEC]),
            revision=int(values[Field.REVISION]),
            epoch=int(values[Field.EPOCH]),
            source_epoch=int(values[Field.SOURCE_EPOCH]),
            ended=values[Field.ENDED] == values[Field.EPOCH],
            state=types.CameraState.ValueType(int(values[Field.STATE])),
            reason=values[Field.REASON].decode(errors="replace"),
            origin=int(values[Field.ORIGIN]),
            next_index=int(values[Field.NEXT]),
            read_until=int(values[Field.READ]),
            done=int(values[Field.DONE]),
            time_ns=int(values[Field.TIME]),
        )

    def as_lease(self) -> Lease:
        """Enough of the present lease to commit a state under it."""
        return Lease(key=self.key, epoch=self.epoch, spec=self.spec)

    def as_camera(self, setup: CameraSetup | None) -> types.Camera:
        options = hidden_options(self.spec)
        return types.Camera(
            camera_id=self.spec.camera_id,
            source=shown(self.spec.source),
            realtime=self.spec.realtime,
            loop=self.spec.loop,
            state=self.state,
            reason=self.reason,
            frames_in=self.read_until - self.origin,
            frames_done=self.done,
            frames_dropped=max(0, self.next_index - self.origin - self.done),
            setup=setup,
            options=options if options.ByteSize() else None,
            calibration=self.spec.calibration or None,
            in_site_file=self.spec.declared or None,
            omitted_setup=f"{self.key[:8]}-{self.revision}" if setup is None else None,
        )
