"""Finds a frame that crashes a worker every time, so that it can be dropped. Pure.

A crash stops all of a worker's cameras, and any may be the cause. After one, frames go singly, so
the cause halts exactly at its frame. Cameras that crash again without progress then run one at a
time, which clears the others.
"""

from dataclasses import dataclass

from workers.transport.pixels import SLOTS

# A later crash has another cause: the replayed frames arrive at once.
REPLAY_SECONDS = 5
# Crashes at one index before the camera runs alone, has the frame dropped, and rests. Dropping
# does not help where the decoder itself crashes.
ALONE, DROP, REST = 2, 4, 6
REST_SECONDS = 60


@dataclass
class _Record:
    index: int
    crashes: int
    time: float


class CrashIsolation:
    def __init__(self) -> None:
        self._records: dict[str, _Record] = {}

    def crashed(self, camera: str, next_index: int, lease_age: float, now: float) -> None:
        old = self._records.get(camera)
        again = old and old.index == next_index and lease_age < REPLAY_SECONDS
        self._records[camera] = _Record(next_index, old.crashes + 1 if old and again else 1, now)

    def update(self, next_indices: dict[str, int], lease_ages: dict[str, float]) -> None:
        """Clears the cameras that are gone, have moved on, or have run for a while unharmed."""
        self._records = {
            camera: record
            for camera, record in self._records.items()
            if next_indices.get(camera) == record.index
            and lease_ages.get(camera, 0) < REPLAY_SECONDS
        }

    def must_wait(self, camera: str, running: set[str], now: float) -> bool:
        record = self._records.get(camera)
        if record is None or record.crashes < ALONE:
            return False
        if record.crashes >= REST and now < record.time + REST_SECONDS:
            return True
        return any(
            other in running and each.crashes >= ALONE for other, each in self._records.items()
        )

    def careful_until(self, camera: str) -> int:
        record = self._records.get(camera)
        return record.index + SLOTS if record else 0

    def skip_until(self, camera: str) -> int:
        record = self._records.get(camera)
        return record.index + 1 if record and record.crashes >= DROP else 0
