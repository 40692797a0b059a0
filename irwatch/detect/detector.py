"""The detector that the pipeline uses, on whichever engine suits the model."""

from collections.abc import Sequence
from typing import Protocol

from irwatch.detect.store import export_of, find_weights
from irwatch.types import Detections, Pixels


class Detector(Protocol):
    device: str

    def detect(self, pictures: Sequence[Pixels], min_score: float) -> list[Detections]:
        """Each picture's targets, best first. Pictures may differ in size and depth."""


def open_detector(model: str, threads: int = 0) -> Detector:
    """Runs a model's int8 export, or its PyTorch weights if it has none. 0 threads means all."""
    weights = find_weights(model)
    # Each runtime takes long to import, so only the one in use is.
    if export_of(weights).exists():
        from irwatch.detect.openvino_engine import OpenVinoDetector

        return OpenVinoDetector(weights, threads)
    from irwatch.detect.torch_engine import TorchDetector

    return TorchDetector(weights, threads)
