"""What the history keeps beside the detections: thumbnails, looks, setups and snapshots."""

import sqlite3
from collections.abc import Iterable

from irwatch.types import SECOND
from irwatch.v1.looks_pb2 import Look, TrackLooks
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.types_pb2 import FrameResult, Preview
from orchestrator.storage.result_stream import Entry

BY_CAMERA = ("setups", "snapshots")
# A setup may hold for younger tracks, unless a later one is as old or its camera has no tracks.
_PRUNE_SETUPS = """
DELETE FROM setups AS old WHERE stored_ms < ?1 AND (
  (SELECT stored_ms FROM setups WHERE camera_id = old.camera_id AND frame_index > old.frame_index
   ORDER BY frame_index LIMIT 1) < ?1
  OR NOT EXISTS (SELECT 1 FROM tracks WHERE camera_id = old.camera_id)
)
"""


def store_attachments(db: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    for entry in entries:
        attached, result, stored_ms = entry.attachments, entry.message, entry.cursor.stored_ms
        if attached is None or not isinstance(result, FrameResult):
            continue
        for thumbnail in attached.thumbnails.items():
            db.execute("REPLACE INTO thumbnails VALUES (?, ?)", thumbnail)
        for track_id, look in attached.looks.items():
            row: list[object] = [track_id, look.time_ns, look.SerializeToString()]
            db.execute("REPLACE INTO looks VALUES (?, ?, ?)", row)
        if attached.HasField("setup"):
            row = [result.frame_index, stored_ms, attached.setup.SerializeToString()]
            db.execute("REPLACE INTO setups VALUES (?, ?, ?, ?)", [result.camera_id, *row])
        if attached.snapshot:
            picture = Preview(result=result, corrected=attached.snapshot).SerializeToString()
            row = [result.capture_time.ToNanoseconds(), stored_ms, picture]
            db.execute("INSERT INTO snapshots VALUES (?, ?, ?, ?)", [result.camera_id, *row])


def prune_attachments(db: sqlite3.Connection) -> None:
    """Those that are older than every detection. Triggers remove the others with their tracks."""
    first = db.execute("SELECT stored_ms FROM detections ORDER BY id LIMIT 1").fetchone()
    oldest = first or [2**62]
    db.execute("DELETE FROM snapshots WHERE stored_ms < ?", oldest)
    db.execute(_PRUNE_SETUPS, oldest)


def thumbnail_of(db: sqlite3.Connection, track_id: str) -> bytes | None:
    found = db.execute("SELECT jpeg FROM thumbnails WHERE track_id = ?", [track_id]).fetchone()
    return found and found[0]


def looks_at(db: sqlite3.Connection, track_id: str) -> TrackLooks:
    rows = db.execute("SELECT message FROM looks WHERE track_id = ? ORDER BY time_ns", [track_id])
    return TrackLooks(track_id=track_id, looks=[Look.FromString(each) for [each] in rows])


def setup_at(db: sqlite3.Connection, camera_id: str, frame_index: int) -> CameraSetup | None:
    found = db.execute(
        "SELECT message FROM setups WHERE camera_id = ? AND frame_index <= ?"
        " ORDER BY frame_index DESC LIMIT 1",
        [camera_id, frame_index],
    ).fetchone()
    return found and CameraSetup.FromString(found[0])


def snapshot_at(
    db: sqlite3.Connection, camera_id: str, time_ns: int, track_id: str
) -> Preview | None:
    """The first from this time on that shows the track, with its detection alone."""
    for [message] in db.execute(
        "SELECT message FROM snapshots WHERE camera_id = ? AND time_ns BETWEEN ? AND ?"
        " ORDER BY time_ns",
        [camera_id, time_ns, time_ns + 5 * SECOND],
    ):
        picture = Preview.FromString(message)
        if own := [each for each in picture.result.detections if each.track_id == track_id]:
            picture.result.ClearField("detections")
            picture.result.detections.extend(own)
            return picture
    return None
