"""Brings every camera track's bearing to one moment, as a ray with its error and its rate."""

import functools
import math
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from irwatch.geometry.camera import focal_length, pointing_error
from irwatch.geometry.earth import Array, directions_at, local_axes, points_at
from irwatch.types import SECOND
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.types_pb2 import Detection, FrameResult

Numbers = NDArray[np.intp]
Key = tuple[str, str]  # A camera's ID, and a track's.

# A track's rate comes from up to this many samples, no older than this.
SAMPLES, RATE_SECONDS = 6, 1.5
# A bearing is carried this far in time, and a slow camera's by one and a half frames.
FRESH_SECONDS, MAX_FRESH_SECONDS = 0.6, 1.6
MIN_ERROR = math.radians(0.002)
MAX_WAITING = 250


class Rays(NamedTuple):
    """A row for each track. Lengths are in metres, and angles in radians."""

    keys: list[Key]
    detections: list[Detection]
    cameras: Array  # A number for each.
    origins: Array
    directions: Array
    axes: Array  # (rays, 2, 3): across it, along the horizon and upwards.
    errors: Array  # (rays, 2): along those axes.
    rates: Array  # Of the direction, a second.
    rate_errors: Array
    ages: Array  # The seconds by which it was carried.
    pixels: Array  # The angle of one.


class _Frame(NamedTuple):
    time_ns: int
    result: FrameResult
    pose: Pose


class _Track:
    __slots__ = ("detection", "place", "row", "seen_ns", "time_ns")

    def __init__(self, row: int) -> None:
        self.row, self.time_ns, self.seen_ns = row, 0, 0  # A repeat is seen, but is no sample.
        self.detection: Detection
        self.place: tuple[float, ...] = ()


