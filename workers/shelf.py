"""State that is too large to commit with each frame, kept in the node's frame Redis.

It lets a camera move between a node's workers with exactly the same results. On another node the
shelf is empty, and the stage learns it again from the next few frames.
"""

from collections import deque
from typing import Any

from irwatch.v1.streams_pb2 import Lease

# Those that a stage needs, and those that it may have saved ahead of the last commit.
KEPT = 4
SHELF_SECONDS = 60
# Anything older is from an earlier stay on this node.
MAX_AGE_FRAMES = 64


class Shelf:
    """One stage's saved states for one camera, by the index of the frame that gave each."""

    def __init__(self, client: Any, lease: Lease, stage: str) -> None:
        self._client, self._name = client, f"irwatch:shelf:{lease.key}:{stage}"
        stored = {int(index): state for index, state in client.hgetall(self._name).items()}
        oldest = max(lease.spec.first_index, lease.next_index - MAX_AGE_FRAMES)
        usable = sorted(index for index in stored if oldest <= index < lease.next_index)
        if unusable := stored.keys() - usable:
            client.hdel(self._name, *unusable)
        self._indices = deque(usable)
        self._saved = [stored[index] for index in usable]

    def take(self) -> list[bytes]:
        """What was saved before the lease's first frame, oldest first."""
        saved, self._saved = self._saved, []
        return saved

    def put(self, index: int, state: bytes) -> None:
        pipeline = self._client.pipeline(transaction=False)
        pipeline.hset(self._name, index, state).expire(self._name, SHELF_SECONDS)
        self._indices.append(index)
        while len(self._indices) > KEPT:
            pipeline.hdel(self._name, self._indices.popleft())
        pipeline.execute()
