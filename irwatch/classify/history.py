"""Each track's last two seconds or so: a crop and a few numbers from each frame."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load, save

from irwatch.classify.crops import cut, pitch_for
from irwatch.track.track import Track
from irwatch.types import SECOND, Pixels
from irwatch.v1.state_pb2 import HistoryState

SAMPLES = 48
# A faster camera's frames are thinned out, so that the samples still span a wing beat.
MIN_INTERVAL_NS = SECOND // 40


class Values(NamedTuple):
    seconds: float  # Since the track began.
    x: float  # On the sensor.
    y: float
    travel_x: float  # Across the scene, since the track began.
    travel_y: float
    is_seen: float
    score: float
    strength: float


class Sample(NamedTuple):
    values: Sequence[float]  # As in Values.
    crop: Pixels


def centre_of(track: Track) -> complex:
    """The filter lags behind a target that darts."""
    seen = track.measurement
    return complex(seen.x, seen.y) if seen else track.place


class Histories:
    """From its `snapshot()` and its last SAMPLES memories, a new one goes on as this one would."""

    def __init__(self, snapshot: bytes = b"", memories: Sequence[bytes] = ()) -> None:
        self.is_new = False  # The last frame has changed `memory()`.
        self._state = HistoryState.FromString(snapshot)
        self._samples: dict[int, deque[Sample]] = {}
        stored = list(map(load, memories))
        if stored and stored[-1]["time"][0] == self._state.sampled_ns:
            for each in stored:
                samples = map(Sample, each["values"].tolist(), each["crops"])
                self._append(dict(zip(each["numbers"].tolist(), samples, strict=True)))

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def memory(self) -> bytes:
        values, crops = zip(*(each[-1] for each in self._samples.values()), strict=True)
        return save(
            {
                "time": np.array([self._state.sampled_ns]),
                "numbers": np.array(list(self._samples)),
                "values": np.array(values, float),
                "crops": np.array(crops),
            }
        )

    def __getitem__(self, track: Track) -> Sequence[Sample]:
        """Oldest first."""
        return self._samples[track.number]

    def add(self, tracks: Sequence[Track], pixels: Pixels, time_ns: int) -> None:
        last_ns = self._state.sampled_ns
        self.is_new = bool(tracks) and not (last_ns and 0 <= time_ns - last_ns < MIN_INTERVAL_NS)
        if self.is_new:
            self._state.sampled_ns = time_ns
            self._append({track.number: _sample(track, pixels, time_ns) for track in tracks})

    def _append(self, samples: dict[int, Sample]) -> None:
        """The other tracks have ended."""
        old = self._samples
        self._samples = {number: old.get(number) or deque(maxlen=SAMPLES) for number in samples}
        for number, sample in samples.items():
            self._samples[number].append(sample)


def _sample(track: Track, pixels: Pixels, time_ns: int) -> Sample:
    centre, seen = centre_of(track), track.measurement
    values = Values(
        (time_ns - track.start_ns) / SECOND,
        centre.real,
        centre.imag,
        centre.real - track.origin_x,
        centre.imag - track.origin_y,
        seen is not None,
        seen.score if seen else 0,
        seen.strength if seen else 0,
    )
    return Sample(values, cut(pixels, centre, pitch_for(track.extent)))
