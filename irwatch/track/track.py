"""One thing that is followed, and the evidence for what it is."""

import math
from dataclasses import dataclass, field

from irwatch.classes import CLUTTER
from irwatch.geometry.similarity import Similarity
from irwatch.models.peaks import MIN_SEPARATION
from irwatch.track.kalman import Motion
from irwatch.track.measurements import Measurement
from irwatch.track.settings import TrackerSettings
from irwatch.types import SECOND

# A spot tells little of a target's size, so the detector's is kept for this long.
SIZE_NS = SECOND
NEVER_NS = -(2**62)
# Clutter that is less likely than this to fly is not looked for, but taken when it turns up.
DORMANT_SCORE = 0.1


@dataclass
class Track(Motion):
    """Its place is in the picture, but its velocity is against the scene."""

    number: int  # Within its camera.
    width: float
    height: float
    extent: float  # Its longer side, averaged over longer than a wing beat.
    start_ns: int
    seen_ns: int
    process_noise: float  # The filter's acceleration noise, which follows how the target flies.
    # Where it was first seen: the point of the scene, and the pixel.
    origin_x: float
    origin_y: float
    first_x: float
    first_y: float
    evidence: float = 0  # That anything is there: the summed log-odds of its measurements.
    is_confirmed: bool = False
    hits: int = 1
    misses: int = 0  # In a row.
    hidden: int = 0  # Frames in a row that it has spent behind another target.
    detected_ns: int = 0  # When the detector last saw it, and with what score.
    detected_score: float = 0
    # The classifier's: when and how often it has looked, and the means of what it has said.
    examined_ns: int = 0
    examinations: int = 0
    flying: float = 0  # Log-odds against clutter.
    classes: list[float] = field(default_factory=list)  # Logits.
    # Its verdict: one of LABELS or CLUTTER, with the probabilities of that and of flying at all.
    label: str = ""
    confidence: float = 0
    score: float = 0
    track_id: str = ""  # Empty until it is first reported.
    measurement: Measurement | None = None  # In this frame. It is not stored.

    @classmethod
    def start(
        cls, number: int, measurement: Measurement, time_ns: int, settings: TrackerSettings
    ) -> "Track":
        x, y, width, height, score, _ = measurement
        track = cls(
            x, y, 0, 0, 0, 0, settings.start_speed**2,
            number, width, height, max(width, height), time_ns, time_ns, settings.process_noise,
            x, y, x, y, max(0, measurement.weight),
            detected_ns=time_ns if score else NEVER_NS, detected_score=score,
            measurement=measurement,
        )  # fmt: skip
        track.position_variance = track.measurement_variance
        return track

    @property
    def place(self) -> complex:
        return complex(self.x, self.y)

    @property
    def velocity(self) -> complex:
        return complex(self.vx, self.vy)

    @property
    def is_dormant(self) -> bool:
        return self.label == CLUTTER and self.score < DORMANT_SCORE

    @property
    def measurement_variance(self) -> float:
        """A large target's centre is less certain."""
        return 1 + 0.01 * self.width * self.height

    @property
    def innovation_variance(self) -> float:
        return self.position_variance + self.measurement_variance

    def reach(self, settings: TrackerSettings) -> float:
        """How far from its place it may be found."""
        least = settings.min_reach if self.track_id else 0
        reach = math.sqrt(settings.gate * self.innovation_variance)
        return min(max(reach, least), settings.max_reach)

    def unseen_seconds(self, time_ns: int) -> float:
        return (time_ns - self.seen_ns) / SECOND

    def is_held(self, time_ns: int, settings: TrackerSettings) -> bool:
        """Whether it is confirmed, and has not been lost since."""
        return (
            self.is_confirmed
            and self.evidence >= settings.confirm_evidence / 2
            and self.unseen_seconds(time_ns) <= settings.coast_seconds
        )

    def covers(self, measurement: Measurement) -> bool:
        return (
            abs(self.x - measurement.x) < self.width / 2 + 2
            and abs(self.y - measurement.y) < self.height / 2 + 2
        )

    def touches(self, measurement: Measurement) -> bool:
        """Whether the detector would have seen it as a part of that."""
        return (
            abs(self.x - measurement.x) < (self.width + measurement.width) / 3 + MIN_SEPARATION
            and abs(self.y - measurement.y)
            < (self.height + measurement.height) / 3 + MIN_SEPARATION
        )

    def move_with_scene(self, step: Similarity) -> None:
        before, zoom = self.place, abs(step.scale)
        place, origin = step(before), step(complex(self.origin_x, self.origin_y))
        velocity = step.scale * self.velocity
        self.x, self.y, self.vx, self.vy = place.real, place.imag, velocity.real, velocity.imag
        self.origin_x, self.origin_y = origin.real, origin.imag
        self.width, self.height = self.width * zoom, self.height * zoom
        self.extent *= zoom
        self.position_variance += 0.04 * abs(place - before) ** 2

    def lose(self, time_ns: int, settings: TrackerSettings) -> None:
        """Nobody has looked for a while, so it may be anywhere near where it was."""
        self.vx = self.vy = self.evidence = 0
        self.position_variance = settings.max_reach**2
        self.seen_ns = time_ns - round(settings.recover_seconds * SECOND) - 1

    def extend_merged(self, measurement: Measurement, time_ns: int) -> None:
        """It is somewhere in a detection that it shares with others."""
        self.measure(
            measurement.x, measurement.y, (measurement.width + measurement.height) ** 2 / 5
        )
        self.misses, self.seen_ns, self.detected_ns = 0, time_ns, time_ns

    def extend(self, measurement: Measurement, time_ns: int, settings: TrackerSettings) -> None:
        x, y, width, height, score, _ = self.measurement = measurement
        surprise = ((x - self.x) ** 2 + (y - self.y) ** 2) / self.innovation_variance
        change = min(4, 0.85 + surprise / 5)  # It falls while the predictions are good.
        self.process_noise = min(
            max(self.process_noise * change, settings.min_process_noise), settings.max_process_noise
        )
        # A faint spot that lies off the path may well be another thing.
        evidence = self.evidence + measurement.weight - (0 if score else surprise / 6)
        self.evidence = min(max(0, evidence + 0.6 * self.is_confirmed), settings.max_evidence)
        self.measure(x, y, self.measurement_variance)
        self.hits, self.misses, self.hidden, self.seen_ns = self.hits + 1, 0, 0, time_ns
        if score or time_ns - self.detected_ns > SIZE_NS:
            share = 0.5 if score else 0.1
            self.width += (width - self.width) * share
            self.height += (height - self.height) * share
            self.extent += (max(self.width, self.height) - self.extent) / min(self.hits, 8)
        if score:
            self.detected_ns, self.detected_score = time_ns, score
        self.is_confirmed |= (
            self.hits >= settings.confirm_hits and self.evidence >= settings.confirm_evidence
        )
