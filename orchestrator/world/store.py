"""The targets with their fixes, the areas, and the cameras' earlier poses."""

import contextlib
import itertools
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path

from irwatch.v1 import world_pb2 as api
from orchestrator.settings.service import Retention
from orchestrator.storage.damage import OnDamage
from orchestrator.storage.database import Database, Layout
from orchestrator.storage.filters import full_id
from orchestrator.storage.paging import INT64, bounds_of, make_token, page_size, parse_token
from orchestrator.storage.result_stream import Cursor

FORMAT_1 = """
CREATE TABLE targets (
  id INTEGER PRIMARY KEY AUTOINCREMENT, target_id TEXT NOT NULL UNIQUE,
  first_ns INTEGER NOT NULL, last_ns INTEGER NOT NULL, message BLOB NOT NULL
);
CREATE TABLE fixes (
  id INTEGER PRIMARY KEY AUTOINCREMENT, stored REAL NOT NULL, target_id TEXT NOT NULL,
  time_ns INTEGER NOT NULL, message BLOB NOT NULL, UNIQUE (target_id, time_ns)
);
CREATE TABLE sources (
  track_id TEXT NOT NULL, target_id TEXT NOT NULL, UNIQUE (track_id, target_id)
);
CREATE INDEX sources_by_target ON sources (target_id);
CREATE TRIGGER drop_target AFTER DELETE ON fixes BEGIN
  DELETE FROM targets WHERE target_id = old.target_id AND last_ns = old.time_ns;
END;
CREATE TRIGGER drop_sources AFTER DELETE ON targets BEGIN
  DELETE FROM sources WHERE target_id = old.target_id;
END;
CREATE TABLE poses (
  id INTEGER PRIMARY KEY AUTOINCREMENT, camera_id TEXT NOT NULL, message BLOB NOT NULL
);
CREATE INDEX poses_by_camera ON poses (camera_id, id);
-- Both hold only areas: those that apply, and those that the site file last declared.
CREATE TABLE areas (id INTEGER PRIMARY KEY, message BLOB NOT NULL, declared BLOB NOT NULL);
CREATE TABLE progress (id INTEGER PRIMARY KEY, cursor TEXT NOT NULL, state BLOB NOT NULL);
"""
LAYOUT = Layout(
    [FORMAT_1],
    ["areas", "poses", "progress", "targets", "sources"],
    {
        "areas": {"message": api.GetMapResponse, "declared": api.GetMapResponse},
        "poses": {"message": api.PoseChange},
        "progress": {"state": api.FusionState},
        "targets": {"message": api.Target},
    },
    bulk=["fixes"],
)
MAX_SOURCES = 100
PRUNE_ROWS = 2000
# Of `retention.gigabytes`, beside the history.
SIZE_SHARE = 0.25


class WorldStore(contextlib.AbstractContextManager["WorldStore"]):
    def __init__(self, path: Path, on_damage: OnDamage) -> None:
        self.db = Database(path, LAYOUT, on_damage)

    def __exit__(self, *_: object) -> None:
        self.db.close()

    def progress(self) -> tuple[Cursor, bytes] | None:
        rows = self.db.execute("SELECT cursor, state FROM progress")
        return (Cursor.stored(rows[0][0]), rows[0][1]) if rows else None

    def save(self, fixes: Sequence[api.Fix], cursor: Cursor, state: bytes) -> None:
        """All or nothing."""

        def write(db: sqlite3.Connection) -> None:
            ordered = sorted(fixes, key=lambda each: each.target_id)
            for _, own in itertools.groupby(ordered, lambda each: each.target_id):
                _extend(db, list(own))
            db.execute("REPLACE INTO progress VALUES (0, ?, ?)", [str(cursor), state])

        self.db.run(write)

    def prune(self, retention: Retention, now: float) -> bool:
        """Removes one batch of what is too old or too much. Returns whether there may be more."""
        [[pages], [free], [size]] = (
            self.db.execute(f"PRAGMA {each}")[0]
            for each in ("page_count", "freelist_count", "page_size")
        )
        too_large = (pages - free) * size > retention.gigabytes * 1e9 * SIZE_SHARE
        removed = self.db.execute(
            "DELETE FROM fixes WHERE id < (SELECT min(id) FROM fixes) + ? AND (? OR stored < ?)"
            " RETURNING 1",
            [PRUNE_ROWS, too_large, now - retention.days * 86400],
        )
        if removed:
            self.db.run(lambda db: db.executescript("PRAGMA incremental_vacuum"))
        return bool(removed) | self.db.go_on_saving()


