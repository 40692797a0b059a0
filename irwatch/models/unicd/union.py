"""UniCD's two networks as one model. Needs only torch and numpy."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from irwatch.models.base import WholePictureModel, padded_to, peaks_of
from irwatch.models.layout import STRIDE
from irwatch.models.peaks import boxes_at
from irwatch.models.unicd.bias_net import BiasNet, downsample
from irwatch.models.unicd.detector import STRIDES, MultiScaleDetector
from irwatch.nuc.field import bias_field, bias_weights
from irwatch.types import Detections, Floats, Pixels


class UniCD(WholePictureModel):
    """Without `widths`, it is only the correction."""

    architecture = "unicd"

    def __init__(
        self,
        degree: int = 3,
        patch: int = 4,
        detrend: bool = False,
        widths: Sequence[int] = (16, 32, 64, 96),
    ) -> None:
        super().__init__(degree=degree, patch=patch, detrend=detrend, widths=widths)
        self.nuc = BiasNet(degree, patch, detrend)
        if widths:
            self.detector = MultiScaleDetector(widths)

    @torch.no_grad()
    def coefficients(self, pixels: Pixels) -> Floats:
        """The bias field's, in the picture's own counts."""
        found: Floats = self.nuc(downsample(self._tensor(pixels)))[0].cpu().numpy()
        return found

    def find(self, pixels: Pixels, min_score: float) -> Detections:
        field = bias_field(bias_weights(self.coefficients(pixels)), *pixels.shape[::-1])
        return self.find_directly(pixels - field, min_score)

    @torch.no_grad()
    def find_directly(self, pixels: Pixels | Floats, min_score: float) -> Detections:
        """Without the correction."""
        picture = self._tensor(pixels)
        standard = padded_to(standardise(picture, downsample(picture)), STRIDES[-1])
        maps = self.detector.maps(self.detector.backbone(standard))
        return boxes_at(peaks_of(maps[0], STRIDE, min_score), pixels.shape)

    def _tensor(self, pixels: Pixels | Floats) -> Tensor:
        return torch.from_numpy(pixels.astype(np.float32)).to(self.device)[None, None]


def standardise(pictures: Tensor, wholes: Tensor) -> Tensor:
    """The detector's input: pictures, or crops of them, in units of the whole one's spread."""
    spread, mean = torch.std_mean(wholes, (1, 2, 3), keepdim=True)
    return (pictures - mean) / (spread + 1e-6)
