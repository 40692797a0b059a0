"""A causal tracker for targets a few pixels wide.

Such boxes barely overlap from frame to frame, so matching is by distance. Each track sums the
log-odds of its detections, and is reported only while that evidence is high enough.
"""

import math
import secrets

import numpy as np
from scipy.optimize import linear_sum_assignment

from irwatch.limits import MAX_SIDE
from irwatch.results.build import make_detection, rounded
from irwatch.track.settings import TrackerSettings
from irwatch.track.track import Measurement, Track
from irwatch.types import SECOND, Detections, Offset
from irwatch.v1.state_pb2 import MotionState, TrackerState, TrackState
from irwatch.v1.types_pb2 import Detection

Pair = tuple[Track, int]  # With its measurement's number.

UNMATCHED = 1e9
# The scene's speed is averaged over about this long, as a track's is by its filter.
PAN_SECONDS = 0.1


class Tracker:
    """Tracks one camera. Give `update` its frames in order."""

    def __init__(self, snapshot: bytes = b"", settings: TrackerSettings | None = None) -> None:
        self.settings = settings or TrackerSettings()
        state = TrackerState.FromString(snapshot)
        names = TrackState.DESCRIPTOR.fields_by_name
        self._time_ns, self.shape = state.time_ns, tuple(state.shape)
        self._offset, self.pan = (state.camera.x, state.camera.y), (state.pan_x, state.pan_y)
        self._tracks = [
            Track(**{name: getattr(each, name) for name in names}) for each in state.tracks
        ]

    def snapshot(self) -> bytes:
        """The state from which a new tracker goes on exactly as this one would."""
        return TrackerState(
            time_ns=self._time_ns,
            tracks=[TrackState(**vars(track)) for track in self._tracks],
            camera=MotionState(x=self._offset[0], y=self._offset[1]),
            pan_x=self.pan[0],
            pan_y=self.pan[1],
            shape=self.shape,
        ).SerializeToString()

    def update(
        self,
        found: Detections,
        time_ns: int,
        offset: Offset = (0, 0),
        shape: tuple[int, ...] = (MAX_SIDE, MAX_SIDE),
    ) -> list[Detection]:
        """The confirmed tracks in the frame of `shape` that was captured at `time_ns`."""
        settings = self.settings
        self.resize(shape)
        self._advance(time_ns, offset)
        # A camera slower than the memory still gets one try at each track.
        self._tracks = [t for t in self._tracks if t.misses == 1 or self._is_remembered(t)]

        unused = _measurements_in(found)
        confirmed = [track for track in self._tracks if track.track_id]
        # The trusted choose first, so that clutter steals no detection from a real track.
        trusted = [track for track in confirmed if self._is_trusted(track)]
        pairs = self._pair(trusted, unused, settings.min_score)
        unused = self._extend(
            self._without_merged(pairs, trusted, unused), unused, {n for _, n in pairs}
        )
        unused = self._match(
            [t for t in self._tracks if not t.track_id], unused, settings.min_score
        )
        jolted = [t for t in confirmed if t.misses and self._is_trusted(t)]
        unused = self._match(jolted, unused, settings.neutral_at_rest, settings.jump)

        for track in self._tracks:
            if track.misses:
                track.evidence = max(0, track.evidence - settings.miss_cost)
            elif not track.track_id and self._is_confirmed(track):
                self._identify(track)
        self._tracks = [
            track for track in self._tracks if track.track_id or self._is_promising(track)
        ]
        self._tracks += [
            Track.start(measurement, time_ns, settings)
            for measurement in unused
            if measurement.score >= settings.start_score
        ]
        return self.current()

    def current(self) -> list[Detection]:
        """The last frame's tracks again."""
        return [self._report(track) for track in self._tracks if self._is_reported(track)]

    def sigmas(self) -> dict[str, float]:
        """For each track that still has its ID, the standard deviation of its place."""
        return {t.track_id: math.sqrt(t.position_variance) for t in self._tracks if t.track_id}

    def resize(self, shape: tuple[int, ...]) -> None:
        if shape != self.shape:
            self._tracks, self.shape = [], shape

    def _advance(self, time_ns: int, offset: Offset) -> None:
        seconds = max(0, time_ns - self._time_ns) / SECOND
        x, y = offset[0] - self._offset[0], offset[1] - self._offset[1]
        for track in self._tracks:
            track.predict(seconds, track.process_noise)
            track.slide(x, y)
            track.misses += 1
        span = PAN_SECONDS + seconds
        self.pan = (self.pan[0] * PAN_SECONDS + x) / span, (self.pan[1] * PAN_SECONDS + y) / span
        self._time_ns, self._offset = time_ns, offset

    def _match(
        self,
        tracks: list[Track],
        measurements: list[Measurement],
        min_score: float,
        jump: float = 0,
    ) -> list[Measurement]:
        """Extends tracks, and returns the unused measurements."""
        pairs = self._pair(tracks, measurements, min_score, jump)
        if jump:  # The picture moved, not the target: keep the jump out of its velocity.
            for track, _ in pairs:
                track.position_variance += jump**2
                track.velocity_variance += self.settings.start_speed**2
        return self._extend(pairs, measurements, {number for _, number in pairs})

    def _extend(
        self, pairs: list[Pair], measurements: list[Measurement], used: set[int]
    ) -> list[Measurement]:
        for track, number in pairs:
            track.extend(measurements[number], self._time_ns, self.settings)
        return [
            measurement for number, measurement in enumerate(measurements) if number not in used
        ]

    def _without_merged(
        self, pairs: list[Pair], tracks: list[Track], measurements: list[Measurement]
    ) -> list[Pair]:
        """Where targets cross, one detection stands for several, and would mislead a track."""
        seen = {id(track) for track, _ in pairs}
        merged: dict[int, list[Track]] = {}
        for hidden in tracks:
            if id(hidden) not in seen and hidden.hidden < self.settings.hidden_frames:
                for front, number in pairs:
                    if hidden.touches(measurements[number]):
                        merged.setdefault(number, [front]).append(hidden)
                        hidden.hidden += 1
                        break
        for number, group in merged.items():
            for track in group:
                track.extend_merged(measurements[number], self._time_ns)
        return [pair for pair in pairs if pair[1] not in merged]

    def _pair(
        self,
        tracks: list[Track],
        measurements: list[Measurement],
        min_score: float,
        jump: float = 0,
    ) -> list[Pair]:
        """The likeliest one-to-one pairing."""
        if not tracks or not measurements:
            return []
        if len(tracks) == len(measurements) == 1:  # The commonest case needs no arrays.
            [track], [one] = tracks, measurements
            squared = (one.x - track.x) ** 2 + (one.y - track.y) ** 2
            is_near = squared <= max(self._reach(track), jump) ** 2
            return [(track, 0)] if is_near and one.score >= min_score else []
        seen = np.array([measurement[:5] for measurement in measurements])
        expected = np.array(
            [(t.x, t.y, t.width + t.height, t.innovation_variance, self._reach(t)) for t in tracks]
        )[..., None]
        x, y, size, variance, reach = expected.swapaxes(0, 1)
        squared = (seen[:, 0] - x) ** 2 + (seen[:, 1] - y) ** 2
        allowed = (squared <= np.maximum(reach, jump) ** 2) & (seen[:, 4] >= min_score)
        unlike = np.log((seen[:, 2] + seen[:, 3]) / size) ** 2 / (2 * 0.25**2)
        cost = squared / (2 * variance) + np.log(variance / seen[:, 4]) + np.minimum(unlike, 4)
        rows, columns = linear_sum_assignment(np.where(allowed, cost, UNMATCHED))
        return [
            (tracks[row], n)
            for row, n in zip(rows.tolist(), columns.tolist(), strict=True)
            if allowed[row, n]
        ]

    def _reach(self, track: Track) -> float:
        return math.sqrt(self.settings.gate * track.innovation_variance)

    def _identify(self, track: Track) -> None:
        """A newly confirmed track is the nearest lost one within reach, or else a new target.

        A lost track takes no single detection itself: far from where it was last seen, that is as
        likely a glint.
        """

        def distance(other: Track) -> float:
            return math.hypot(other.x - track.x, other.y - track.y)

        lost = [
            other
            for other in self._tracks
            if other.track_id
            and other.misses >= min(track.hits, self.settings.confirm_hits)
            and distance(other)
            <= min(self._reach(other) + self.settings.jump, 3 * self.settings.jump)
        ]
        if lost:
            former = min(lost, key=distance)
            track.track_id, track.classes = former.track_id, former.classes
            track.hits, track.has_moved = (
                track.hits + former.hits,
                track.has_moved or former.has_moved,
            )
            former.track_id, former.evidence = "", 0
        else:
            track.track_id = secrets.token_hex(10)  # 80 random bits need no shared counter.

    def _is_promising(self, track: Track) -> bool:
        """One that is seen in every frame may yet move, however little evidence it has."""
        return track.evidence > 0 or (not track.misses and track.score >= self.settings.start_score)

    def _is_confirmed(self, track: Track) -> bool:
        settings = self.settings
        return track.hits >= settings.confirm_hits and track.evidence >= settings.confirm_evidence

    def _is_remembered(self, track: Track) -> bool:
        return self._time_ns - track.seen_ns <= self.settings.memory_seconds * SECOND

    def _is_recent(self, track: Track) -> bool:
        return self._time_ns - track.seen_ns <= self.settings.coast_seconds * SECOND

    def _is_trusted(self, track: Track) -> bool:
        # After a gap in the frames, a track has not been looked for since it was last seen.
        recent = track.misses == 1 or self._is_recent(track)
        return (
            bool(track.track_id) and recent and track.evidence >= self.settings.confirm_evidence / 2
        )

    def _is_reported(self, track: Track) -> bool:
        in_view = 0 <= track.x <= self.shape[1] and 0 <= track.y <= self.shape[0]
        return self._is_trusted(track) and (
            not track.misses or (in_view and self._is_recent(track))
        )

    def _report(self, track: Track) -> Detection:
        box = (track.x - track.width / 2, track.y - track.height / 2, track.width, track.height)
        detection = make_detection(box, track.score, track.class_probabilities(self.settings))
        detection.track_id, detection.coasting = track.track_id, track.misses > 0
        detection.velocity.x = rounded(track.vx + self.pan[0])
        detection.velocity.y = rounded(track.vy + self.pan[1])
        return detection


def _measurements_in(found: Detections) -> list[Measurement]:
    return [
        Measurement(x + width / 2, y + height / 2, width, height, score, classes)
        for (x, y, width, height), score, classes in found.rows()
    ]
