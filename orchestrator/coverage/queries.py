"""Reads the record of coverage."""

import sqlite3
import time
from collections.abc import Sequence
from typing import Any

from irwatch.types import SECOND
from irwatch.v1 import service_pb2 as api
from irwatch.v1.coverage_pb2 import CameraCoverage, CoverageSpan
from orchestrator.coverage.causes import WATCHED
from orchestrator.storage.filters import ON_CAMERAS, camera_list
from orchestrator.storage.paging import INT64, bounds_of, make_token, page_size, parse_token

DAY_NS = 86_400 * SECOND
_OVERLAPS = f"(end_ns > :start OR end_ns IS NULL) AND start_ns < :end AND {ON_CAMERAS}"
# A span that lasts reaches as far as the record can vouch for.
_FROM = "max(start_ns, :start)"
_UNTIL = "min(coalesce(end_ns, (SELECT time_ns FROM alive)), :end)"


def query_coverage(
    db: sqlite3.Connection, request: api.QueryCoverageRequest
) -> api.QueryCoverageResponse:
    size, (start, end) = page_size(request.page_size), bounds_of(request.time_range)
    [before] = parse_token(request.page_token, [int]) if request.page_token else [INT64]
    rows = db.execute(
        f"SELECT * FROM spans NOT INDEXED WHERE id < :before AND {_OVERLAPS} AND cause != :left_out"
        f" ORDER BY id DESC LIMIT {size + 1}",
        _values(request.camera_ids, start, end)
        | {"before": before, "left_out": WATCHED if request.gaps else ""},
    ).fetchall()
    return api.QueryCoverageResponse(
        spans=map(_span, rows[:size]),
        next_page_token=make_token([rows[size - 1]["id"]]) if len(rows) > size else "",
    )


def last_day(db: sqlite3.Connection) -> list[CameraCoverage]:
    """For each live camera."""
    cameras = {
        row["camera_id"]: CameraCoverage(now=_span(row))
        for row in db.execute("SELECT * FROM spans WHERE end_ns IS NULL ORDER BY camera_id")
    }
    for name, cause, nanoseconds in db.execute(
        f"SELECT camera_id, cause, total(max(0, {_UNTIL} - {_FROM})) FROM spans"
        f" WHERE {_OVERLAPS} GROUP BY 1, 2",
        _values((), time.time_ns() - DAY_NS, INT64),
    ):
        if name in cameras:
            cameras[name].seconds[cause] = round(nanoseconds / SECOND, 1)
    for each in cameras.values():
        each.watched_share = each.seconds.get(WATCHED, 0) / (sum(each.seconds.values()) or 1)
    return list(cameras.values())


def extent(db: sqlite3.Connection, camera_ids: Sequence[str]) -> list[int]:
    """The first time and the last, or none."""
    query = f"SELECT min({_FROM}), max({_UNTIL}) FROM spans WHERE {ON_CAMERAS}"
    ends = db.execute(query, _values(camera_ids, -INT64, INT64)).fetchone()
    return [each for each in ends if each is not None]


def add_coverage(
    db: sqlite3.Connection, camera_ids: Sequence[str], timeline: Sequence[api.TimelineSpan]
) -> None:
    """All of the timeline's spans but the last are equally long."""
    if not timeline:
        return
    (start, second), (_, end) = (
        bounds_of(timeline[0].time_range),
        bounds_of(timeline[-1].time_range),
    )
    width = second - start
    query = (
        f"SELECT cause, {_FROM}, {_UNTIL}, count(*) FROM spans WHERE {_OVERLAPS} GROUP BY 1, 2, 3"
    )
    for cause, first, last, count in db.execute(query, _values(camera_ids, start, end)):
        for number in range((first - start) // width, (last - 1 - start) // width + 1):
            low = start + number * width
            overlap = min(last, low + width) - max(first, low)
            timeline[number].coverage[cause] += count * max(0, overlap) / SECOND


def _values(camera_ids: Sequence[str], start: int, end: int) -> dict[str, Any]:
    return {"cameras": camera_list(camera_ids), "start": start, "end": end}


def _span(row: sqlite3.Row) -> CoverageSpan:
    span = CoverageSpan(camera_id=row["camera_id"], cause=row["cause"], reason=row["reason"])
    span.start_time.FromNanoseconds(row["start_ns"])
    if row["end_ns"] is not None:
        span.end_time.FromNanoseconds(row["end_ns"])
    return span
