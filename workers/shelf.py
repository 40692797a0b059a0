"""State that is too large to commit with each frame, kept in the node's frame Redis.

It lets a camera move between a node's workers with exactly the same results. On another node the
shelf is empty, and the stage learns it again from the next few frames.
"""

from collections import deque

from irwatch.v1.streams_pb2 import Lease
from workers.connection import Command, Line

# Those that a stage needs, and those that it may have saved ahead of the last commit.
KEPT = 4
SHELF_SECONDS = 60
# Anything older is from an earlier stay on this node.
MAX_AGE_FRAMES = 64


class Shelf:
    """One stage's saved states for one camera, by the index of the frame that gave each."""

    def __init__(self, line: Line, lease: Lease, stage: str) -> None:
        self._line, self._name = line, f"irwatch:shelf:{lease.key}:{stage}"
        [pairs] = line.run([(b"HGETALL", self._name)])
        stored = dict(zip(map(int, pairs[::2]), pairs[1::2], strict=True))
        oldest = max(lease.spec.first_index, lease.next_index - MAX_AGE_FRAMES)
        usable = sorted(index for index in stored if oldest <= index < lease.next_index)
        if unusable := stored.keys() - usable:
            line.run([(b"HDEL", self._name, *unusable)])
        self._indices = deque(usable)
        self._saved = [stored[index] for index in usable]

    def take(self) -> list[bytes]:
        """What was saved before the lease's first frame, oldest first."""
        saved, self._saved = self._saved, []
        return saved

    def put(self, index: int, state: bytes) -> None:
        commands: list[Command] = [
            (b"HSET", self._name, index, state),
            (b"EXPIRE", self._name, SHELF_SECONDS),
        ]
        self._indices.append(index)
        while len(self._indices) > KEPT:
            commands.append((b"HDEL", self._name, self._indices.popleft()))
        self._line.run(commands)
