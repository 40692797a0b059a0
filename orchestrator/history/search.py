"""Finds the history's rows that match a filter, in order, however rare they are."""

import itertools
import json
import operator
import sqlite3
from collections.abc import Iterator
from typing import Any, NamedTuple

from irwatch.v1.service_pb2 import Filter, TimeRange
from orchestrator.history.schema import band_of
from orchestrator.storage.filters import check_filter
from orchestrator.storage.paging import INT64, bounds_of

# So many rows are first read in the order of time. That costs about as much as asking every kind.
SCAN_ROWS, SCAN_BATCHES = 2000, 12


class Table(NamedTuple):
    name: str
    first: str  # The columns of a row's span of time.
    last: str
    order: dict[str, type]  # It starts with `first`.


DETECTIONS = Table(
    "detections", "time_ns", "time_ns", {"time_ns": int, "camera_id": str, "frame_index": int}
)
TRACKS = Table("tracks", "first_ns", "last_ns", {"first_ns": int, "track_id": str})


class Search:
    def __init__(
        self, db: sqlite3.Connection, table: Table, where: Filter, during: TimeRange
    ) -> None:
        check_filter(where)
        self._db, self._table = db, table
        self.start, self.end = bounds_of(during)
        self._values: dict[str, Any] = {
            "cameras": json.dumps(where.camera_ids[:]),
            "labels": json.dumps(where.labels[:]),
            "score": where.min_score,
            "start": self.start,
        }
        # The + keeps SQLite from choosing an index by these.
        self._kind = " AND ".join(
            f"+{{0}}.{column} IN (SELECT value FROM json_each(:{name}))" if wanted else "1"
            for column, name, wanted in (
                ("camera_id", "cameras", where.camera_ids),
                ("label", "labels", where.labels),
            )
        )
        self._match = f"row.score >= :score AND +row.{table.last} >= :start"

    def rows(self, after: list[Any], batch: int, newest_first: bool = False) -> Iterator[Any]:
        """Those after a sort key, if one is given. About `batch` are fetched at a time."""
        table = self._table
        low, high = self._earliest(), self.end - 1
        if after:
            low, high = (low, min(high, after[0])) if newest_first else (max(low, after[0]), high)
        key = operator.itemgetter(*table.order)

        def is_given(row: sqlite3.Row) -> bool:
            return bool(after) and (
                key(row) >= tuple(after) if newest_first else key(row) <= tuple(after)
            )

        while low <= high:
            edge, rows = self._next_span(low, high, batch, newest_first)
            rows.sort(key=key, reverse=newest_first)
            yield from itertools.dropwhile(is_given, rows)
            low, high = (low, edge - 1) if newest_first else (edge + 1, high)

    def by_kind(self, columns: str, low: int, high: int, rest: str = "") -> sqlite3.Cursor:
        """Of the matching rows that start from `low` to `high`."""
        table = self._table
        earliest = "max(:low, :start - kinds.longest_ns)" if table is TRACKS else ":low"
        return self._db.execute(
            f"SELECT {columns} FROM kinds CROSS JOIN {table.name} AS row"
            f" INDEXED BY {table.name}_by_kind USING (camera_id, label, band)"
            f" WHERE {self._kind.format('kinds')} AND kinds.band >= {band_of(':score')}"
            f" AND row.{table.first} BETWEEN {earliest} AND :high AND {self._match} {rest}",
            self._values | {"low": low, "high": high},
        )

    def _earliest(self) -> int:
        if self._table is DETECTIONS:
            return self.start
        [longest] = self._db.execute("SELECT max(longest_ns) FROM kinds").fetchone()
        return max(-INT64, self.start - (longest or 0))

    def _next_span(self, low: int, high: int, batch: int, backward: bool) -> tuple[int, list[Any]]:
        """A time that about `batch` matches reach, and all the matches up to it."""
        name, first = self._table.name, self._table.first
        order, far = f"ORDER BY row.{first} {'DESC' * backward}", low if backward else high
        by_time = (
            f"FROM {name} AS row INDEXED BY {name}_by_time WHERE {first} BETWEEN :low AND :high"
        )
        matching = f"{by_time} AND {self._kind.format('row')} AND {self._match}"

        def up_to(edge: int) -> dict[str, Any]:
            return {"low": edge, "high": high} if backward else {"low": low, "high": edge}

        def time_at(source: str, number: int, edge: int) -> int | None:
            query = f"SELECT {first} {source} {order} LIMIT 1 OFFSET {number}"
            row = self._db.execute(query, self._values | up_to(edge)).fetchone()
            return row and row[0]

        # Common matches are soon found in the order of time.
        scanned = time_at(by_time, SCAN_ROWS + SCAN_BATCHES * batch, far)
        edge = time_at(matching, batch, far if scanned is None else scanned)
        if edge is not None or scanned is None:
            edge = far if edge is None else edge
            return edge, self._db.execute(
                f"SELECT * {matching}", self._values | up_to(edge)
            ).fetchall()
        # With a limit, SQLite leaves each kind as soon as its rows are too late to count.
        row = self.by_kind(f"row.{first}", low, high, f"{order} LIMIT 1 OFFSET {batch}").fetchone()
        edge = row[0] if row else far
        return edge, self.by_kind("row.*", **up_to(edge)).fetchall()
