"""The values that pass between stages."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

# One grey picture, (height, width).
Pixels = NDArray[np.uint8] | NDArray[np.uint16]
Floats = NDArray[np.float32]

SECOND = 1_000_000_000


@dataclass(frozen=True)
class Detections:
    """One picture's targets as parallel arrays.

    A box is (x, y, width, height), where pixel (0, 0) covers the square from 0 to 1.
    """

    boxes: Floats = field(default_factory=lambda: np.empty((0, 4), np.float32))
    scores: Floats = field(default_factory=lambda: np.empty(0, np.float32))

    def __post_init__(self) -> None:
        if self.boxes.shape != (len(self.scores), 4):
            raise ValueError(f"{len(self.scores)} scores, but boxes of shape {self.boxes.shape}")

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, rows: NDArray[np.bool_] | NDArray[np.intp] | slice) -> "Detections":
        return Detections(self.boxes[rows], self.scores[rows])

    @property
    def centres(self) -> Floats:
        return centres_of(self.boxes)


def centres_of(boxes: Floats) -> Floats:
    return boxes[:, :2] + boxes[:, 2:] * np.float32(0.5)
