"""A four-stage, multi-scale detector after DANet's description. Needs only torch and numpy."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from irwatch.models.base import CentreHead, conv

STRIDES = (2, 4, 8, 16)
DILATIONS = (1, 2, 3)


class DynamicPerception(nn.Module):
    """Looks at three scales, and lets each pixel choose among them."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.branches = nn.ModuleList(conv(width, width, dilation=each) for each in DILATIONS)
        self.choose = nn.Conv2d(width, len(DILATIONS), 3, padding=1)
        self.mix = conv(width, width, size=1, activation=nn.Identity)

    def forward(self, features: Tensor) -> Tensor:
        shares = self.choose(features).softmax(1).to(features.dtype).split(1, 1)
        seen = sum(
            branch(features) * share for branch, share in zip(self.branches, shares, strict=True)
        )
        return torch.relu(features + self.mix(seen))


class MultiScaleDetector(nn.Module):
    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        self.stages = nn.ModuleList(
            nn.Sequential(
                conv(before, width, stride=2),
                # At the finest stage, three branches would cost more than the rest together.
                DynamicPerception(width) if before > 1 else conv(width, width),
            )
            for before, width in pairwise([1, *widths])
        )
        # TEBS compares a mask with a stage's features; these bring them to one channel.
        self.mask_heads = nn.ModuleList(nn.Conv2d(width, 1, 1) for width in widths)
        for head in self.mask_heads:
            nn.init.constant_(head.get_parameter("bias"), -4)
        self.laterals = nn.ModuleList(conv(coarse, fine) for fine, coarse in pairwise(widths[1:]))
        self.head = nn.Sequential(conv(widths[1], widths[1]), CentreHead(widths[1]))

    def backbone(self, pictures: Tensor) -> list[Tensor]:
        features = [pictures]
        for stage in self.stages:
            features.append(stage(features[-1]))
        return features[1:]

    def maps(self, stages: list[Tensor]) -> Tensor:
        """At a stride of 4, with the coarser stages added in."""
        merged = stages[-1]
        for lateral, finer in zip(reversed(self.laterals), stages[-2:0:-1], strict=True):
            merged = finer + functional.interpolate(lateral(merged), scale_factor=2)
        return self.head(merged)
