"""What every network has in common. Needs only torch and numpy."""

from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from irwatch.models.peaks import local_peaks
from irwatch.types import Detections, Floats, Pixels


class Model(nn.Module):
    """What one file holds. `options` are its constructor's arguments, and are saved with it."""

    architecture: ClassVar[str]

    def __init__(self, **options: Any) -> None:
        super().__init__()
        self.options = options

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device


class WholePictureModel(Model):
    def find(self, pixels: Pixels, min_score: float) -> Detections:
        raise NotImplementedError


def conv(
    inputs: int,
    outputs: int,
    size: int = 3,
    stride: int = 1,
    dilation: int = 1,
    padding: int | None = None,
    activation: type[nn.Module] = nn.ReLU,
) -> nn.Sequential:
    padding = size // 2 * dilation if padding is None else padding
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        activation(),
    )


class CentreHead(nn.Conv2d):
    """Gives (batch, rows, columns, 5) maps, as `irwatch.models.layout` describes the proposer's."""

    def __init__(self, inputs: int) -> None:
        super().__init__(inputs, 5, 1)
        assert self.bias is not None
        # Start from "nearly every cell is empty", or the empty cells swamp the first steps.
        self.bias.data = torch.tensor([-6.0, 0.0, 0.0, 1.0, 1.0])

    def forward(self, features: Tensor) -> Tensor:
        return super().forward(features).permute(0, 2, 3, 1)


def peaks_of(maps: Tensor, stride: int, min_score: float) -> Floats:
    """Of one picture's maps from a `CentreHead`, with scores that are about probabilities."""
    values = maps.cpu().numpy().copy()
    values[..., 0] *= 2  # The focal loss teaches about half of the true log-odds.
    return local_peaks(values, stride, min_score)


def padded_to(pictures: Tensor, multiple: int) -> Tensor:
    bottom, right = (-side % multiple for side in pictures.shape[2:])
    return nn.functional.pad(pictures, [0, right, 0, bottom], "replicate")
