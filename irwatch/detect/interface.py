"""What every detector takes and gives. Needs only numpy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from irwatch.detect.regions import RegionOfInterest
from irwatch.types import Detections, Floats, Pixels


@dataclass(frozen=True)
class DetectorInput:
    """What a detector is given for one frame. A still is only its pixels."""

    pixels: Pixels
    earlier: Any = None  # A `DetectorOutput.picture` of the same camera.
    shift: tuple[int, int] = (0, 0)  # How far the scene has slid since then.
    keep: bool = False
    bias: Floats | None = None  # The weights of a field that is still to be subtracted.
    regions: Sequence[RegionOfInterest] | None = None  # Without them, the frame is swept.


class DetectorOutput(NamedTuple):
    detections: Detections
    # If the input asked for it and the detector uses time: an array, on the detector's device.
    picture: Any = None


class Detector(Protocol):
    device: str  # Where it really runs.
    subtracts_bias: bool  # It honours `DetectorInput.bias`.

    def detect(self, items: Sequence[DetectorInput], min_score: float) -> list[DetectorOutput]:
        """Each item's targets, best first. Items may differ in size and depth."""
