"""The default detector's two networks. Needs only torch and numpy.

`irwatch.models.layout` describes their tensors.
"""

from collections.abc import Sequence

from torch import Tensor, nn

from irwatch.classes import CLASSES
from irwatch.models.base import CentreHead, Model, conv
from irwatch.models.layout import CLOSE_UP, STRIDE
from irwatch.types import MID_GREY


def _centred(pixels: Tensor, network: nn.Module) -> Tensor:
    return (pixels.permute(0, 3, 1, 2).to(next(network.parameters()).dtype) - MID_GREY) / 64


class Proposer(nn.Module):
    """An encoder-decoder that marks possible targets in a whole frame.

    It is plain convolutions with channels in multiples of 16, which int8 kernels run best.
    """

    def __init__(self, fine: int, middle: int, coarse: int) -> None:
        super().__init__()
        self.stem = conv(2 * STRIDE**2, fine, size=2, padding=0)
        self.down_middle = nn.Sequential(conv(fine, middle, stride=2), conv(middle, middle))
        self.down_coarse = nn.Sequential(
            conv(middle, coarse, stride=2), conv(coarse, coarse), conv(coarse, middle, dilation=2)
        )
        self.up_middle = conv(middle, fine)
        self.up_fine = conv(fine, 16)
        self.upsample = nn.Upsample(scale_factor=2)
        self.head = CentreHead(16)

    def forward(self, cells: Tensor) -> Tensor:
        fine = self.stem(_centred(cells, self))
        middle = self.down_middle(fine)
        middle = self.up_middle(middle + self.upsample(self.down_coarse(middle)))
        maps: Tensor = self.head(self.up_fine(fine + self.upsample(middle)))
        return maps


class Residual(nn.Sequential):
    def __init__(self, width: int) -> None:
        super().__init__(conv(width, width), conv(width, width, activation=nn.Identity))

    def forward(self, features: Tensor) -> Tensor:
        added: Tensor = features + super().forward(features)
        return added.relu()


class Verifier(nn.Sequential):
    """Takes a close look at one candidate, with far more work a pixel than a frame could get."""

    def __init__(self) -> None:
        super().__init__(
            conv(2, 32, size=4, stride=2, padding=1),
            conv(32, 64, stride=2),
            Residual(64),
            conv(64, 96, stride=2),
            Residual(96),
            conv(96, 128, stride=2),
            conv(128, 192, size=CLOSE_UP // 16, padding=0),
            nn.Conv2d(192, 5 + len(CLASSES), 1),
            nn.Flatten(),
        )

    def forward(self, close_ups: Tensor) -> Tensor:
        values: Tensor = super().forward(_centred(close_ups, self))
        return values


class ProposeAndVerify(Model):
    architecture = "propose-and-verify"

    def __init__(self, widths: Sequence[int] = (32, 48, 64)) -> None:
        super().__init__(widths=widths)
        self.proposer = Proposer(*widths)
        self.verifier = Verifier()
