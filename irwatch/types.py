"""The values that pass between stages."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from irwatch.classes import CLASSES, DRONE

# One grey picture, (height, width).
Pixels = NDArray[np.uint8] | NDArray[np.uint16]
Floats = NDArray[np.float32]
# A contrast picture, and its values for "the same as its surroundings" and "outside the picture".
Grey = NDArray[np.uint8]
MID_GREY, NO_DATA = 128, 0

# How far the scene has slid across the picture since the camera's first frame: (x, y) in pixels.
Offset = tuple[float, float]

SECOND = 1_000_000_000

_ONLY_DRONES = np.eye(len(CLASSES), dtype=np.float32)[[DRONE]]


@dataclass(frozen=True)
class Detections:
    """One picture's targets as parallel arrays.

    A box is (x, y, width, height), where pixel (0, 0) covers the square from 0 to 1.
    """

    boxes: Floats = field(default_factory=lambda: np.empty((0, 4), np.float32))
    scores: Floats = field(default_factory=lambda: np.empty(0, np.float32))
    # The probability of each of CLASSES. None from a detector that knows only drones.
    classes: Floats | None = None
    # (targets, height, width), from a detector that outlines them.
    masks: NDArray[np.bool_] | None = None

    def __post_init__(self) -> None:
        if self.boxes.shape != (len(self.scores), 4):
            raise ValueError(f"{len(self.scores)} scores, but boxes of shape {self.boxes.shape}")

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, rows: NDArray[np.bool_] | NDArray[np.intp] | slice) -> "Detections":
        return Detections(
            self.boxes[rows],
            self.scores[rows],
            None if self.classes is None else self.classes[rows],
            None if self.masks is None else self.masks[rows],
        )

    def rows(self) -> Iterator[tuple[list[float], float, list[float]]]:
        """Each target's box, score and class probabilities."""
        columns = (self.boxes.tolist(), self.scores.tolist(), self.class_probabilities.tolist())
        return zip(*columns, strict=True)

    @property
    def centres(self) -> Floats:
        return centres_of(self.boxes)

    @property
    def class_probabilities(self) -> Floats:
        if self.classes is None:
            return _ONLY_DRONES.repeat(len(self), axis=0)
        return self.classes


def boxes_of(boxes: object) -> Floats:
    return np.array(boxes, np.float32).reshape(-1, 4)


def centres_of(boxes: Floats) -> Floats:
    return boxes[:, :2] + boxes[:, 2:] * np.float32(0.5)
