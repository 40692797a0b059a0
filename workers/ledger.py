"""The durable Redis: cameras, their leases and books, and the stream of results."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NoReturn

from irwatch.errors import IrwatchError, NotFoundError
from irwatch.limits import MAX_CAMERA_ID_LENGTH
from irwatch.sources.address import shown
from irwatch.v1 import types_pb2 as types
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.streams_pb2 import CameraSpec, Checkpoint, Lease
from workers.commit import Committed, Outcome, committing
from workers.connection import Line, connect
from workers.keys import CAMERAS, FORMAT, camera_hash, lease_key, pusher_key

FORMAT_VERSION = b"1"
# A Push call renews its hold on its camera well within this time.
SESSION_SECONDS = 4
REMOVED = "it was removed"  # The reason in a camera's last event.
# The states that say that frames are coming through.
WATCHING = (types.CAMERA_STATE_LIVE, types.CAMERA_STATE_BLIND)

_SET_SETUP = """#!lua
if redis.call('EXISTS', KEYS[1]) == 0 then return end
redis.call('HSET', KEYS[1], 'setup', ARGV[1])
redis.call('HINCRBY', KEYS[1], 'revision', 1)
"""
_FENCE = """#!lua
if redis.call('HGET', KEYS[1], 'epoch') ~= ARGV[1] then return nil end
redis.call('HINCRBY', KEYS[1], 'epoch', 1)
return redis.call('HGETALL', KEYS[1])
"""


@dataclass(frozen=True)
class CameraRecord:
    key: str
    spec: CameraSpec
    epoch: int
    state: types.CameraState.ValueType
    reason: str
    origin: int  # Its first frame's index.
    next_index: int  # Every frame before this is done or dropped.
    read_until: int
    done: int
    ended: bool  # The present lease has read its source to the end, or to a failure.
    time_ns: int  # Of the last committed frame.
    session: str  # The Push call that holds it.
    setup: CameraSetup

    def as_lease(self) -> Lease:
        """Enough of the present lease to commit a state under it."""
        return Lease(key=self.key, epoch=self.epoch, spec=self.spec)

    def as_camera(self) -> types.Camera:
        return types.Camera(
            camera_id=self.spec.camera_id,
            source=shown(self.spec.source),
            realtime=self.spec.realtime,
            loop=self.spec.loop,
            state=self.state,
            reason=self.reason,
            frames_in=self.read_until - self.origin,
            frames_done=self.done,
            frames_dropped=self.next_index - self.origin - self.done,
            setup=self.setup,
        )


class Ledger:
    def __init__(self, url: str) -> None:
        self.redis = connect(url)
        self.line = Line(self.redis)
        # Channels, unlike keys, are shared by all of a server's databases.
        self._database = self.redis.get_connection_kwargs().get("db", 0)

    def channel(self, name: str) -> str:
        return f"irwatch:{self._database}:{name}"

    def preview_channel(self, camera_id: str, detail: bool) -> str:
        name = hashlib.sha256(camera_id.encode()).hexdigest()[:32]
        return self.channel(f"preview:{name}:{detail:d}")

    def watched(self) -> list[str]:
        """The preview channels that have a subscriber."""
        return [each.decode() for each in self.redis.pubsub_channels(self.channel("preview:*"))]

    def check_format(self) -> None:
        self.redis.set(FORMAT, FORMAT_VERSION, nx=True)
        if self.redis.get(FORMAT) != FORMAT_VERSION:
            raise IrwatchError("the durable Redis was written by a newer irwatch")

    def wake_supervisor(self) -> None:
        self.redis.publish(self.channel("wake"), b"")

    def find(self, camera_id: str) -> CameraRecord | None:
        key = self.redis.hget(CAMERAS, camera_id)
        return self.camera(key.decode()) if key else None

    def camera(self, key: str) -> CameraRecord | None:
        return next(iter(self._records([key])), None)

    def cameras(self) -> list[CameraRecord]:
        records = self._records([key.decode() for key in self.redis.hvals(CAMERAS)])
        return sorted(records, key=lambda record: record.spec.camera_id)

    def _records(self, keys: list[str]) -> list[CameraRecord]:
        pipeline = self.redis.pipeline(transaction=False)
        numbers = ("epoch", "state", "origin", "next", "read", "done", "ended", "time")
        for key in keys:
            pipeline.hmget(camera_hash(key), "spec", "reason", "setup", *numbers).get(
                pusher_key(key)
            )
        replies = pipeline.execute()
        records = []
        for key, (spec, reason, setup, *values), session in zip(
            keys, replies[::2], replies[1::2], strict=True
        ):
            if spec is not None:
                epoch, state, origin, next_index, read_until, done, ended, time_ns = map(
                    int, values
                )
                records.append(
                    CameraRecord(
                        key, CameraSpec.FromString(spec), epoch, types.CameraState.ValueType(state),
                        reason.decode(), origin, next_index, read_until, done, ended == epoch,
                        time_ns, (session or b"").decode(), CameraSetup.FromString(setup or b""),
                    )
                )  # fmt: skip
        return records

    def setup(self, key: str) -> tuple[int, CameraSetup]:
        """With its revision."""
        revision, setup = self.redis.hmget(camera_hash(key), "revision", "setup")
        return int(revision or 0), CameraSetup.FromString(setup or b"")

    def setups(self, camera_ids: list[str]) -> dict[str, CameraSetup]:
        keys = self.redis.hmget(CAMERAS, camera_ids) if camera_ids else []
        stored = self.line.run(
            [(b"HGET", camera_hash((k or b"").decode()), b"setup") for k in keys]
        )
        return {n: CameraSetup.FromString(s) for n, s in zip(camera_ids, stored, strict=True) if s}

    def set_setup(self, key: str, setup: CameraSetup) -> None:
        """No result that was made with an earlier setup is committed after this."""
        self.redis.eval(_SET_SETUP, 1, camera_hash(key), setup.SerializeToString())

    def fence(self, record: CameraRecord) -> Lease | None:
        """Ends the camera's lease, and returns the makings of the next.

        Returns None if the record is out of date.
        """
        reply = self.redis.eval(_FENCE, 1, camera_hash(record.key), record.epoch)
        if reply is None:
            return None
        fields = dict(zip(reply[::2], reply[1::2], strict=True))
        return Lease(
            key=record.key,
            epoch=int(fields[b"epoch"]),
            spec=CameraSpec.FromString(fields[b"spec"]),
            next_index=int(fields[b"next"]),
            checkpoint=Checkpoint.FromString(fields[b"checkpoint"]),
            session=record.session,
        )

    def announce(self, lease: Lease) -> None:
        """Tells the Push call that holds the camera where to send its frames."""
        self.redis.set(lease_key(lease.session), lease.SerializeToString(), ex=SESSION_SECONDS)

    def announced_lease(self, session: str) -> Lease | None:
        stored = self.redis.get(lease_key(session))
        return Lease.FromString(stored) if stored else None

    def commit(self, outcomes: Iterable[Outcome]) -> list[Committed]:
        """Applies each outcome atomically.

        A frame that is already committed is skipped, so this may be repeated after a lost reply.
        """
        return list(map(Committed, self.line.run(list(map(committing, outcomes)))))


def unknown_camera(camera_id: str) -> NoReturn:
    raise NotFoundError(f"no camera {camera_id[:MAX_CAMERA_ID_LENGTH]!r}")
