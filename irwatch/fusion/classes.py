"""Decides what a target is, from its cameras' verdicts, its speed and its size."""

import math
from collections.abc import Sequence

from irwatch.classes import CLASSES, DRONE, UNKNOWN
from irwatch.classify.verdict import MAX_DRONE_CHANCE, NAMED
from irwatch.v1.types_pb2 import Detection

# What each class can be: its longer side in metres, and its speed in metres a second.
SIZES = {"drone": (0, 7), "bird": (0, 3.5), "airplane": (4, math.inf), "helicopter": (4, math.inf)}
SPEEDS = {"drone": (0, 150), "bird": (0, 40), "airplane": (8, math.inf), "helicopter": (0, 110)}
# The chance that a class is right though the measures rule it out.
AGAINST = 0.002
MAX_CONFIDENCE = 0.99


def combine(
    detections: Sequence[Detection], speeds: tuple[float, float], sizes: tuple[float, float]
) -> tuple[str, float]:
    """The label and its confidence. `speeds` and `sizes` are each a least and a most."""
    named = [each for each in detections if each.label in CLASSES]
    # Cameras err together, so each further one counts for less.
    weight = 1 / math.sqrt(max(1, len(named)))
    odds = [
        math.prod(_chance(each, name) for each in named) ** weight
        * (1 if _overlap(SIZES[name], sizes) and _overlap(SPEEDS[name], speeds) else AGAINST)
        for name in CLASSES
    ]
    chances = [each / sum(odds) for each in odds]
    best = chances.index(confidence := max(chances))
    is_named = confidence >= NAMED and (best == DRONE or chances[DRONE] <= 5 * MAX_DRONE_CHANCE)
    is_agreed = all(each.label == CLASSES[best] for each in named) and bool(named)
    return CLASSES[best] if is_named or is_agreed else UNKNOWN, confidence


def _chance(detection: Detection, name: str) -> float:
    confidence = min(max(detection.label_confidence or NAMED, 0.5), MAX_CONFIDENCE)
    return confidence if detection.label == name else (1 - confidence) / (len(CLASSES) - 1)


def _overlap(one: tuple[float, float], other: tuple[float, float]) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]