class RayBuffer:
    def __init__(self) -> None:
        self._waiting: dict[str, deque[_Frame]] = {}
        self._numbers: dict[str, int] = {}
        self._tracks: dict[Key, _Track] = {}
        self._free_rows: list[int] = []
        self._epoch_ns = 0  # Times in the arrays are seconds since this.
        self._times, self._samples = np.empty((0, SAMPLES)), np.empty((0, SAMPLES, 3))
        # Of its last sample: the origin, the camera's up, stated rate, errors, pixel and camera.
        self._last = np.empty((0, 13))

    def add(self, result: FrameResult, pose: Pose) -> None:
        waiting = self._waiting.setdefault(result.camera_id, deque(maxlen=MAX_WAITING))
        waiting.append(_Frame(corrected_time(result, pose), result, pose))

    def idle_until(self) -> float:
        """The time before which it has nothing to give."""
        first = (waiting[0].time_ns for waiting in self._waiting.values())
        return 0 if self._tracks else min(first, default=math.inf)

    def at(self, time_ns: int) -> Rays:
        self._epoch_ns = self._epoch_ns or time_ns
        self._take(list(self._nearest_frames(time_ns)))
        oldest_ns = time_ns - round(MAX_FRESH_SECONDS * SECOND)
        for key in [key for key, each in self._tracks.items() if each.seen_ns < oldest_ns]:
            self._free_rows.append(self._tracks.pop(key).row)
        rows = np.array([each.row for each in self._tracks.values()], int)
        times, samples, last = self._times[rows], self._samples[rows], self._last[rows]
        ages = (time_ns - self._epoch_ns) / SECOND - times[:, -1]
        steps = np.nan_to_num(np.diff(times[:, -3:], axis=1).min(axis=1))
        is_fresh = np.abs(ages) <= np.clip(1.5 * steps, FRESH_SECONDS, MAX_FRESH_SECONDS)
        times, samples, last, ages = (each[is_fresh] for each in (times, samples, last, ages))
        rates, rate_errors = _rates(times, samples, last[:, 6:9], last[:, 9:11].max(axis=1))
        directions = _unit(samples[:, -1] + rates * ages[:, None])
        across = _unit(np.cross(directions, last[:, 3:6]) + 1e-12)
        tracks = [item for item, fresh in zip(self._tracks.items(), is_fresh, strict=True) if fresh]
        return Rays(
            [key for key, _ in tracks],
            [each.detection for _, each in tracks],
            last[:, 12],
            last[:, :3],
            directions,
            np.stack([across, np.cross(across, directions)], 1),
            np.hypot(last[:, 9:11], (rate_errors * ages)[:, None]),
            rates,
            rate_errors,
            ages,
            last[:, 11],
        )

    def _nearest_frames(self, time_ns: int) -> Iterator[_Frame]:
        """One of each camera. Averaging more would hide that most of their error is the mount's."""
        for camera_id, waiting in list(self._waiting.items()):
            while len(waiting) > 1 and waiting[0].time_ns + waiting[1].time_ns <= 2 * time_ns:
                waiting.popleft()
            if waiting[0].time_ns <= time_ns + SECOND // 20:
                yield waiting.popleft()
            if not waiting:
                del self._waiting[camera_id]

    def _take(self, frames: list[_Frame]) -> None:
        rows, values, sources = [], [], []
        for number, (time_ns, result, _) in enumerate(frames):
            camera_id = result.camera_id
            for place, each in enumerate(result.detections):
                if each.coasting or not each.HasField("bearing"):
                    continue
                key, b = (camera_id, each.track_id or f"#{place}"), each.bearing
                track = self._tracks.get(key) or self._tracks.setdefault(
                    key, _Track(self._new_row())
                )
                seen = (b.azimuth, b.elevation, b.azimuth_rate, b.elevation_rate)
                track.seen_ns = max(track.seen_ns, time_ns)
                # A repeated picture gives a moving target's last bearing again.
                if time_ns <= track.time_ns or (seen == track.place and (seen[2] or seen[3])):
                    continue
                track.time_ns, track.place, track.detection = time_ns, seen, each
                rows.append(track.row)
                values.append((*seen, b.azimuth_error, b.elevation_error))
                sources.append(number)
        if rows:
            self._store(np.array(rows), np.array(values), frames, np.array(sources))

    def _store(self, rows: Numbers, values: Array, frames: list[_Frame], sources: Numbers) -> None:
        frame_rows = np.array([self._described(each) for each in frames])[sources]
        axes, times = frame_rows[:, 3:12].reshape(-1, 3, 3), frame_rows[:, 12]
        now, later = (
            directions_at(*(values[:, :2] + step * values[:, 2:4]).T) for step in (0, 0.01)
        )
        now, later = (np.einsum("ni,nij->nj", each, axes) for each in (now, later))
        errors = np.radians(np.where(values[:, 4:] > 0, values[:, 4:], frame_rows[:, 13:14]))
        errors[:, 0] *= np.cos(np.radians(values[:, 1]))
        last = [
            frame_rows[:, :3],
            axes[:, 2],
            (later - now) / 0.01,
            errors.clip(MIN_ERROR),
            frame_rows[:, 14:],
        ]
        self._last[rows] = np.hstack(last)
        self._times[rows] = np.hstack([self._times[rows, 1:], times[:, None]])
        self._samples[rows] = np.hstack([self._samples[rows, 1:], now[:, None]])

    def _described(self, frame: _Frame) -> list[float]:
        time_ns, result, pose = frame
        has_scale = result.width and pose.horizontal_fov
        return [
            *_mount(pose.latitude, pose.longitude, pose.altitude),
            (time_ns - self._epoch_ns) / SECOND,
            pointing_error(pose),
            1 / focal_length(pose, result.width) if has_scale else math.nan,
            self._numbers.setdefault(result.camera_id, len(self._numbers)),
        ]

    def _new_row(self) -> int:
        if not self._free_rows:
            count = len(self._times)
            self._free_rows = list(range(count, 2 * count + 16))
            self._times, self._samples, self._last = (
                np.concatenate([each, np.zeros((count + 16, *each.shape[1:]))])
                for each in (self._times, self._samples, self._last)
            )
        self._times[row := self._free_rows.pop()] = np.nan
        return row


def corrected_time(result: FrameResult, pose: Pose) -> int:
    time = result.capture_time
    return time.seconds * SECOND + time.nanos + round(pose.clock_offset * SECOND)


@functools.lru_cache(4096)
def _mount(latitude: float, longitude: float, altitude: float) -> list[float]:
    axes = local_axes(latitude, longitude).ravel()
    return [*points_at(latitude, longitude, altitude).tolist(), *axes.tolist()]


def _rates(times: Array, samples: Array, stated: Array, errors: Array) -> tuple[Array, Array]:
    """A line through the recent samples. With only one, the tracker's own rate, which is rough."""
    is_used = times >= times[:, -1:] - RATE_SECONDS
    counts = is_used.sum(axis=1)
    centred = np.where(is_used, times - np.nanmean(times, axis=1, keepdims=True, where=is_used), 0)
    spread = (centred**2).sum(axis=1).clip(1e-9)
    offsets = (samples - samples[:, -1:]) * is_used[..., None]
    rates = np.einsum("ns,nsj->nj", centred, offsets) / spread[:, None]
    rest = (offsets - offsets.sum(axis=1, keepdims=True) / counts[:, None, None]) * is_used[
        ..., None
    ]
    squares = ((rest - centred[..., None] * rates[:, None]) ** 2).sum(axis=(1, 2))
    # The scatter is the noise, which the stated error only bounds.
    noise = np.where(counts > 3, np.sqrt(squares / (2 * (counts - 2).clip(1))), errors)
    is_alone = counts < 2
    return np.where(is_alone[:, None], stated, rates), np.where(
        is_alone, 0.05, noise / np.sqrt(spread)
    )


def _unit(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
