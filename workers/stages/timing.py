"""How long frames take, for the status and the metrics."""

import bisect
import itertools
import threading
import time
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from irwatch.types import SECOND
from workers.stages.table import STAGES

SPANS = (*STAGES, "total")
BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.015, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0)
RECENT_FRAMES = 50
# A camera with no result for this long, and for three of its own periods, has no rate.
SILENT_SECONDS = 2


class Histograms:
    """For each of SPANS, the frames in each bucket and their summed seconds."""

    def __init__(self) -> None:
        self.counts = [[0] * (len(BOUNDS) + 1) for _ in SPANS]
        self.totals = [0.0] * len(SPANS)

    def count(self, stamps_ns: Sequence[int]) -> None:
        """From a frame's arrival, and the times at which it left each stage."""
        spans = [*itertools.pairwise(stamps_ns), (stamps_ns[0], stamps_ns[-1])]
        for number, (start, end) in enumerate(spans):
            seconds = (end - start) / SECOND
            self.counts[number][bisect.bisect_left(BOUNDS, seconds)] += 1
            self.totals[number] += seconds

    def add(self, other: "Histograms") -> None:
        for number, counts in enumerate(other.counts):
            self.counts[number] = list(map(sum, zip(self.counts[number], counts, strict=True)))
            self.totals[number] += other.totals[number]


class CameraRate(NamedTuple):
    frame_rate: float
    latency_seconds: float


class LatencyRecorder:
    """Fed by a worker's loop, and read from another thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._histograms = Histograms()
        self._recent: dict[str, deque[tuple[int, int]]] = {}

    def committed(self, camera_id: str, stamps_ns: Sequence[int]) -> None:
        now = time.monotonic_ns()
        with self._lock:
            self._histograms.count([*stamps_ns, now])
            if camera_id not in self._recent:
                self._recent[camera_id] = deque(maxlen=RECENT_FRAMES)
            self._recent[camera_id].append((now, now - stamps_ns[0]))

    def forget(self, camera_id: str) -> None:
        with self._lock:
            self._recent.pop(camera_id, None)

    def read(self) -> tuple[Histograms, dict[str, CameraRate]]:
        """The frames since the last reading, and the pace of each camera that has one."""
        with self._lock:
            histograms, self._histograms = self._histograms, Histograms()
            rates = {name: _rate_of(recent) for name, recent in self._recent.items()}
        return histograms, {name: pace for name, pace in rates.items() if pace}


def _rate_of(recent: deque[tuple[int, int]]) -> CameraRate | None:
    first, last = recent[0][0], recent[-1][0]
    if first == last:
        return None
    rate = (len(recent) - 1) * SECOND / (last - first)
    if (time.monotonic_ns() - last) / SECOND > max(SILENT_SECONDS, 3 / rate):
        return None
    return CameraRate(rate, sum(latency for _, latency in recent) / len(recent) / SECOND)
