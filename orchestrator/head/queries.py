"""Pages of the history. A page token is the sort key of the last item given."""

import base64
import contextlib
import itertools
import json
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from irwatch.errors import BadInputError, NotFoundError
from irwatch.limits import MAX_PAGE_SIZE
from irwatch.results import make_result
from irwatch.v1 import service_pb2 as api
from irwatch.v1.types_pb2 import Box, Detection, FrameResult, Track, Velocity
from orchestrator.filters import check_filter

DEFAULT_PAGE_SIZE = 100
# Keeps a page of a swarm under the 4 MiB that gRPC clients accept by default.
MAX_PAGE_DETECTIONS = 20_000
MAX_TOKEN_LENGTH = 4096
INT64 = 2**63 - 1

Condition = tuple[str, Sequence[object]]


class Queries:
    def __init__(self, path: Path) -> None:
        self._uri = f"{path.as_uri()}?mode=ro"

    def detections(self, request: api.QueryDetectionsRequest) -> api.QueryDetectionsResponse:
        conditions = _conditions(request.filter, request.time_range, "time_ns", "time_ns")
        order = {"time_ns": int, "camera_id": str, "frame_index": int}
        results, token = self._frames(conditions, order, request.page_size, request.page_token)
        return api.QueryDetectionsResponse(results=results, next_page_token=token)

    def tracks(self, request: api.QueryTracksRequest) -> api.QueryTracksResponse:
        conditions = _conditions(request.filter, request.time_range, "first_ns", "last_ns")
        order = {"first_ns": int, "track_id": str}
        size = _page_size(request.page_size)
        with self._select("tracks", conditions, order, request.page_token) as found:
            rows = list(itertools.islice(found, size + 1))
        token = _token(rows[size - 1], order) if len(rows) > size else ""
        return api.QueryTracksResponse(tracks=map(_track, rows[:size]), next_page_token=token)

    def track(self, request: api.GetTrackRequest) -> api.GetTrackResponse:
        conditions: list[Condition] = [("track_id = ?", [request.track_id])]
        with self._select("tracks", conditions, {"track_id": str}, "") as found:
            row = next(found, None)
        if row is None:
            raise NotFoundError(f"no track {request.track_id[:40]!r}")
        path, token = self._frames(
            conditions, {"frame_index": int}, request.page_size, request.page_token
        )
        return api.GetTrackResponse(track=_track(row), path=path, next_page_token=token)

    def _frames(
        self, conditions: list[Condition], order: dict[str, type], page_size: int, token: str
    ) -> tuple[list[FrameResult], str]:
        """Whole frames: a page never ends inside one."""
        results: list[FrameResult] = []
        count, last = 0, None
        with self._select("detections", conditions, order, token) as found:
            for _, group in itertools.groupby(found, lambda row: [row[name] for name in order]):
                if last and (len(results) == _page_size(page_size) or count > MAX_PAGE_DETECTIONS):
                    return results, _token(last, order)
                rows = sorted(group, key=lambda row: row["id"])
                count, last = count + len(rows), rows[0]
                frame = (last["camera_id"], last["frame_index"], last["time_ns"])
                results.append(make_result(*frame, map(_detection, rows), last["blind"]))
        return results, ""

    @contextlib.contextmanager
    def _select(
        self, table: str, conditions: list[Condition], order: dict[str, type], token: str
    ) -> Iterator[Iterator[sqlite3.Row]]:
        columns = ", ".join(order)
        if token:
            after = (f"({columns}) > ({_marks(order)})", _parse_token(token, order))
            conditions = [after, *conditions]
        where = " AND ".join(text for text, _ in conditions) or "1"
        values = [value for _, values in conditions for value in values]
        with contextlib.closing(sqlite3.connect(self._uri, uri=True)) as db:
            db.row_factory = sqlite3.Row
            yield db.execute(f"SELECT * FROM {table} WHERE {where} ORDER BY {columns}", values)


def _conditions(where: api.Filter, during: api.TimeRange, first: str, last: str) -> list[Condition]:
    check_filter(where)
    conditions: list[Condition] = [("score >= ?", [where.min_score])]
    if where.camera_ids:
        # With several cameras, the + keeps SQLite on the time index, which needs no sorting.
        column = "camera_id" if len(where.camera_ids) == 1 else "+camera_id"
        conditions.append((f"{column} IN ({_marks(where.camera_ids)})", where.camera_ids))
    if where.labels:
        conditions.append((f"label IN ({_marks(where.labels)})", where.labels))
    for name, test in (("start", f"{last} >= ?"), ("end", f"{first} < ?")):
        if during.HasField(name):  # type: ignore[arg-type]
            time = getattr(during, name)
            conditions.append((test, [max(-INT64, min(time.seconds * 10**9 + time.nanos, INT64))]))
    return conditions


def _marks(values: Any) -> str:
    return ", ".join("?" * len(values))


def _page_size(asked: int) -> int:
    return min(asked or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)


def _token(row: sqlite3.Row, order: dict[str, type]) -> str:
    return base64.urlsafe_b64encode(json.dumps([row[name] for name in order]).encode()).decode()


def _parse_token(token: str, order: dict[str, type]) -> list[object]:
    with contextlib.suppress(ValueError, RecursionError):
        key = json.loads(base64.urlsafe_b64decode(token[:MAX_TOKEN_LENGTH]))
        kinds = [type(value) for value in key] if isinstance(key, list) else None
        if kinds == list(order.values()) and all(map(_is_storable, key)):
            return list(key)
    raise BadInputError("the page token is not from this kind of query")


def _is_storable(value: int | str) -> bool:
    return abs(value) <= INT64 if isinstance(value, int) else value.isprintable()


def _detection(row: sqlite3.Row) -> Detection:
    return Detection(
        track_id=row["track_id"],
        label=row["label"],
        label_confidence=row["label_confidence"],
        score=row["score"],
        box=Box(x=row["x"], y=row["y"], width=row["width"], height=row["height"]),
        velocity=Velocity(x=row["vx"], y=row["vy"]),
        coasting=row["coasting"],
    )


def _track(row: sqlite3.Row) -> Track:
    track = Track(
        track_id=row["track_id"],
        camera_id=row["camera_id"],
        label=row["label"],
        score=row["score"],
        first_frame_index=row["first_index"],
        last_frame_index=row["last_index"],
        detection_count=row["detection_count"],
    )
    track.first_time.FromNanoseconds(row["first_ns"])
    track.last_time.FromNanoseconds(row["last_ns"])
    return track
