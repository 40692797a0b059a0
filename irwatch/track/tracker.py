"""A causal tracker for targets a few pixels wide.

Such boxes barely overlap from frame to frame, so matching is by distance. Each track sums the
log-odds of its detections, and is reported only while that evidence is high enough.
"""

import math
import secrets
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from irwatch.detect.peaks import logit
from irwatch.results import make_detection
from irwatch.track.kalman import Motion
from irwatch.track.settings import TrackerSettings
from irwatch.types import SECOND, Detections, Offset
from irwatch.v1.state_pb2 import TrackerState, TrackState
from irwatch.v1.types_pb2 import Detection

UNMATCHED = 1e9


@dataclass
class Track(Motion):
    track_id: str  # Empty until it is confirmed.
    width: float
    height: float
    score: float  # A running mean.
    evidence: float
    hits: int
    misses: int  # In a row.
    seen_ns: int

    @property
    def measurement_variance(self) -> float:
        """A large target's centre is less certain."""
        return 1.5**2 + 0.01 * self.width * self.height

    @property
    def innovation_variance(self) -> float:
        return self.position_variance + self.measurement_variance


class Tracker:
    """Tracks one camera. Give `update` its frames in order."""

    def __init__(self, snapshot: bytes = b"", settings: TrackerSettings | None = None) -> None:
        self.settings = settings or TrackerSettings()
        state = TrackerState.FromString(snapshot)
        names = TrackState.DESCRIPTOR.fields_by_name
        self._time_ns = state.time_ns
        self._tracks = [
            Track(**{name: getattr(each, name) for name in names}) for each in state.tracks
        ]

    def snapshot(self) -> bytes:
        """The state from which a new tracker goes on exactly as this one would."""
        tracks = [TrackState(**vars(track)) for track in self._tracks]
        return TrackerState(time_ns=self._time_ns, tracks=tracks).SerializeToString()

    def update(
        self, detections: Detections, time_ns: int, offset: Offset = (0, 0)
    ) -> list[Detection]:
        """The confirmed tracks in the frame captured at `time_ns`."""
        settings = self.settings
        for track in self._tracks:
            track.predict(max(0, time_ns - self._time_ns) / SECOND, settings.acceleration_noise)
            track.misses += 1
        self._time_ns = time_ns
        # A camera slower than the memory still gets one try at each track.
        self._tracks = [t for t in self._tracks if t.misses == 1 or self._is_remembered(t)]

        # Rows of centre x, centre y, width, height and score.
        unused = np.column_stack(
            [detections.centres, detections.boxes[:, 2:], detections.scores]
        ).tolist()
        confirmed = [track for track in self._tracks if track.track_id]
        # The trusted choose first, so that clutter steals no detection from a real track.
        unused = self._match(
            [t for t in confirmed if self._is_reported(t)], unused, settings.min_score
        )
        unused = self._match([t for t in confirmed if t.misses], unused, settings.start_score)
        unused = self._match(
            [t for t in self._tracks if not t.track_id], unused, settings.min_score
        )
        jolted = [t for t in confirmed if t.misses and self._is_reported(t)]
        unused = self._match(jolted, unused, settings.start_score, settings.jump)

        for track in self._tracks:
            if track.misses:
                track.evidence = max(0, track.evidence - settings.miss_cost)
            elif not track.track_id and self._is_confirmed(track):
                track.track_id = secrets.token_hex(10)  # 80 random bits need no shared counter.
        self._tracks = [track for track in self._tracks if track.track_id or track.evidence > 0]
        self._tracks += [self._start(*row) for row in unused if row[4] >= settings.start_score]
        return [self._report(track) for track in self._tracks if self._is_reported(track)]

    def _match(
        self, tracks: list[Track], rows: list[list[float]], min_score: float, jump: float = 0
    ) -> list[list[float]]:
        """Extends tracks by the likeliest one-to-one pairing, and returns the unused rows."""
        if not tracks or not rows:
            return rows
        seen = np.array(rows)
        expected = np.array([(t.x, t.y, t.innovation_variance, self._reach(t)) for t in tracks])
        squared = ((seen[:, :2] - expected[:, None, :2]) ** 2).sum(axis=2)
        variance, reach = expected[:, 2:3], np.maximum(expected[:, 3:], jump)
        allowed = (squared <= reach**2) & (seen[:, 4] >= min_score)
        cost = squared / (2 * variance) + np.log(variance) - np.log(seen[:, 4])
        used = set()
        for track, row in zip(
            *linear_sum_assignment(np.where(allowed, cost, UNMATCHED)), strict=True
        ):
            if allowed[track, row]:
                if jump:  # The picture moved, not the target: keep the jump out of its velocity.
                    tracks[track].position_variance += jump**2
                    tracks[track].velocity_variance += self.settings.start_speed**2
                self._extend(tracks[track], *rows[row])
                used.add(row)
        return [row for number, row in enumerate(rows) if number not in used]

    def _reach(self, track: Track) -> float:
        reach = math.sqrt(self.settings.gate * track.innovation_variance)
        # A lost track must not take a stranger from across the picture. After a gap in the frames
        # it was never looked for, and may have gone as far as the filter allows.
        return min(reach, 3 * self.settings.jump) if track.misses > 1 else reach

    def _start(self, x: float, y: float, width: float, height: float, score: float) -> Track:
        track = Track(
            x, y, 0, 0, 0, 0, self.settings.start_speed**2,
            "", width, height, score, self._weigh(score), 1, 0, self._time_ns,
        )  # fmt: skip
        track.position_variance = track.measurement_variance
        return track

    def _extend(
        self, track: Track, x: float, y: float, width: float, height: float, score: float
    ) -> None:
        track.measure(x, y, track.measurement_variance)
        track.width += (width - track.width) / 2
        track.height += (height - track.height) / 2
        track.score += (score - track.score) / 4
        track.evidence = min(
            max(0, track.evidence + self._weigh(score)), self.settings.max_evidence
        )
        track.hits += 1
        track.misses = 0
        track.seen_ns = self._time_ns

    def _weigh(self, score: float) -> float:
        return logit(score) - logit(self.settings.neutral_score)

    def _is_confirmed(self, track: Track) -> bool:
        settings = self.settings
        return track.hits >= settings.confirm_hits and track.evidence >= settings.confirm_evidence

    def _is_remembered(self, track: Track) -> bool:
        return self._time_ns - track.seen_ns <= self.settings.memory_seconds * SECOND

    def _is_reported(self, track: Track) -> bool:
        recent = self._time_ns - track.seen_ns <= self.settings.coast_seconds * SECOND
        return (
            bool(track.track_id) and recent and track.evidence >= self.settings.confirm_evidence / 2
        )

    def _report(self, track: Track) -> Detection:
        box = (track.x - track.width / 2, track.y - track.height / 2, track.width, track.height)
        detection = make_detection(box, track.score)
        detection.track_id = track.track_id
        detection.velocity.x, detection.velocity.y = round(track.vx, 2), round(track.vy, 2)
        detection.coasting = track.misses > 0
        return detection
