"""State that is too large to commit with each frame, kept in the node's frame Redis.

It lets a camera move between a node's workers with exactly the same results. On another node the
cache is empty, and the step learns it again from the next few frames.
"""

from collections import deque

from irwatch.v1.streams_pb2 import Lease
from workers.transport.connection import Command, RawConnection

CACHE_SECONDS = 60
# Anything older is from an earlier stay on this node.
MAX_AGE_FRAMES = 256


class StateCache:
    """One step's memories of one camera, by the index of the frame that gave each."""

    def __init__(self, lease: Lease, name: str, needed: int) -> None:
        """To go on from any frame, the step needs this many from before it."""
        self._lease, self._key, self._needed = lease, f"irwatch:cache:{lease.key}:{name}", needed
        self._indices: deque[int] = deque()

    def load(self, connection: RawConnection) -> list[bytes]:
        """Those from before the lease's first frame, oldest first."""
        [pairs] = connection.run([(b"HGETALL", self._key)])
        stored, lease = dict(zip(map(int, pairs[::2]), pairs[1::2], strict=True)), self._lease
        oldest = max(lease.spec.first_index, lease.next_index - MAX_AGE_FRAMES)
        usable = sorted(i for i in stored if oldest <= i < lease.next_index)[-self._needed :]
        if unusable := stored.keys() - usable:
            connection.run([(b"HDEL", self._key, *unusable)])
        self._indices = deque(usable)
        return [stored[index] for index in usable]

    def saving(self, index: int, memory: bytes, committed_until: int) -> list[Command]:
        """The commands that add one, and remove those that no later lease can need."""
        commands: list[Command] = [
            (b"HSET", self._key, index, memory),
            (b"EXPIRE", self._key, CACHE_SECONDS),
        ]
        indices = self._indices
        indices.append(index)
        while len(indices) > self._needed and indices[self._needed] < committed_until:
            commands.append((b"HDEL", self._key, indices.popleft()))
        return commands
