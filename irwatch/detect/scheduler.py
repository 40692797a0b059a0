"""Decides when a camera's whole frame is searched, and where to look in between."""

from collections.abc import Iterable

from irwatch.detect.regions import RegionOfInterest, pack, unpack
from irwatch.geometry.similarity import Similarity
from irwatch.types import SECOND
from irwatch.v1.state_pb2 import SearchState

# Timestamps jitter, and a sweep that is nearly due must not wait for another frame.
EARLY_SHARE = 0.95


class SearchScheduler:
    """From its `snapshot()`, a new one goes on as this one would."""

    def __init__(self, sweep_seconds: float, snapshot: bytes = b"") -> None:
        self._sweep_ns = EARLY_SHARE * sweep_seconds * SECOND
        self._state = SearchState.FromString(snapshot)

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def next_search(self, time_ns: int, step: Similarity) -> list[RegionOfInterest] | None:
        """The regions to search in this frame, or None for a sweep."""
        state = self._state
        if state.HasField("swept_ns") and 0 < time_ns - state.swept_ns < self._sweep_ns:
            return unpack(state.expected, step)
        state.swept_ns = time_ns
        return None

    def expect(self, regions: Iterable[RegionOfInterest]) -> None:
        if self._sweep_ns:
            self._state.expected = pack(regions)
