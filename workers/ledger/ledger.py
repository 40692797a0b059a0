"""Reads and changes the cameras in the durable Redis."""

import hashlib
import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, NoReturn

from google.protobuf.message import DecodeError

from irwatch.errors import NotFoundError
from irwatch.limits import MAX_CAMERA_ID_LENGTH
from irwatch.v1 import types_pb2 as types
from irwatch.v1.learning_pb2 import ClassifierFiles
from irwatch.v1.looks_pb2 import QuietedThings
from irwatch.v1.setup_pb2 import CameraSetup, Rule
from irwatch.v1.streams_pb2 import CameraSpec, Checkpoint, Lease
from workers.ledger.commit import Committed, Outcome, commit_command
from workers.ledger.keys import (
    CAMERAS,
    CLASSIFIER,
    FLOWING,
    QUIETED,
    SITE_RULES,
    STATUS,
    camera_hash,
    lease_key,
    pusher_key,
)
from workers.ledger.record import RECORD_FIELDS, CameraRecord, Field, new_fields
from workers.transport.connection import RawConnection, connect

# A Push call renews its hold on its camera well within this time.
SESSION_SECONDS = 4
# The states that say that frames are coming through.
WATCHING = (types.CAMERA_STATE_LIVE, types.CAMERA_STATE_BLIND)

# A write to a camera that has just been removed would leave a stray key.
_IF_IT_EXISTS = "#!lua\nif redis.call('EXISTS', KEYS[1]) == 0 then return end\n"
_REVISE = f"{_IF_IT_EXISTS} redis.call('HINCRBY', KEYS[1], '{Field.REVISION}', 1)"
_SET_SETUP = f"{_REVISE} redis.call('HSET', KEYS[1], '{Field.SETUP}', ARGV[1])"
_SET_PICTURE = f"{_IF_IT_EXISTS} redis.call('HSET', KEYS[1], '{Field.PICTURE}', ARGV[1])"
_FENCE = f"""#!lua
if redis.call('HGET', KEYS[1], '{Field.EPOCH}') ~= ARGV[1] then return nil end
redis.call('HSET', KEYS[1], '{Field.EPOCH}', ARGV[1] + 1, '{Field.SOURCE_EPOCH}', ARGV[2])
return redis.call('HMGET', KEYS[1], '{Field.SPEC}', '{Field.NEXT}', '{Field.CHECKPOINT}')
"""


class CurrentSetup(NamedTuple):
    revision: int
    setup: CameraSetup
    site_rules: list[Rule]


