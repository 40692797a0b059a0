"""A causal tracker for targets a few pixels wide.

Each track sums the log-odds of its measurements, so faint ones add up along a path. It is confirmed
once the sum is high enough. That says that something is there, and not what it is.
"""

from collections.abc import Callable

import numpy as np

from irwatch.classes import CLUTTER
from irwatch.geometry.similarity import IDENTITY, Similarity
from irwatch.limits import MAX_DETECTIONS
from irwatch.track.assignment import Pair, assign
from irwatch.track.measurements import Measurement
from irwatch.track.settings import TrackerSettings
from irwatch.track.track import Track
from irwatch.types import SECOND
from irwatch.v1.state_pb2 import TrackerState, TrackState

# Looks for a track that has no measurement, right where it is expected.
Follow = Callable[[Track], Measurement | None]

# The scene's speed is averaged over about this long, as a track's is by its filter.
PAN_SECONDS = 0.1
CROWDED_NS = 3 * SECOND
MAX_TRACKS = 2 * MAX_DETECTIONS
_STORED = tuple(TrackState.DESCRIPTOR.fields_by_name)


class Tracker:
    """Tracks one camera. Give `update` its frames in order."""

    def __init__(self, snapshot: bytes = b"", settings: TrackerSettings | None = None) -> None:
        self.settings = settings or TrackerSettings()
        self._state = state = TrackerState.FromString(snapshot)
        self.tracks = [Track(**{n: getattr(each, n) for n in _STORED}) for each in state.tracks]
        for track in self.tracks:
            track.classes = list(track.classes)
        del state.tracks[:]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self._state.shape)

    @property
    def time_ns(self) -> int:
        return self._state.time_ns

    @property
    def interval(self) -> float:
        """The seconds between two frames, gaps aside."""
        return self._state.interval

    @property
    def pan(self) -> complex:
        """How fast the scene slides, in pixels a second."""
        return complex(self._state.pan_x, self._state.pan_y)

    def snapshot(self) -> bytes:
        """The state from which a new tracker goes on exactly as this one would."""
        tracks = [
            TrackState(**{name: getattr(each, name) for name in _STORED}) for each in self.tracks
        ]
        return self._state.SerializeToString() + TrackerState(tracks=tracks).SerializeToString()

    def stays_crowded(self, is_crowded: bool) -> bool:
        """Takes the last frame's verdict. The count wavers, so the verdict lasts a while."""
        if is_crowded:
            self._state.crowded_ns = self.time_ns + CROWDED_NS
        return self.time_ns < self._state.crowded_ns

    def resize(self, shape: tuple[int, ...]) -> None:
        if shape != self.shape:
            self.tracks, self._state.shape[:] = [], shape

    def update(
        self,
        measurements: list[Measurement],
        time_ns: int,
        step: Similarity = IDENTITY,
        follow: Follow | None = None,
    ) -> None:
        """Takes the frame that was captured at `time_ns`, after the camera has moved by `step`."""
        settings, before_ns = self.settings, self.time_ns
        self._advance(time_ns, step)
        # The last frame's targets choose first, so that clutter steals nothing from them.
        targets: list[Track] = []
        rest: list[Track] = []
        for track in self.tracks:
            is_held = track.is_held(before_ns, settings)
            if is_held and track.track_id and track.label != CLUTTER:
                targets.append(track)
            elif is_held or track.is_dormant or not track.is_confirmed:
                rest.append(track)
        pairs = assign(targets, measurements, settings)
        unused = self._extend(self._without_merged(pairs, targets), measurements, pairs)
        unused = self._recover(self._match(rest, unused))
        for track in self.tracks:
            is_followed = track.misses and not track.is_dormant and track.evidence > 0
            if follow and is_followed and (found := follow(track)) and not self._is_taken(found):
                track.extend(found, time_ns, settings)

        for track in self.tracks:
            if track.misses and not track.is_dormant:
                track.evidence = max(0, track.evidence - settings.miss_cost)
        self.tracks = [track for track in self.tracks if self._goes_on(track)]
        self._merge_duplicates()
        new = [each for each in unused if each.starts_track(settings) and not self._is_taken(each)]
        for measurement in new[: MAX_TRACKS - len(self.tracks)]:
            self._state.started += 1
            self.tracks.append(Track.start(self._state.started, measurement, time_ns, settings))

    def _advance(self, time_ns: int, step: Similarity) -> None:
        state, settings = self._state, self.settings
        seconds = max(0, time_ns - state.time_ns) / SECOND
        usual = max(settings.memory_seconds, settings.gap_intervals * (state.interval or seconds))
        is_set_back = time_ns < state.time_ns  # The clock, which leaves no age or wait true.
        is_gap = is_set_back or seconds > min(usual, settings.slowest_seconds)
        if is_gap:
            is_short, state.crowded_ns = seconds <= settings.outage_seconds and not is_set_back, 0
            self.tracks = [track for track in self.tracks if track.track_id and is_short]
        for track in self.tracks:
            if is_gap:
                track.lose(time_ns, settings)
            else:
                track.predict(seconds, track.process_noise)
            if step != IDENTITY:
                track.move_with_scene(step)
            track.misses, track.measurement = track.misses + 1, None
        middle = complex(*self.shape[::-1]) / 2
        pan = (self.pan * PAN_SECONDS + step(middle) - middle) / (PAN_SECONDS + seconds)
        # After a gap, a second as long is a slower camera's interval, and a shorter one is a gap.
        is_usual = not is_gap or abs(seconds - state.gap) < 0.1 * seconds
        if state.time_ns and is_usual:
            state.interval = seconds
        state.gap = seconds * is_gap
        state.time_ns, state.pan_x, state.pan_y = time_ns, pan.real, pan.imag

    def _match(self, tracks: list[Track], measurements: list[Measurement]) -> list[Measurement]:
        """Extends tracks, and returns the unused measurements."""
        pairs = assign(tracks, measurements, self.settings)
        return self._extend(pairs, measurements, pairs)

    def _extend(
        self, pairs: list[Pair], measurements: list[Measurement], used: list[Pair]
    ) -> list[Measurement]:
        for track, measurement in pairs:
            track.extend(measurement, self.time_ns, self.settings)
        taken = {measurement for _, measurement in used}
        return [each for each in measurements if each not in taken]

    def _recover(self, measurements: list[Measurement]) -> list[Measurement]:
        """Far from where a track was last seen, only a sure measurement is likelier it than not."""
        settings, now = self.settings, self.time_ns
        lost = [
            track
            for track in self.tracks
            if track.misses and track.is_confirmed and not track.is_dormant
            if track.unseen_seconds(now) <= settings.recover_seconds
        ]
        sure = [each for each in measurements if each.is_sure(settings)] if lost else []
        pairs = assign(lost, [each for each in sure if not self._is_taken(each)], settings)
        measurements = self._extend(pairs, measurements, pairs)
        jolted = [t for t in lost if t.misses and t.is_held(now, settings)]
        sure = [each for each in measurements if each.score >= settings.sure_score]
        pairs = assign(jolted, sure, settings, settings.jump)
        for track, _ in pairs:  # The picture moved, not the target: keep it out of the velocity.
            track.position_variance += settings.jump**2
            track.velocity_variance += settings.start_speed**2
        return self._extend(pairs, measurements, pairs)

    def _without_merged(self, pairs: list[Pair], tracks: list[Track]) -> list[Pair]:
        """Where targets cross, one detection stands for several, and would mislead a track."""
        seen = {track.number for track, _ in pairs}
        merged: dict[Measurement, list[Track]] = {}
        for hidden in tracks:
            may_hide = hidden.track_id and hidden.hidden < self.settings.hidden_frames
            if may_hide and hidden.number not in seen:
                for front, measurement in pairs:
                    # One that flies along with the other is a second track on the same target.
                    speed = abs(front.velocity - hidden.velocity)
                    if front.track_id and speed > 5 and hidden.touches(measurement):
                        merged.setdefault(measurement, [front]).append(hidden)
                        hidden.hidden += 1
                        break
        for measurement, group in merged.items():
            for track in group:
                track.extend_merged(measurement, self.time_ns)
        return [pair for pair in pairs if pair[1] not in merged]

    def _merge_duplicates(self) -> None:
        """Two tracks that keep together are on one thing, or on a thing and its part."""
        seen = [t for t in self.tracks if t.is_confirmed and not t.misses and not t.is_dormant]
        if len(seen) < 2:
            return
        places, velocities, extents = np.array([(t.place, t.velocity, t.extent) for t in seen]).T
        close = (
            np.abs(places - places[:, None])
            < 2.5 + np.maximum(extents.real, extents.real[:, None]) * 0.45
        )
        along = np.abs(velocities - velocities[:, None]) < 10 + np.abs(velocities) / 3
        for first, second in zip(*np.triu(close & along, 1).nonzero(), strict=True):
            older, newer = seen[first], seen[second]
            if older.evidence and newer.evidence:
                is_whole = newer.extent > 1.7 * older.extent and newer.detected_ns == self.time_ns
                kept, dropped = (newer, older) if is_whole else (older, newer)
                kept.track_id = older.track_id or newer.track_id
                dropped.evidence = 0
                self.tracks.remove(dropped)

    def _is_taken(self, measurement: Measurement) -> bool:
        """Whether it is a part of something that has been seen in this frame."""
        return any(
            not track.misses
            and 1.5 * track.extent >= measurement.width
            and track.covers(measurement)
            for track in self.tracks
        )

    def _goes_on(self, track: Track) -> bool:
        settings, unseen = self.settings, track.unseen_seconds(self.time_ns)
        if not track.is_confirmed:
            return track.evidence > 0
        if track.track_id and not track.is_dormant:
            return unseen <= settings.memory_seconds or track.misses <= settings.memory_frames
        return unseen <= settings.recover_seconds
