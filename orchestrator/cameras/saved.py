"""A second copy of the cameras and their setups, which is on disk before a change is answered.

Redis syncs only once a second, and damage to its file can take any camera with it.
"""

import contextlib
import logging
from collections.abc import Callable
from pathlib import Path

from google.protobuf.message import DecodeError

from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.streams_pb2 import CameraSpec
from orchestrator.storage.damage import OnDamage
from orchestrator.storage.database import Database, Layout
from workers.ledger.keys import CAMERAS, camera_hash
from workers.ledger.ledger import Ledger
from workers.ledger.record import Field, new_fields

log = logging.getLogger(__name__)

FORMAT_1 = """
CREATE TABLE cameras (
  key TEXT NOT NULL UNIQUE, revision INTEGER NOT NULL,
  spec BLOB, setup BLOB -- Both NULL for a camera that was removed.
);
"""
LAYOUT = Layout([FORMAT_1], ["cameras"], {"cameras": {"spec": CameraSpec, "setup": CameraSetup}})


class SavedCameras(contextlib.AbstractContextManager["SavedCameras"]):
    def __init__(self, path: Path, ledger: Ledger, on_damage: OnDamage) -> None:
        self._db, self._ledger = Database(path, LAYOUT, on_damage), ledger
        self._on_damage = on_damage
        ledger.listeners.append(self._save)

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def restore(self, next_index: Callable[[str], int]) -> None:
        """Gives Redis what it has lost. A camera that it lacks goes on from its `next_index`."""
        client = self._ledger.redis
        rows = self._db.execute("SELECT * FROM cameras ORDER BY rowid")
        listed = {key.decode(): name for name, key in client.hgetall(CAMERAS).items()}
        for key, revision, spec, setup in rows:
            if spec is not None:
                self._restore(key, revision, spec, setup, next_index)
            elif key in listed:
                self._forget(key, listed[key])
            else:
                self._db.execute("DELETE FROM cameras WHERE key = ?", [key])
        saved = {key for key, *_ in rows}
        for key, name in listed.items():
            if key not in saved and self._read(key):
                self._save(key)
            elif key not in saved:
                self._forget(key, name)
                self._on_damage(f"the camera {name.decode(errors='replace')!r}", "it is lost")

    def _restore(
        self, key: str, revision: int, spec: bytes, setup: bytes, next_index: Callable[[str], int]
    ) -> None:
        client, found = self._ledger.redis, self._read(key)
        camera = CameraSpec.FromString(spec)
        change = client.pipeline().hset(CAMERAS, camera.camera_id, key)
        if found and found[1] != camera:  # It has lost an edit.
            change.hset(camera_hash(key), Field.SPEC, spec).hincrby(camera_hash(key), Field.EPOCH)
            if found[1].camera_id != camera.camera_id:
                self._forget_name(key, found[1].camera_id.encode())
        if found is None:
            log.warning("restoring the camera %r, which Redis had lost", camera.camera_id)
            camera.first_index = max(camera.first_index, next_index(camera.camera_id))
            change.hset(camera_hash(key), mapping=new_fields(camera, CameraSetup()))
        # With equal revisions, this mends damage that leaves a setup readable.
        if found is None or found[0] <= revision:
            change.hset(camera_hash(key), mapping={Field.SETUP: setup, Field.REVISION: revision})
        change.execute()

    def _forget(self, key: str, name: bytes) -> None:
        self._forget_name(key, name)
        self._ledger.redis.delete(camera_hash(key))

    def _forget_name(self, key: str, name: bytes) -> None:
        if self._ledger.redis.hget(CAMERAS, name) == key.encode():
            self._ledger.redis.hdel(CAMERAS, name)

    def _read(self, key: str) -> tuple[int, CameraSpec, CameraSetup] | None:
        """None if Redis has no such camera, or a damaged one."""
        try:
            record, (revision, setup, _) = self._ledger.camera(key), self._ledger.setup(key)
        except (DecodeError, TypeError, ValueError):
            return None
        return (revision, record.spec, setup) if record else None

    def _save(self, key: str) -> None:
        with self._db.lock:  # So that an older reading cannot be the later writing.
            row: tuple[object, ...] = (key, 0, None, None)
            if found := self._read(key):
                revision, spec, setup = found
                row = (key, revision, spec.SerializeToString(), setup.SerializeToString())
                if setup.pose.HasField("time") and self._is_only_turned(key, spec, setup):
                    return
            self._db.execute("REPLACE INTO cameras VALUES (?, ?, ?, ?)", row)

    def _is_only_turned(self, key: str, spec: CameraSpec, setup: CameraSetup) -> bool:
        """A moving mount sets its pose more often than a disk can sync. Redis keeps that."""
        for row in self._db.execute("SELECT spec, setup FROM cameras WHERE key = ?", [key]):
            before = CameraSetup.FromString(row[1] or b"")
            if before.pose.HasField("time"):
                before.pose.CopyFrom(setup.pose)
            return (CameraSpec.FromString(row[0] or b""), before) == (spec, setup)
        return False
