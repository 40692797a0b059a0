"""Weighs what the classifier has said of a track so far, and decides what to call it.

Looks at one track err together, so they are averaged and not summed. The mean counts for more as
they add up: a clear case is decided at once, and a doubtful one when the evidence has grown.
"""

import math
from collections.abc import Sequence

from irwatch.classes import CLASSES, CLUTTER, DRONE, UNKNOWN
from irwatch.track.track import Track
from irwatch.types import SECOND

# The seconds between looks: at a track that is new or doubtful, at a settled one, and at clutter.
EAGER_SECONDS, SETTLED_SECONDS, DORMANT_SECONDS = 0.19, 0.39, 0.79
SETTLED_LOOKS, SETTLED_CONFIDENCE = 12, 0.95
# The looks that the means remember. A drone may take off from clutter, but stays a drone, even
# where it passes a building and looks like a part of it.
SHORT_MEMORY, LONG_MEMORY = 10, 40
# A mean counts half after this many looks.
HALF_LOOKS = 1.5
# The probabilities at which a verdict is reached, and below which it is given up.
FLYING, STILL_FLYING = 0.7, 0.5
# Clutter is far commoner than drones, and the loud alert must be surer that it is none.
FLYING_DRONE = 0.99
NAMED, STILL_NAMED = 0.8, 0.5
# To call a drone something else is the worst mistake.
MAX_DRONE_CHANCE, STILL_MAX_DRONE_CHANCE = 0.04, 0.2
# A dot under this many pixels has no shape, so it takes more certainty to rule a drone out.
DOT_EXTENT, DOT_MAX_DRONE_CHANCE = 7, 0.01
# Under this many, a bird's wings vanish too.
POINT_EXTENT, POINT_NAMED = 4, 0.98


def is_due(track: Track, time_ns: int) -> bool:
    if not track.is_confirmed or track.measurement is None:
        return False
    seconds = EAGER_SECONDS
    if track.is_dormant:
        seconds = DORMANT_SECONDS
    elif track.examinations >= SETTLED_LOOKS and track.confidence >= SETTLED_CONFIDENCE:
        seconds = SETTLED_SECONDS
    return not track.examinations or not 0 <= time_ns - track.examined_ns < seconds * SECOND


def weigh(track: Track, logits: Sequence[float], time_ns: int) -> None:
    """Takes one look's log-odds against clutter, and then a logit for each class."""
    flying, *classes = logits
    track.examined_ns, track.examinations = time_ns, track.examinations + 1
    looks = track.examinations
    memory = LONG_MEMORY if track.label == CLASSES[DRONE] else SHORT_MEMORY
    track.flying += (flying - track.flying) / min(looks, memory)
    # A look that shows next to no target says as little of its class.
    share = _sigmoid(flying + 2) / min(looks, LONG_MEMORY) if looks > 1 else 1
    before = track.classes or classes
    track.classes = [old + (new - old) * share for old, new in zip(before, classes, strict=True)]

    trust = looks / (looks + HALF_LOOKS)
    top = max(track.classes)
    odds = [math.exp((each - top) * trust) for each in track.classes]
    chances = [each / sum(odds) for each in odds]
    track.score, track.confidence = _sigmoid(track.flying * trust), max(chances)
    track.label = _label(track, chances)


def _label(track: Track, chances: list[float]) -> str:
    if (
        track.examinations == 1 and not track.detected_score
    ):  # One look at a mere spot is too little.
        return CLUTTER
    if track.score < (FLYING if track.label in ("", CLUTTER) else STILL_FLYING):
        return CLUTTER
    best = chances.index(track.confidence)
    least = POINT_NAMED if best == DRONE and track.extent < POINT_EXTENT else NAMED
    most = DOT_MAX_DRONE_CHANCE if track.extent < DOT_EXTENT else MAX_DRONE_CHANCE
    if track.label == CLASSES[best]:
        least, most = STILL_NAMED, STILL_MAX_DRONE_CHANCE
    if best == DRONE and track.label != CLASSES[DRONE] and track.score < FLYING_DRONE:
        return UNKNOWN
    is_named = track.confidence >= least and (best == DRONE or chances[DRONE] <= most)
    return CLASSES[best] if is_named else UNKNOWN


def _sigmoid(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2