class Ledger:
    def __init__(self, url: str) -> None:
        self.redis = connect(url)
        self.connection = RawConnection(self.redis)
        # Called with a camera's key after this object has changed its spec or its setup.
        self.listeners: list[Callable[[str], None]] = []
        # Channels, unlike keys, are shared by all of a server's databases.
        self._database = self.redis.get_connection_kwargs().get("db", 0)

    def _changed(self, key: str) -> None:
        for listener in self.listeners:
            listener(key)

    def channel(self, name: str) -> str:
        return f"irwatch:{self._database}:{name}"

    def preview_channel(self, camera_id: str, detail: bool) -> str:
        name = hashlib.sha256(camera_id.encode()).hexdigest()[:32]
        return self.channel(f"preview:{name}:{detail:d}")

    def watched(self) -> list[str]:
        """The preview channels that have a subscriber."""
        return [each.decode() for each in self.redis.pubsub_channels(self.channel("preview:*"))]

    def wake_supervisor(self) -> None:
        self.redis.publish(self.channel("wake"), b"")

    def clear_last_run(self) -> None:
        """Of the keys that expire. With a clock that was set back, they would not."""
        pushers = (pusher_key(key.decode()) for key in self.redis.hvals(CAMERAS))
        self.redis.delete(STATUS, FLOWING, *pushers)

    def find(self, camera_id: str) -> CameraRecord | None:
        key = self.redis.hget(CAMERAS, camera_id)
        return self.camera(key.decode()) if key else None

    def camera(self, key: str) -> CameraRecord | None:
        return next(iter(self._records([key])), None)

    def cameras(self) -> list[CameraRecord]:
        records = self._records([key.decode() for key in self.redis.hvals(CAMERAS)])
        return sorted(records, key=lambda record: record.spec.camera_id)

    def count(self) -> int:
        return self.redis.hlen(CAMERAS)

    def _records(self, keys: list[str]) -> list[CameraRecord]:
        pipeline = self.redis.pipeline(transaction=False)
        for key in keys:
            pipeline.hmget(camera_hash(key), RECORD_FIELDS).get(pusher_key(key))
        replies, records = pipeline.execute(), []
        for key, values, session in zip(keys, replies[::2], replies[1::2], strict=True):
            fields = dict(zip(RECORD_FIELDS, values, strict=True))
            if fields[Field.SPEC] is not None:
                records.append(CameraRecord.parse(key, (session or b"").decode(), fields))
        return records

    def create(self, spec: CameraSpec, setup: CameraSetup, key: str = "") -> CameraRecord:
        key = key or secrets.token_hex(8)
        change = self.redis.pipeline().hset(camera_hash(key), mapping=new_fields(spec, setup))
        change.hset(CAMERAS, spec.camera_id, key).execute()
        self._changed(key)
        return self.camera(key) or unknown_camera(spec.camera_id)

    def delete(self, record: CameraRecord) -> None:
        change = self.redis.pipeline().hdel(CAMERAS, record.spec.camera_id)
        change.delete(camera_hash(record.key)).execute()
        self._changed(record.key)

    def set_spec(self, record: CameraRecord, spec: CameraSpec) -> None:
        """For what no worker reads."""
        self.redis.hset(camera_hash(record.key), Field.SPEC, spec.SerializeToString())
        self._changed(record.key)

    def restart(self, record: CameraRecord, spec: CameraSpec, keep: Sequence[str] | None) -> None:
        """Ends its lease, and gives it this spec, which may have a new ID.

        With `keep` it goes on from the spec's first frame, with only those steps' state.
        """
        name = camera_hash(record.key)
        fields: dict[Field, Any] = {Field.SPEC: spec.SerializeToString(), Field.SOURCE_EPOCH: 0}
        if keep is not None:
            old = _checkpoint_in(self.redis.hget(name, Field.CHECKPOINT)) or Checkpoint()
            kept = Checkpoint(snapshots={n: old.snapshots[n] for n in keep if n in old.snapshots})
            fields |= {Field.NEXT: spec.first_index, Field.CHECKPOINT: kept.SerializeToString()}
            fields[Field.READ] = spec.first_index
        change = self.redis.pipeline().hincrby(name, Field.EPOCH).hset(name, mapping=fields)
        change.hdel(CAMERAS, record.spec.camera_id).hset(CAMERAS, spec.camera_id, record.key)
        change.execute()
        self._changed(record.key)

    def set_picture(self, key: str, picture: types.Preview) -> None:
        self.redis.eval(_SET_PICTURE, 1, camera_hash(key), picture.SerializeToString())

    def picture(self, key: str) -> types.Preview | None:
        stored = self.redis.hget(camera_hash(key), Field.PICTURE)
        try:
            return types.Preview.FromString(stored) if stored else None
        except DecodeError:
            return None

    def setup(self, key: str) -> CurrentSetup:
        read = self.redis.pipeline().hmget(camera_hash(key), Field.REVISION, Field.SETUP)
        (revision, setup), site = read.get(SITE_RULES).execute()
        return CurrentSetup(
            int(revision or 0),
            CameraSetup.FromString(setup or b""),
            list(CameraSetup.FromString(site or b"").rules),
        )

    def setups(self, records: Sequence[CameraRecord], most_bytes: int) -> dict[str, CameraSetup]:
        """By key: the smallest ones, as many as fit."""
        measure, read = self.redis.pipeline(False), self.redis.pipeline(False)
        for record in records:
            measure.hstrlen(camera_hash(record.key), Field.SETUP)
        keys = []
        for size, key in sorted(zip(measure.execute(), (r.key for r in records), strict=True)):
            if (most_bytes := most_bytes - size) >= 0:
                keys.append(key)
                read.hget(camera_hash(key), Field.SETUP)
        stored = zip(keys, read.execute(), strict=True)
        return {key: CameraSetup.FromString(each or b"") for key, each in stored}

    def set_setup(self, key: str, setup: CameraSetup) -> None:
        """No result that was made with an earlier setup is committed after this."""
        self.redis.eval(_SET_SETUP, 1, camera_hash(key), setup.SerializeToString())
        self._changed(key)

    def set_site_rules(self, rules: Iterable[Rule]) -> None:
        """For cameras without rules of their own, from their next lease or revision on."""
        self.redis.set(SITE_RULES, CameraSetup(rules=rules).SerializeToString())

    def revise_all(self) -> None:
        """Has the workers read every setup anew."""
        change = self.redis.pipeline(transaction=False)
        for key in self.redis.hvals(CAMERAS):
            change.eval(_REVISE, 1, camera_hash(key.decode()))
        change.execute()

    def quieted(self, camera_id: str) -> QuietedThings:
        try:
            return QuietedThings.FromString(self.redis.hget(QUIETED, camera_id) or b"")
        except DecodeError:  # The head writes it anew at its next start.
            return QuietedThings()

    def set_quieted(self, camera_id: str, things: QuietedThings) -> None:
        """It holds for every result that is committed after this."""
        if things.things:
            self.redis.hset(QUIETED, camera_id, things.SerializeToString())
        else:
            self.redis.hdel(QUIETED, camera_id)
        if key := self.redis.hget(CAMERAS, camera_id):
            self.redis.eval(_REVISE, 1, camera_hash(key.decode()))

    def classifier(self) -> str:
        """The digest of the learnt one that is in use, if any."""
        return (self.redis.hget(CLASSIFIER, "digest") or b"").decode(errors="replace")

    def classifier_files(self, digest: str) -> ClassifierFiles | None:
        stored = self.redis.hget(CLASSIFIER, "files") or b""
        return ClassifierFiles.FromString(stored) if _digest(stored) == digest else None

    def set_classifier(self, files: bytes) -> None:
        """Takes a serialised ClassifierFiles, or nothing for the model's own classifier."""
        self.redis.hset(CLASSIFIER, mapping={"digest": files and _digest(files), "files": files})
        self.wake_supervisor()

    def stop(self, record: CameraRecord, session: str = "") -> CameraRecord:
        """Ends the camera's lease and its Push call's hold, or gives that to `session`.

        Returns the camera as it then stands.
        """
        name, change = camera_hash(record.key), self.redis.pipeline()
        change.hincrby(name, Field.EPOCH).hset(name, Field.SOURCE_EPOCH, 0)
        if session:
            change.set(pusher_key(record.key), session, ex=SESSION_SECONDS).execute()
        else:
            change.delete(pusher_key(record.key)).execute()
        return self.camera(record.key) or unknown_camera(record.spec.camera_id)

    def fence(self, record: CameraRecord, source_epoch: int | None = None) -> Lease | None:
        """Ends the camera's lease, and returns the makings of the next, or None if the record is
        out of date.

        By default that lease opens the source anew. Otherwise see `Field.SOURCE_EPOCH`.
        """
        epoch = record.epoch + 1
        source_epoch = epoch if source_epoch is None else source_epoch
        reply = self.redis.eval(_FENCE, 1, camera_hash(record.key), record.epoch, source_epoch)
        if reply is None:
            return None
        spec, next_index, stored = reply
        checkpoint = _checkpoint_in(stored)
        return Lease(
            key=record.key,
            epoch=epoch,
            source_epoch=source_epoch,
            spec=CameraSpec.FromString(spec),
            next_index=int(next_index),
            checkpoint=checkpoint,
            lost_checkpoint=checkpoint is None,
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
        return list(map(Committed, self.connection.run(list(map(commit_command, outcomes)))))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _checkpoint_in(stored: bytes | None) -> Checkpoint | None:
    try:
        return Checkpoint.FromString(stored or b"")
    except DecodeError:
        return None


def unknown_camera(camera_id: str) -> NoReturn:
    raise NotFoundError(f"no camera {camera_id[:MAX_CAMERA_ID_LENGTH]!r}")
