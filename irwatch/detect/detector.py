"""The detector that the pipeline uses, on whichever engine suits the model and the device."""

from collections.abc import Sequence
from typing import Protocol

from irwatch.defaults import Device
from irwatch.detect.store import export_of, find_weights
from irwatch.types import Detections, Pixels


class Detector(Protocol):
    device: str  # Where it really runs.

    def detect(self, pictures: Sequence[Pixels], min_score: float) -> list[Detections]:
        """Each picture's targets, best first. Pictures may differ in size and depth."""


def open_detector(model: str, device: Device = Device.CPU, threads: int = 0) -> Detector:
    """On the CPU, runs the model's int8 export if it has one. 0 threads means all."""
    weights = find_weights(model)
    # Each runtime takes long to import, so only the one in use is.
    if device == Device.AUTO:
        import torch

        device = Device.CUDA if torch.cuda.is_available() else Device.CPU
    if device == Device.CPU and export_of(weights, "proposer").exists():
        from irwatch.detect.openvino_engine import OpenVinoDetector

        return OpenVinoDetector(weights, threads)
    from irwatch.detect.torch_engine import TorchDetector

    return TorchDetector(weights, "cuda" if device == Device.CUDA else "cpu", threads)
