"""Reads the durable stream of results."""

import functools
import re
import time
from dataclasses import dataclass
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError

from irwatch.errors import BadInputError
from irwatch.v1.service_pb2 import SubscribeResponse
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.streams_pb2 import Attachments
from irwatch.v1.types_pb2 import CameraEvent, FrameResult
from workers.ledger.keys import LAST_RESULT, RESULTS
from workers.transport.connection import BLOCK_MS, RawConnection

BATCH_SIZE = 1000
MAX_AHEAD_MS = 366 * 86_400_000
# Marks the place of results that are gone, so that later ones get later IDs at any clock time.
_MARK_LOSS = """#!lua
if redis.call('GET', KEYS[2]) ~= (ARGV[1] ~= '0-0' and ARGV[1]) then return end
redis.call('XADD', KEYS[1], ARGV[2], 'previous', ARGV[1], 'epoch', 0, 'lost', 1)
redis.call('SET', KEYS[2], ARGV[2])
"""


class Cursor(NamedTuple):
    """A place in the stream: an entry's ID."""

    milliseconds: int
    sequence: int

    def __str__(self) -> str:
        return f"{self.milliseconds}-{self.sequence}"

    @property
    def stored_ms(self) -> int:
        """When it was published. IDs never fall, so after the clock was set back they run ahead."""
        return min(self.milliseconds, time.time_ns() // 10**6)

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        match = re.fullmatch(r"([0-9]{1,15})-([0-9]{1,15})", text)
        if not match:
            raise BadInputError(f"{text[:40]!r} is not a cursor from this service")
        return cls(int(match[1]), int(match[2]))

    @classmethod
    def stored(cls, text: object) -> "Cursor":
        """A consumer whose cursor is damaged reads again whatever Redis still has."""
        try:
            return cls.parse(str(text))
        except BadInputError:
            return START


START = Cursor(0, 0)


@dataclass(frozen=True)
class Entry:
    cursor: Cursor
    previous: Cursor
    source_epoch: int
    message: FrameResult | CameraEvent
    ends_source: bool  # A repeat of the camera's last event, for the Push call that fed it.
    attachments: Attachments | None = None
    is_replay: bool = False
    # It stands for results that cannot be had, and its message is empty.
    is_lost: bool = False
    is_damaged: bool = False

    @property
    def pose(self) -> Pose | None:
        """Of a result with detections, from a camera that has a place."""
        return (
            self.attachments.pose
            if self.attachments and self.attachments.HasField("pose")
            else None
        )

    def as_damaged(self) -> "Entry":
        return _damaged(self.cursor, self.previous)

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
    """A client's cursor. One past the stream's end is real, if a power cut took the end.

    The clock may have been set back as well.
    """
    cursor = Cursor.parse(text)
    known_ms = max(newest_cursor(client).milliseconds, time.time_ns() // 10**6)
    if cursor.milliseconds > known_ms + MAX_AHEAD_MS:
        raise BadInputError(f"the cursor {text} lies in the future")
    return cursor


def keep_ahead_of(client: Any, cursor: Cursor) -> Cursor:
    """A consumer that has read more than Redis has kept would otherwise pass over new results.

    Returns the newest cursor.
    """
    while (newest := newest_cursor(client)) < cursor:
        mark = Cursor(cursor.milliseconds, cursor.sequence + 1)
        client.eval(_MARK_LOSS, 2, RESULTS, LAST_RESULT, str(newest), str(mark))
    return newest


def _entry(entry_id: bytes, pairs: list[bytes]) -> Entry:
    fields = dict(zip(pairs[::2], pairs[1::2], strict=True))
    cursor = previous = _cursor(entry_id)
    message: FrameResult | CameraEvent
    try:
        previous, stored = _cursor(fields[b"previous"]), fields.get(b"thumbnails")
        if b"result" in fields:
            message = FrameResult.FromString(fields[b"result"])
        else:
            message = CameraEvent.FromString(fields.get(b"event") or fields.get(b"end", b""))
        return Entry(
            cursor,
            previous,
            int(fields[b"epoch"]),
            message,
            ends_source=b"end" in fields,
            attachments=Attachments.FromString(stored) if stored else None,
            is_replay=b"replay" in fields,
            is_lost=b"lost" in fields,
        )
    except (DecodeError, KeyError, TypeError, ValueError):
        return _damaged(cursor, previous)


def _cursor(entry_id: bytes) -> Cursor:
    return Cursor(*map(int, entry_id.split(b"-")))


def _damaged(cursor: Cursor, previous: Cursor) -> Entry:
    return Entry(cursor, previous, 0, CameraEvent(), False, is_lost=True, is_damaged=True)
