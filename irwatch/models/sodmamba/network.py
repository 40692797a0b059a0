"""The backbone, the PAFPN and the three-scale head (Sections 3.1, 3.3 and 3.4)."""

import dataclasses
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from irwatch.models.base import CentreHead, WholePictureModel, padded_to, peaks_of
from irwatch.models.peaks import boxes_at
from irwatch.models.sodmamba.blocks import DFPM, SPPF, Downsample, ODSSBlock, SimpleStem, unit
from irwatch.models.sodmamba.enhance import ENHANCEMENTS
from irwatch.models.sodmamba.masks import MaskHead, paste_masks
from irwatch.types import Detections, Pixels

STRIDES = (8, 16, 32)
# Masks are as large as the picture, so it gives at most this many targets, as COCO scores.
MAX_TARGETS = 100


class SodMamba(WholePictureModel):
    """The defaults are the paper's size."""

    architecture = "sodmamba"

    def __init__(
        self,
        widths: Sequence[int] = (32, 64, 128, 256),
        depths: Sequence[int] = (1, 1, 3, 1),
        states: int = 16,
        expansion: int = 2,
        enhancement: str = "robust",
    ) -> None:
        super().__init__(
            widths=widths,
            depths=depths,
            states=states,
            expansion=expansion,
            enhancement=enhancement,
        )
        self.enhance, planes = ENHANCEMENTS[enhancement]

        def block(inputs: int, outputs: int) -> ODSSBlock:
            return ODSSBlock(inputs, outputs, states, expansion)

        self.levels = nn.ModuleList()
        for level, (width, depth) in enumerate(zip(widths, depths, strict=True)):
            entry = (
                [Downsample(widths[level - 1], width), DFPM(width)]
                if level
                else [SimpleStem(planes, width)]
            )
            self.levels.append(nn.Sequential(*entry, *(block(width, width) for _ in range(depth))))
        p2, p3, p4, p5 = widths
        self.sppf = SPPF(p5)
        self.top_down = nn.ModuleList([block(p5 + p4, p4), block(p4 + p3, p3)])
        self.shrink = nn.ModuleList([unit(p3, p3, 3, 2), unit(p4, p4, 3, 2)])
        self.bottom_up = nn.ModuleList([block(p3 + p4, p4), block(p4 + p5, p5)])
        self.heads = nn.ModuleList(
            nn.Sequential(unit(width, p3, 3), unit(p3, p3, 3), CentreHead(p3))
            for width in (p3, p4, p5)
        )
        self.masks = MaskHead(planes, (p2, p3))

    def forward(self, pictures: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """The maps at each of STRIDES, and the features for the masks."""
        levels = [pictures]
        for level in self.levels:
            levels.append(level(levels[-1]))
        _, p2, p3, p4, p5 = levels
        p5 = self.sppf(p5)
        p4 = self.top_down[0](torch.cat([functional.interpolate(p5, scale_factor=2), p4], 1))
        p3 = self.top_down[1](torch.cat([functional.interpolate(p4, scale_factor=2), p3], 1))
        p4 = self.bottom_up[0](torch.cat([self.shrink[0](p3), p4], 1))
        p5 = self.bottom_up[1](torch.cat([self.shrink[1](p4), p5], 1))
        return [head(each) for head, each in zip(self.heads, (p3, p4, p5), strict=True)], [p2, p3]

    def find(self, pixels: Pixels, min_score: float) -> Detections:
        planes = torch.from_numpy(self.enhance(pixels)).to(self.device)
        pictures = padded_to(planes[None].permute(0, 3, 1, 2), STRIDES[-1])
        maps, features = self(pictures)
        peaks = [peaks_of(each[0], n, min_score) for each, n in zip(maps, STRIDES, strict=True)]
        found = boxes_at(np.vstack(peaks), pixels.shape)[:MAX_TARGETS]
        if not len(found):
            return dataclasses.replace(found, masks=np.empty((0, *pixels.shape), np.bool_))
        boxes = torch.from_numpy(np.hstack([found.centres, found.boxes[:, 2:]])).to(self.device)
        logits = self.masks(pictures, features, boxes[None])
        return dataclasses.replace(found, masks=paste_masks(logits, boxes, pixels.shape))
