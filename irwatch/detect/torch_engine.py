"""Runs a model's PyTorch weights."""

from collections.abc import Sequence
from pathlib import Path

import torch

from irwatch.detect.contrast import local_contrast
from irwatch.detect.layout import to_cells
from irwatch.detect.peaks import pick_peaks
from irwatch.detect.weights import load_network
from irwatch.types import Detections, Pixels


class TorchDetector:
    device = "cpu"

    def __init__(self, weights: Path, threads: int) -> None:
        if threads:
            torch.set_num_threads(threads)
        self._network = load_network(weights)

    @torch.inference_mode()
    def detect(self, pictures: Sequence[Pixels], min_score: float) -> list[Detections]:
        found = []
        for pixels in pictures:
            maps = self._network(torch.from_numpy(to_cells(local_contrast(pixels))[None]))
            found.append(pick_peaks(maps[0].numpy(), pixels.shape, min_score))
        return found
