"""The default detector's network. Needs only torch."""

import torch
from torch import Tensor, nn

from irwatch.detect.layout import MID_GREY, STRIDE


def conv(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, padding=dilation, dilation=dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class CentreNet(nn.Module):
    """An encoder-decoder that marks target centres. See `irwatch.detect.layout` for its tensors.

    It is plain 3x3 convolutions with channels in multiples of 16, which int8 kernels run best.
    """

    def __init__(self, widths: tuple[int, int, int] = (32, 48, 64)) -> None:
        super().__init__()
        self.widths = widths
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
        fine = self.stem((cells.permute(0, 3, 1, 2).float() - MID_GREY) / 64)
        middle = self.down_middle(fine)
        middle = self.up_middle(middle + self.upsample(self.down_coarse(middle)))
        maps: Tensor = self.head(self.up_fine(fine + self.upsample(middle)))
        return maps.permute(0, 2, 3, 1)
