"""What every detector takes and gives. Needs only numpy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from irwatch.detect.regions import RegionOfInterest
from irwatch.types import Detections, Floats, Grey, Pixels


@dataclass(frozen=True)
class DetectorInput:
    """What a detector is given for one frame. A still is only its pixels."""

    pixels: Pixels
    contrast: Grey | None = None  # Their contrast picture, if it has been made already.
    background: Grey | None = None  # The same of the scene before, registered to this frame.
    bias: Floats | None = None  # The weights of a field that is still to be subtracted.
    regions: Sequence[RegionOfInterest] | None = None  # Without them, the frame is swept.


class Detector(Protocol):
    device: str  # Where it really runs.
    subtracts_bias: bool  # It honours `DetectorInput.bias`.

    def detect(self, items: Sequence[DetectorInput], min_score: float) -> list[Detections]:
        """Each item's targets, best first. Items may differ in size and depth."""
