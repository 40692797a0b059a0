"""Streams in a node's frame Redis: an inbox for each worker, and a feed for each Push call.

Each has one reader, so there are no consumer groups. Nothing here is redelivered: after a fault
the camera gets a new lease, and goes on from its last commit.
"""

import time
from collections.abc import Iterable, Sequence
from typing import Any

from irwatch.v1.streams_pb2 import Envelope, Lease
from workers.transport.connection import BLOCK_MS, Command, RawConnection

# A stream outlives its last write by about this long, so that a dead reader's does not stay.
STREAM_SECONDS = 300
# A list of the pieces of video that wait for the head.
CLIPS = "irwatch:clips"

Outgoing = list[tuple[str, Envelope]]


def message_for(lease: Lease, **content: Any) -> Envelope:
    return Envelope(key=lease.key, epoch=lease.epoch, **content)


def feed_stream(lease: Lease) -> str:
    return f"irwatch:feed:{lease.key}:{lease.source_epoch}"


def send_commands(messages: Iterable[tuple[str, Envelope]]) -> list[Command]:
    """The commands that put each message in its inbox."""
    commands: list[Command] = []
    inboxes = set()
    for inbox, message in messages:
        if message.HasField("frame"):
            message.frame.stamps_ns.append(time.monotonic_ns())
        commands.append((b"XADD", inbox, b"*", b"message", message.SerializeToString()))
        inboxes.add(inbox)
    return commands + [(b"EXPIRE", inbox, STREAM_SECONDS) for inbox in inboxes]


class StreamReader:
    def __init__(self, connection: RawConnection, stream: str, batch_size: int) -> None:
        self._connection, self._stream = connection, stream
        self._read: Command = (
            *(b"XREAD", b"COUNT", batch_size, b"BLOCK", BLOCK_MS),
            *(b"STREAMS", stream, b"0"),
        )
        self._last = b""

    def exchange(self, first: Sequence[Command] = ()) -> list[bytes]:
        """In one round trip: runs `first`, deletes the last batch, and waits for the next."""
        commands = list(first)
        if self._last:
            # Unlike XDEL, trimming to the next ID frees an emptied stream's memory at once.
            stamp, _, sequence = self._last.partition(b"-")
            commands.append(
                (b"XTRIM", self._stream, b"MINID", b"%b-%d" % (stamp, int(sequence) + 1))
            )
        reply = self._connection.run([*commands, self._read])[-1]
        entries = reply[0][1] if reply else []
        self._last = entries[-1][0] if entries else b""
        return [fields[1] for _, fields in entries]