def _extend(db: sqlite3.Connection, fixes: list[api.Fix]) -> None:
    name = fixes[0].target_id
    found = db.execute("SELECT message FROM targets WHERE target_id = ?", [name]).fetchone()
    target = api.Target.FromString(found[0]) if found else api.Target(first_time=fixes[0].time)
    rows = [
        (time.time(), name, each.time.ToNanoseconds(), each.SerializeToString()) for each in fixes
    ]
    added = db.executemany("INSERT OR IGNORE INTO fixes VALUES (NULL, ?, ?, ?, ?)", rows).rowcount
    target.target_id, target.fix_count = name, target.fix_count + added
    target.last_fix.CopyFrom(fixes[-1])
    known = {each.track_id for each in target.sources}
    for source in {
        s.track_id: s for fix in fixes for s in fix.sources if s.track_id not in known
    }.values():
        db.execute("INSERT OR IGNORE INTO sources VALUES (?, ?)", [source.track_id, name])
        target.sources.extend([source] * (len(target.sources) < MAX_SOURCES))
    db.execute(
        "INSERT INTO targets VALUES (NULL, ?, ?, ?, ?)"
        " ON CONFLICT (target_id) DO UPDATE SET last_ns = ?3, message = ?4",
        [name, target.first_time.ToNanoseconds(), rows[-1][2], target.SerializeToString()],
    )


def query_targets(
    db: sqlite3.Connection, request: api.QueryTargetsRequest
) -> api.QueryTargetsResponse:
    fed = "AND target_id IN (SELECT target_id FROM sources WHERE track_id = :track)"
    start, end = bounds_of(request)
    messages, token = _page(
        db,
        f"targets WHERE first_ns < :end AND last_ns >= :start {fed * bool(request.track_id)}",
        {"start": start, "end": end, "track": request.track_id},
        request,
    )
    return api.QueryTargetsResponse(
        targets=map(api.Target.FromString, messages), next_page_token=token
    )


def query_poses(db: sqlite3.Connection, request: api.QueryPosesRequest) -> api.QueryPosesResponse:
    messages, token = _page(
        db, "poses WHERE camera_id = :camera", {"camera": request.camera_id}, request
    )
    return api.QueryPosesResponse(
        changes=map(api.PoseChange.FromString, messages), next_page_token=token
    )


def get_target(db: sqlite3.Connection, request: api.GetTargetRequest) -> api.GetTargetResponse:
    name, size = (
        full_id(db, "targets", "target_id", request.target_id),
        page_size(request.page_size),
    )
    [after] = parse_token(request.page_token, [int]) if request.page_token else [-INT64]
    [target] = db.execute("SELECT message FROM targets WHERE target_id = ?", [name]).fetchone()
    query = (
        "SELECT time_ns, message FROM fixes WHERE target_id = ? AND time_ns > ? ORDER BY 1 LIMIT ?"
    )
    rows = db.execute(query, [name, after, size + 1]).fetchall()
    return api.GetTargetResponse(
        target=api.Target.FromString(target),
        fixes=[api.Fix.FromString(each) for _, each in rows[:size]],
        next_page_token=make_token([rows[size - 1][0]]) if len(rows) > size else "",
    )


def fixes_fed_by(
    db: sqlite3.Connection, track_id: str, start_ns: int, end_ns: int
) -> list[api.Fix]:
    rows = db.execute(
        "SELECT message FROM sources CROSS JOIN fixes USING (target_id)"
        " WHERE track_id = ? AND time_ns >= ? AND time_ns < ? ORDER BY time_ns",
        [track_id, start_ns, end_ns],
    )
    return [api.Fix.FromString(each) for [each] in rows]


def _page(
    db: sqlite3.Connection,
    source: str,
    values: dict[str, object],
    request: api.QueryTargetsRequest | api.QueryPosesRequest,
) -> tuple[list[bytes], str]:
    """Newest first."""
    size = page_size(request.page_size)
    [before] = parse_token(request.page_token, [int]) if request.page_token else [INT64]
    query = f"SELECT id, message FROM {source} AND id < :before ORDER BY id DESC LIMIT {size + 1}"
    rows = db.execute(query, values | {"before": before}).fetchall()
    return [each for _, each in rows[:size]], make_token([rows[size - 1][0]]) if len(
        rows
    ) > size else ""
