"""Where the cameras stand and have stood, the site's areas, and its map."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping

from google.protobuf.json_format import MessageToDict

from irwatch.errors import BadInputError, DuplicateError, LimitError
from irwatch.fusion.ground import Ground
from irwatch.geometry.earth import has_place
from irwatch.site.setup import Areas
from irwatch.util.config import Section, validate
from irwatch.util.files import require
from irwatch.v1 import world_pb2 as api
from irwatch.v1.setup_pb2 import Area, Place, Pose, Rule
from orchestrator.settings.service import Settings
from orchestrator.settings.world import MapSettings
from orchestrator.storage.database import Database
from workers.ledger.ledger import Ledger

MAX_PICTURE_BYTES = 2**24
SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG")
MAX_POSES = 10_000  # For each camera.
# A moving mount's pose goes into its history this often.
MOVING_SECONDS = 10


class _Given(Section):
    areas: Areas


def read_picture(settings: MapSettings) -> bytes:
    if settings.picture is None:
        return b""
    if require(settings.picture).stat().st_size > MAX_PICTURE_BYTES:
        raise LimitError(f"{settings.picture} is over the limit of {MAX_PICTURE_BYTES:,} bytes")
    if not (picture := settings.picture.read_bytes()).startswith(SIGNATURES):
        raise BadInputError(f"{settings.picture} is not a JPEG or a PNG")
    return picture


def ground_of(settings: MapSettings, areas: list[Area], poses: Mapping[str, Pose]) -> Ground:
    lowest = min((each.altitude for each in poses.values() if has_place(each)), default=0)
    return Ground(areas, lowest if settings.ground_altitude is None else settings.ground_altitude)


class Site:
    """Safe to share between threads."""

    def __init__(self, db: Database, ledger: Ledger, on_ground: Callable[[Ground], None]) -> None:
        self._db, self._ledger, self._on_ground = db, ledger, on_ground
        self._settings, self._picture = MapSettings(), b""
        self._cameras: dict[str, tuple[str, Pose | None, set[str]]] = {}  # With its rules' areas.
        self._site_areas: set[str] = set()
        self.poses: dict[str, Pose] = {}  # By camera ID. It is replaced, never changed.
        self.areas, self._declared = self._stored_areas()

    def configure(self, settings: Settings, picture: bytes) -> None:
        """The file's areas replace those that were drawn only when the file has changed them."""
        with self._db.lock:
            self._settings, self._picture = settings.map, picture
            self._site_areas = _named(settings.alerts.rule_messages)
            declared = [each.as_message() for each in settings.areas or ()]
            if settings.areas is not None and declared != self._declared:
                self._declared = declared
                self._store_areas(declared)
            for record in self._ledger.cameras():
                self.note_change(record.key)
            self._on_ground(ground_of(self._settings, self.areas, self.poses))

    def note_change(self, key: str) -> None:
        """Of a camera, by its key in Redis."""
        with self._db.lock:
            record, setup, before = (
                self._ledger.camera(key),
                self._ledger.setup(key).setup,
                self.poses,
            )
            old_id, old, _ = self._cameras.pop(key, ("", None, None))
            pose = setup.pose if setup.HasField("pose") else None
            poses = {name: each for name, each in before.items() if name != old_id}
            if record:
                camera_id = record.spec.camera_id
                self._cameras[key] = camera_id, pose, _named(setup.rules)
                poses |= {camera_id: pose} if pose else {}
                if pose != old:
                    self._db.run(lambda db: _record(db, camera_id, pose))
            self.poses = poses
            if (old and old.altitude) != (pose and pose.altitude):
                self._on_ground(ground_of(self._settings, self.areas, poses))

    def rename(self, old: str, new: str) -> None:
        self._db.execute("UPDATE poses SET camera_id = ?2 WHERE camera_id = ?1", [old, new])

    def problems(self) -> dict[str, str]:
        wanted = self._site_areas.union(*(each[2] for each in list(self._cameras.values())))
        missing = sorted(wanted - {each.name for each in self.areas})
        text = (
            f"a rule names the area {missing[0]!r}, which is not there, so it holds anywhere"
            if missing
            else ""
        )
        return {"an area": text} if missing else {}

    def get_map(self, request: api.GetMapRequest) -> api.GetMapResponse:
        settings = self._settings
        answer = api.GetMapResponse(areas=self.areas, range=settings.range)
        if self._picture and settings.north_west and settings.south_east:
            answer.picture = self._picture * request.with_picture
            answer.north_west.CopyFrom(Place(**settings.north_west.model_dump()))
            answer.south_east.CopyFrom(Place(**settings.south_east.model_dump()))
        return answer

    def set_areas(self, request: api.SetAreasRequest) -> api.SetAreasResponse:
        given = [MessageToDict(each, preserving_proto_field_name=True) for each in request.areas]
        areas = [each.as_message() for each in validate(_Given, {"areas": given}, "").areas]
        with self._db.lock:
            if request.HasField("before") and list(request.before.areas) != self.areas:
                raise DuplicateError("someone else has changed the areas meanwhile")
            self._store_areas(areas)
            self._on_ground(ground_of(self._settings, areas, self.poses))
        return api.SetAreasResponse()

    def _stored_areas(self) -> tuple[list[Area], list[Area]]:
        [row] = self._db.execute("SELECT message, declared FROM areas") or [(b"", b"")]
        areas, declared = (list(api.GetMapResponse.FromString(each).areas) for each in row)
        return areas, declared

    def _store_areas(self, areas: list[Area]) -> None:
        row = [
            api.GetMapResponse(areas=each).SerializeToString() for each in (areas, self._declared)
        ]
        self._db.execute("REPLACE INTO areas VALUES (0, ?, ?)", row)
        self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")  # This file's commits are not synced.
        self.areas = areas


def _named(rules: Iterable[Rule]) -> set[str]:
    return {each.area for each in rules if each.area}


def _record(db: sqlite3.Connection, camera_id: str, pose: Pose | None) -> None:
    change = api.PoseChange(pose=pose)
    query = "SELECT id, message FROM poses WHERE camera_id = ? ORDER BY id DESC LIMIT 1 OFFSET ?"
    for _, message in db.execute(query, [camera_id, 0]).fetchall():
        last = api.PoseChange.FromString(message)
        is_moving = pose and pose.HasField("time") and last.pose.HasField("time")
        if last.pose == change.pose or (
            is_moving and abs(time.time() - last.time.seconds) < MOVING_SECONDS
        ):
            return
    change.time.FromNanoseconds(time.time_ns())
    db.execute("INSERT INTO poses VALUES (NULL, ?, ?)", [camera_id, change.SerializeToString()])
    for number, _ in db.execute(query, [camera_id, MAX_POSES]).fetchall():
        db.execute("DELETE FROM poses WHERE id = ?", [number])
