"""The verdicts on tracks, with the looks to learn from. Retention leaves them alone."""

import contextlib
import sqlite3
from pathlib import Path

from irwatch.classes import CLUTTER
from irwatch.classify.looks import with_newest_crop_only
from irwatch.errors import LimitError
from irwatch.limits import MAX_QUIETED
from irwatch.v1.learning_pb2 import ClassifierFiles, LearningRun
from irwatch.v1.looks_pb2 import QuietedThings, TrackLooks
from irwatch.v1.review_pb2 import QueryVerdictsRequest, QueryVerdictsResponse, Verdict
from orchestrator.storage.damage import OnDamage
from orchestrator.storage.database import Database, Layout
from orchestrator.storage.filters import ON_CAMERAS, camera_list, full_id
from orchestrator.storage.paging import INT64, make_token, page_size, parse_token
from workers.ledger.keys import QUIETED
from workers.ledger.ledger import Ledger

FORMAT_1 = """
CREATE TABLE verdicts (
  id INTEGER PRIMARY KEY AUTOINCREMENT, track_id TEXT NOT NULL UNIQUE, camera_id TEXT NOT NULL,
  verdict TEXT NOT NULL, message BLOB NOT NULL,
  quieting BLOB, -- Its QuietedThings, while it quiets one.
  looks BLOB NOT NULL
);
CREATE INDEX verdicts_by_camera ON verdicts (camera_id, verdict);
CREATE TABLE runs (
  version INTEGER PRIMARY KEY, is_in_use INTEGER NOT NULL, message BLOB NOT NULL, files BLOB
);
"""
LAYOUT = Layout(
    [FORMAT_1],
    ["verdicts", "runs"],
    {
        "verdicts": {"message": Verdict, "quieting": QuietedThings, "looks": TrackLooks},
        "runs": {"message": LearningRun, "files": ClassifierFiles},
    },
)
MAX_PAGE_VERDICTS = 200


class Verdicts(contextlib.AbstractContextManager["Verdicts"]):
    """Safe to share between threads. It keeps the workers told of what is quieted."""

    def __init__(self, path: Path, ledger: Ledger, on_damage: OnDamage) -> None:
        self.db, self._ledger = Database(path, LAYOUT, on_damage), ledger

    def __exit__(self, *_: object) -> None:
        self.db.close()

    def find(self, track_id: str) -> tuple[Verdict, TrackLooks]:
        def read(db: sqlite3.Connection) -> tuple[Verdict, TrackLooks]:
            query = "SELECT message, looks FROM verdicts WHERE track_id = ?"
            whole = full_id(db, "verdicts", "track_id", track_id)
            message, looks = db.execute(query, [whole]).fetchone()
            return Verdict.FromString(message), TrackLooks.FromString(looks)

        return self.db.read(read)

    def put(self, verdict: Verdict, looks: TrackLooks) -> None:
        """An empty verdict removes the track's."""
        track, verdict.looks = verdict.track, len(looks.looks)
        verdict.is_quieted = verdict.verdict == CLUTTER and verdict.looks > 0
        small = TrackLooks(track_id=track.track_id, looks=map(with_newest_crop_only, looks.looks))
        quieting = QuietedThings(things=[small]).SerializeToString() if verdict.is_quieted else None

        def write(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM verdicts WHERE track_id = ?", [track.track_id])
            query = "SELECT count(quieting) FROM verdicts WHERE camera_id = ?"
            if quieting and db.execute(query, [track.camera_id]).fetchone()[0] >= MAX_QUIETED:
                raise LimitError(
                    f"{MAX_QUIETED} things are quieted on {track.camera_id!r} already: undo some"
                )
            if verdict.verdict:
                row: list[object] = [
                    track.track_id,
                    track.camera_id,
                    verdict.verdict,
                    verdict.SerializeToString(),
                ]
                row += [quieting, looks.SerializeToString()]
                db.execute("INSERT INTO verdicts VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)

        self.db.run(write)
        self._publish(track.camera_id)

    def query(self, request: QueryVerdictsRequest) -> QueryVerdictsResponse:
        size = min(page_size(request.page_size), MAX_PAGE_VERDICTS)
        [before] = parse_token(request.page_token, [int]) if request.page_token else [INT64]
        rows = self.db.execute(
            f"SELECT id, message FROM verdicts WHERE id < :before AND {ON_CAMERAS}"
            f" {'AND quieting IS NOT NULL' * request.quieted}"
            f" {'AND track_id = :track' * bool(request.track_id)}"
            f" ORDER BY id DESC LIMIT {size + 1}",
            {
                "before": before,
                "cameras": camera_list(request.camera_ids),
                "track": request.track_id,
            },
        )
        return QueryVerdictsResponse(
            verdicts=[Verdict.FromString(each) for _, each in rows[:size]],
            next_page_token=make_token([rows[size - 1][0]]) if len(rows) > size else "",
        )

    def rename(self, old: str, new: str) -> None:
        def write(db: sqlite3.Connection) -> None:
            query = "SELECT id, message FROM verdicts WHERE camera_id = ?"
            for number, message in db.execute(query, [old]).fetchall():
                verdict = Verdict.FromString(message)
                verdict.track.camera_id = new
                row = [new, verdict.SerializeToString(), number]
                db.execute("UPDATE verdicts SET camera_id = ?, message = ? WHERE id = ?", row)

        self.db.run(write)
        self.restore()

    def restore(self) -> None:
        """Makes Redis agree with the file."""
        query = "SELECT DISTINCT camera_id FROM verdicts WHERE quieting IS NOT NULL"
        known = {each.decode(errors="replace") for each in self._ledger.redis.hkeys(QUIETED)}
        for camera_id in known | {each for [each] in self.db.execute(query)}:
            self._publish(camera_id)

    def _publish(self, camera_id: str) -> None:
        query = "SELECT quieting FROM verdicts WHERE camera_id = ? AND quieting IS NOT NULL"
        with self.db.lock:
            # Serialised messages that are joined read as one with all their items.
            joined = b"".join(each for [each] in self.db.execute(query, [camera_id]))
            self._ledger.set_quieted(camera_id, QuietedThings.FromString(joined))
