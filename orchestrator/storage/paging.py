"""Page sizes, time ranges and page tokens. A token is the sort key of the last item given."""

import base64
import contextlib
import json
from collections.abc import Iterable, Sequence

from irwatch.errors import BadInputError
from irwatch.limits import MAX_PAGE_SIZE
from irwatch.v1.service_pb2 import TimeRange
from irwatch.v1.world_pb2 import QueryTargetsRequest

DEFAULT_PAGE_SIZE = 100
MAX_TOKEN_LENGTH = 4096
INT64 = 2**63 - 1


def page_size(asked: int) -> int:
    return min(asked or DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)


def bounds_of(during: TimeRange | QueryTargetsRequest) -> tuple[int, int]:
    """In nanoseconds, within what SQLite holds."""
    start, end = (
        max(-INT64, min(time.seconds * 10**9 + time.nanos, INT64))
        for time in (during.start, during.end)
    )
    return start if during.HasField("start") else -INT64, end if during.HasField("end") else INT64


def make_token(key: Iterable[int | str]) -> str:
    return base64.urlsafe_b64encode(json.dumps(list(key)).encode()).decode()


def parse_token(token: str, kinds: Sequence[type]) -> list[int | str]:
    with contextlib.suppress(ValueError, RecursionError):
        key = json.loads(base64.urlsafe_b64decode(token[:MAX_TOKEN_LENGTH]))
        found = [type(value) for value in key] if isinstance(key, list) else None
        if found == list(kinds) and all(map(_is_storable, key)):
            return list(key)
    raise BadInputError("the page token is not from this kind of query")


def _is_storable(value: int | str) -> bool:
    return abs(value) <= INT64 if isinstance(value, int) else value.isprintable()
