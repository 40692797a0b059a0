"""Streams in a node's frame Redis: an inbox for each worker, and a feed for each Push call.

Each has one reader, so there are no consumer groups. Nothing here is redelivered: after a fault
the camera gets a new lease, and goes on from its last commit.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from irwatch.types import Pixels
from irwatch.v1.streams_pb2 import Envelope, Lease
from workers.connection import BLOCK_MS

STAGES = ("decode", "nuc", "detect", "track")
# The most frames that one camera has in flight.
MAX_WINDOW = 8
# A stream outlives its last write by this long, so that a dead reader's does not stay for ever.
STREAM_SECONDS = 300


@dataclass
class Letter:
    envelope: Envelope
    data: bytes | memoryview = b""

    @property
    def pixels(self) -> Pixels:
        frame = self.envelope.frame
        flat: Pixels = np.frombuffer(self.data, f"u{frame.bits // 8}")
        return flat.reshape(frame.height, frame.width)

    @pixels.setter
    def pixels(self, pixels: Pixels) -> None:
        frame = self.envelope.frame
        frame.height, frame.width = pixels.shape
        frame.bits = 8 * pixels.itemsize
        self.data = np.ascontiguousarray(pixels).data.cast("B")


def letter_for(lease: Lease, **content: Any) -> Letter:
    return Letter(Envelope(key=lease.key, epoch=lease.epoch, **content))


def feed_stream(lease: Lease) -> str:
    return f"irwatch:feed:{lease.key}:{lease.epoch}"


def post(pipeline: Any, letters: Iterable[tuple[str, Letter]]) -> None:
    """Queues each letter for its inbox on a Redis pipeline."""
    inboxes = set()
    for inbox, letter in letters:
        pipeline.xadd(
            inbox, {b"envelope": letter.envelope.SerializeToString(), b"data": letter.data}
        )
        inboxes.add(inbox)
    for inbox in inboxes:
        pipeline.expire(inbox, STREAM_SECONDS)


class StreamReader:
    def __init__(self, client: Any, stream: str, batch_size: int) -> None:
        self._client, self._stream, self._batch_size = client, stream, batch_size
        self._read: list[bytes] = []

    def exchange(self, outgoing: Iterable[tuple[str, Letter]] = ()) -> list[dict[bytes, bytes]]:
        """In one round trip: sends, deletes the last batch, and waits briefly for the next."""
        pipeline = self._client.pipeline(transaction=False)
        post(pipeline, outgoing)
        if self._read:
            # Unlike XDEL, trimming to the next ID frees an emptied stream's memory at once.
            time, _, sequence = self._read[-1].partition(b"-")
            pipeline.xtrim(
                self._stream, minid=b"%b-%d" % (time, int(sequence) + 1), approximate=False
            )
        pipeline.xread({self._stream: 0}, self._batch_size, BLOCK_MS)
        reply = pipeline.execute()[-1]
        entries = reply[0][1] if reply else []
        self._read = [entry_id for entry_id, _ in entries]
        return [fields for _, fields in entries]


def letter_from(fields: dict[bytes, bytes]) -> Letter:
    return Letter(Envelope.FromString(fields[b"envelope"]), fields[b"data"])
