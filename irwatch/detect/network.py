"""The default detector's two networks. Needs only torch.

`irwatch.detect.layout` describes their tensors.
"""

import torch
from torch import Tensor, nn

from irwatch.detect.layout import CLOSE_UP, MID_GREY, STRIDE


def conv(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, padding=dilation, dilation=dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def _centred(pixels: Tensor) -> Tensor:
    return (pixels.permute(0, 3, 1, 2).float() - MID_GREY) / 64


class Proposer(nn.Module):
    """An encoder-decoder that marks possible targets in a whole frame.

    It is plain 3x3 convolutions with channels in multiples of 16, which int8 kernels run best.
    """

    def __init__(self, widths: tuple[int, int, int]) -> None:
        super().__init__()
        fine, middle, coarse = widths
        self.stem = conv(STRIDE**2, fine)
        self.down_middle = nn.Sequential(conv(fine, middle, stride=2), conv(middle, middle))
        self.down_coarse = nn.Sequential(
            conv(middle, coarse, stride=2), conv(coarse, coarse), conv(coarse, middle, dilation=2)
        )
        self.up_middle = conv(middle, fine)
        self.up_fine = conv(fine, 16)
        self.upsample = nn.Upsample(scale_factor=2)
        self.head = nn.Conv2d(16, 5, 1)
        # Start from "nearly every cell is empty", or the empty cells swamp the first steps.
        assert self.head.bias is not None
        with torch.no_grad():
            self.head.bias.copy_(torch.tensor([-6.0, 0.0, 0.0, 1.0, 1.0]))

    def forward(self, cells: Tensor) -> Tensor:
        fine = self.stem(_centred(cells))
        middle = self.down_middle(fine)
        middle = self.up_middle(middle + self.upsample(self.down_coarse(middle)))
        maps: Tensor = self.head(self.up_fine(fine + self.upsample(middle)))
        return maps.permute(0, 2, 3, 1)


class Verifier(nn.Module):
    """Takes a close look at one candidate, with far more work a pixel than a frame could get."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            nn.Conv2d(1, 32, 6, stride=2, padding=2, bias=False),
            nn.BatchNorm2d(32),
            nn.ReLU(inplace=True),
            conv(32, 64, stride=2),
            conv(64, 64),
            conv(64, 96, stride=2),
            conv(96, 96),
            conv(96, 128, stride=2),
            nn.Conv2d(128, 192, CLOSE_UP // 16, bias=False),
            nn.BatchNorm2d(192),
            nn.ReLU(inplace=True),
        )
        self.head = nn.Conv2d(192, 5, 1)

    def forward(self, close_ups: Tensor) -> Tensor:
        values: Tensor = self.head(self.features(_centred(close_ups)))
        return values.flatten(1)


class Networks(nn.Module):
    """A whole model, as one file holds it."""

    def __init__(self, widths: tuple[int, int, int]) -> None:
        super().__init__()
        self.widths = widths
        self.proposer = Proposer(widths)
        self.verifier = Verifier()
