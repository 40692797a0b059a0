"""Fuses the live cameras' results, stores the fixes, and knows what is in the sky now."""

import heapq
import itertools
import threading
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from irwatch.fusion.fuser import Fuser
from irwatch.geometry.earth import place_of
from irwatch.types import SECOND
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.types_pb2 import FrameResult
from irwatch.v1.world_pb2 import Fix, Situation
from orchestrator.settings.service import Retention
from orchestrator.storage.result_stream import Cursor, Entry
from orchestrator.world.store import WorldStore

SAVE_SECONDS, IDLE_SAVE_SECONDS, PRUNE_SECONDS = 0.5, 5, 5
# A fix or a sighting is the present for this long after it was published.
PRESENT_MS = 1600
MAX_SIGHTINGS = 2000


class _Latest(NamedTuple):
    published_ms: int
    result: FrameResult
    pose: Pose | None


class Fusion:
    """A consumer of the results. Other threads may ask for the situation."""

    trouble = "targets are not being located"

    def __init__(
        self, store: WorldStore, retention: Retention, start: Cursor, clock: Callable[[], float]
    ) -> None:
        """`start` is its place in the stream of results, if it has stored none."""
        self._store, self._retention, self._clock = store, retention, clock
        self._saved, state = store.progress() or (start, b"")
        self.cursor, self.fuser = self._saved, Fuser(snapshot=state)
        self._unsaved: list[Fix] = []
        self._saved_at = self._prune_due = 0.0
        # Of the cameras that have a place: when each last published, and its capture time.
        self._clocks: dict[str, tuple[int, int]] = {}
        self._news = threading.Condition()
        self._latest: dict[str, _Latest] = {}
        self._fixes: dict[str, tuple[int, Fix]] = {}
        self._sequence, self._situation, self._has_changed = 1, Situation(), False

    def consume(self, entries: Sequence[Entry]) -> None:
        with self._news:
            # A tenth of a second at a time, so that catching up fuses what keeping up would have.
            for _, some in itertools.groupby(entries, lambda each: each.cursor.milliseconds // 100):
                for entry in some:
                    if isinstance(entry.message, FrameResult) and not entry.is_replay:
                        self._take(entry, entry.message)
                    self.cursor = entry.cursor
                self._advance(self.cursor.stored_ms)

    def maintain(self, now: float) -> bool:
        with self._news:
            self._forget_old()
            if self._has_changed:
                self._sequence, self._has_changed = self._sequence + 1, False
                self._news.notify_all()
        if now > self._saved_at + (SAVE_SECONDS if self._unsaved else IDLE_SAVE_SECONDS):
            self._saved_at = now
            self.save()
        if now < self._prune_due:
            return False
        has_more = self._store.prune(self._retention, self._clock())
        self._prune_due = now + PRUNE_SECONDS * (not has_more)
        return has_more

    def sync(self) -> Cursor:
        self._store.db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        return self._saved

    def save(self) -> None:
        with self._news:
            self._store.save(self._unsaved, self.cursor, self.fuser.snapshot())
            self._unsaved, self._saved = [], self.cursor

    def situation(self, known: int = 0, seconds: float = 0) -> Situation:
        """Waits this long for another than the `known` one. Do not change it."""
        with self._news:
            self._news.wait_for(lambda: self._sequence != known, seconds)
            if self._forget_old() or self._situation.sequence != self._sequence:
                self._situation = self._describe()
            return self._situation

    def _take(self, entry: Entry, result: FrameResult) -> None:
        camera_id, pose = result.camera_id, entry.pose
        if result.detections:
            self._latest[camera_id], self._has_changed = (
                _Latest(entry.cursor.stored_ms, result, pose),
                True,
            )
        elif self._latest.pop(camera_id, None):
            self._has_changed = True
        if pose:
            self.fuser.add(result, pose)
        if pose or camera_id in self._clocks:
            time = result.capture_time
            self._clocks[camera_id] = entry.cursor.milliseconds, time.seconds * SECOND + time.nanos

    def _advance(self, published_ms: int) -> None:
        """By the second newest camera, so that one whose times run ahead leaves no other behind."""
        oldest_ms = self.cursor.milliseconds - PRESENT_MS
        self._clocks = {name: each for name, each in self._clocks.items() if each[0] > oldest_ms}
        if newest := heapq.nlargest(2, (time_ns for _, time_ns in self._clocks.values())):
            self._unsaved += (fixes := self.fuser.advance(newest[-1]))
            self._fixes |= {each.target_id: (published_ms, each) for each in fixes}
            self._has_changed |= bool(fixes)

    def _forget_old(self) -> bool:
        now_ms, count = time.time_ns() // 10**6, len(self._latest) + len(self._fixes)
        self._latest = {k: v for k, v in self._latest.items() if abs(now_ms - v[0]) < PRESENT_MS}
        self._fixes = {k: v for k, v in self._fixes.items() if abs(now_ms - v[0]) < PRESENT_MS}
        self._has_changed |= (has_lost := len(self._latest) + len(self._fixes) < count)
        return has_lost

    def _describe(self) -> Situation:
        fixes = [fix for name, (_, fix) in self._fixes.items() if name in self.fuser.fixes]
        situation = Situation(sequence=self._sequence, fixes=fixes)
        seen = ((r, pose, each) for _, r, pose in self._latest.values() for each in r.detections)
        for result, pose, detection in itertools.islice(seen, MAX_SIGHTINGS):
            fix = self.fuser.fix_of((result.camera_id, detection.track_id))
            situation.sightings.add(
                camera_id=result.camera_id,
                time=result.capture_time,
                detection=detection,
                origin=pose and place_of(pose),
                target_id=fix.target_id if fix and fix.target_id in self._fixes else "",
            )
        return situation
