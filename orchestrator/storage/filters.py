"""Checks a client's filter."""

import json
import sqlite3
from collections.abc import Sequence

from irwatch.classes import label_named
from irwatch.errors import BadInputError, LimitError, NotFoundError
from irwatch.limits import MAX_FILTER_TERMS
from irwatch.v1.service_pb2 import Filter

MIN_PREFIX = 6
# SQL, in which :cameras is a `camera_list`.
ON_CAMERAS = "(:cameras = '[]' OR camera_id IN (SELECT value FROM json_each(:cameras)))"


def check_filter(where: Filter) -> None:
    """And puts its labels in lower case."""
    if max(len(where.camera_ids), len(where.labels)) > MAX_FILTER_TERMS:
        raise LimitError(f"a filter names at most {MAX_FILTER_TERMS} cameras or labels")
    try:
        where.labels[:] = [label_named(each) for each in where.labels]
    except ValueError as error:
        raise BadInputError(str(error)) from None
    if not 0 <= where.min_score <= 1:
        raise BadInputError(f"the least score lies between 0 and 1, not at {where.min_score}")


def camera_list(camera_ids: Sequence[str]) -> str:
    check_filter(Filter(camera_ids=camera_ids))
    return json.dumps(list(camera_ids))


def full_id(db: sqlite3.Connection, table: str, column: str, given: str) -> str:
    """An ID that is in the table, from all of it or from its beginning, as people copy it."""
    noun, text = column.removesuffix("_id"), given.strip().lower()
    last = text + "\U0010ffff" * (len(text) >= MIN_PREFIX)
    query = f"SELECT {column} FROM {table} WHERE {column} BETWEEN ? AND ? ORDER BY 1 LIMIT 2"
    found = [each for [each] in db.execute(query, [text, last])]
    if not found:
        raise NotFoundError(f"no {noun} {given[:40]!r}")
    if len(found) > 1 and found[0] != text:
        raise BadInputError(f"more than one {noun} begins with {text!r}: give more of its ID")
    return str(found[0])
