"""One target, and the evidence for what it is."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from irwatch.models.peaks import MIN_SEPARATION, logit
from irwatch.track.kalman import Motion
from irwatch.track.settings import TrackerSettings

SETTLING_HITS = 2


class Measurement(NamedTuple):
    """One detection. Its place is its centre."""

    x: float
    y: float
    width: float
    height: float
    score: float
    classes: list[float]


@dataclass
class Track(Motion):
    """Its place is in the picture, but its velocity is against the scene."""

    track_id: str  # Empty until it is confirmed.
    width: float
    height: float
    score: float  # A running mean.
    evidence: float  # The summed log-odds of its detections.
    hits: int
    misses: int  # In a row.
    seen_ns: int
    classes: list[float]  # A running mean of each class's log-probability.
    # The point of the scene at which it was first seen, and whether it has ever left it.
    origin_x: float
    origin_y: float
    has_moved: bool
    hidden: int  # Frames in a row that it has spent behind another target.
    process_noise: float  # The filter's acceleration noise, which follows how the target flies.

    @classmethod
    def start(cls, measurement: Measurement, time_ns: int, settings: TrackerSettings) -> "Track":
        x, y, width, height, score, classes = measurement
        track = cls(
            x, y, 0, 0, 0, 0, settings.start_speed**2,
            "", width, height, score, 0, 1, 0, time_ns,
            _logarithms(classes), x, y, False, 0, settings.process_noise,
        )  # fmt: skip
        track.position_variance = track.measurement_variance
        track.evidence = max(0, track._weigh(score, settings))
        return track

    @property
    def measurement_variance(self) -> float:
        """A large target's centre is less certain."""
        return 1.5**2 + 0.01 * self.width * self.height

    @property
    def innovation_variance(self) -> float:
        return self.position_variance + self.measurement_variance

    def touches(self, measurement: Measurement) -> bool:
        """Whether the detector would have seen it as a part of that."""
        return (
            abs(self.x - measurement.x) < (self.width + measurement.width) / 3 + MIN_SEPARATION
            and abs(self.y - measurement.y)
            < (self.height + measurement.height) / 3 + MIN_SEPARATION
        )

    def extend_merged(self, measurement: Measurement, time_ns: int) -> None:
        """It is somewhere in a detection that it shares with others."""
        self.measure(
            measurement.x, measurement.y, (measurement.width + measurement.height) ** 2 / 5
        )
        self.misses, self.seen_ns = 0, time_ns

    def slide(self, x: float, y: float) -> None:
        """Moves with the scene, as the camera turns."""
        self.x, self.y = self.x + x, self.y + y
        self.origin_x, self.origin_y = self.origin_x + x, self.origin_y + y
        self.position_variance += 0.04 * (x * x + y * y)

    def extend(self, measurement: Measurement, time_ns: int, settings: TrackerSettings) -> None:
        surprise = (
            (measurement.x - self.x) ** 2 + (measurement.y - self.y) ** 2
        ) / self.innovation_variance
        change = min(4, 0.85 + surprise / 5)  # It falls while the predictions are good.
        self.process_noise = min(
            max(self.process_noise * change, settings.min_process_noise), settings.max_process_noise
        )
        self.measure(measurement.x, measurement.y, self.measurement_variance)
        self.hits, self.misses, self.hidden, self.seen_ns = self.hits + 1, 0, 0, time_ns
        self.width += (measurement.width - self.width) / 2
        self.height += (measurement.height - self.height) / 2
        self.score += (measurement.score - self.score) / 4
        share = 1 / min(self.hits, settings.class_memory)
        self.classes = [
            old + (new - old) * share
            for old, new in zip(self.classes, _logarithms(measurement.classes), strict=True)
        ]
        if self.hits <= SETTLING_HITS:  # Until then it may have hopped from one glint to another.
            self.origin_x, self.origin_y = self.x, self.y
        away = math.hypot(self.x - self.origin_x, self.y - self.origin_y)
        self.has_moved |= away > settings.travel + max(self.width, self.height) / 5
        evidence = self.evidence + self._weigh(measurement.score, settings)
        self.evidence = min(max(0, evidence), settings.max_evidence)

    def class_probabilities(self, settings: TrackerSettings) -> list[float]:
        """Measurements of one target err together, so they are averaged, and not multiplied."""
        odds = [math.exp(settings.class_sharpness * each) for each in self.classes]
        return [each / sum(odds) for each in odds]

    def _weigh(self, score: float, settings: TrackerSettings) -> float:
        """Clutter fools the detector in every frame alike, so what never moved needs more."""
        neutral = settings.neutral_moving if self.has_moved else settings.neutral_at_rest
        return logit(score) - logit(neutral) + settings.trust * bool(self.track_id)


def _logarithms(probabilities: list[float]) -> list[float]:
    return [math.log(max(each, 0.005)) for each in probabilities]
