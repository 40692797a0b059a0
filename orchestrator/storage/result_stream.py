"""Reads the durable stream of results."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from irwatch.errors import BadInputError
from irwatch.v1.service_pb2 import SubscribeResponse
from irwatch.v1.streams_pb2 import Thumbnails
from irwatch.v1.types_pb2 import CameraEvent, FrameResult
from workers.ledger.keys import LAST_RESULT, RESULTS
from workers.transport.connection import BLOCK_MS, RawConnection

BATCH_SIZE = 1000


class Cursor(NamedTuple):
    """A place in the stream: an entry's ID."""

    milliseconds: int
    sequence: int

    def __str__(self) -> str:
        return f"{self.milliseconds}-{self.sequence}"

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        match = re.fullmatch(r"([0-9]{1,15})-([0-9]{1,15})", text)
        if not match:
            raise BadInputError(f"{text[:40]!r} is not a cursor from this service")
        return cls(int(match[1]), int(match[2]))


START = Cursor(0, 0)


@dataclass(frozen=True)
class Entry:
    cursor: Cursor
    previous: Cursor
    source_epoch: int
    message: FrameResult | CameraEvent
    ends_source: bool  # A repeat of the camera's last event, for the Push call that fed it.
    thumbnails: Mapping[str, bytes] = field(default_factory=dict)  # JPEGs, by track ID.

    @functools.cached_property
    def response(self) -> SubscribeResponse:
        """Made once, however many subscribers get it."""
        if isinstance(self.message, FrameResult):
            return SubscribeResponse(cursor=str(self.cursor), result=self.message)
        return SubscribeResponse(cursor=str(self.cursor), camera=self.message)

    @functools.cached_property
    def size(self) -> int:
        return self.response.ByteSize()


def read_after(
    connection: RawConnection, cursor: Cursor, wait: bool, count: int = BATCH_SIZE
) -> list[Entry]:
    block = (b"BLOCK", BLOCK_MS) if wait else ()
    [reply] = connection.run(
        [(b"XREAD", b"COUNT", count, *block, b"STREAMS", RESULTS, str(cursor))]
    )
    return [_entry(*each) for each in reply[0][1]] if reply else []


def newest_cursor(client: Any) -> Cursor:
    last = client.get(LAST_RESULT)
    return Cursor.parse(last.decode()) if last else START


def checked_cursor(client: Any, text: str) -> Cursor:
    """A client's cursor. One just past the stream's end is real, if a power cut took the end."""
    cursor = Cursor.parse(text)
    if cursor > newest_cursor(client) and cursor.milliseconds > (client.time()[0] + 1) * 1000:
        raise BadInputError(f"the cursor {text} lies in the future")
    return cursor


def _entry(entry_id: bytes, pairs: list[bytes]) -> Entry:
    fields = dict(zip(pairs[::2], pairs[1::2], strict=True))
    message: FrameResult | CameraEvent
    if b"result" in fields:
        message = FrameResult.FromString(fields[b"result"])
    else:
        message = CameraEvent.FromString(fields.get(b"event") or fields[b"end"])
    cursor, previous = (
        Cursor(*map(int, each.split(b"-"))) for each in (entry_id, fields[b"previous"])
    )
    stored = fields.get(b"thumbnails")
    thumbnails = Thumbnails.FromString(stored).pictures if stored else {}
    return Entry(cursor, previous, int(fields[b"epoch"]), message, b"end" in fields, thumbnails)
