"""SODMamba's building blocks (Section 3.3). Needs only torch and numpy."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from irwatch.models.base import conv
from irwatch.models.sodmamba.scan import selective_scan

DIRECTIONS = 4
# The share of the lowest frequencies, along each axis, that DFPM removes.
ALPHA = 0.25


def pointwise(inputs: int, outputs: int) -> nn.Conv2d:
    return nn.Conv2d(inputs, outputs, 1)


def depthwise(width: int) -> nn.Conv2d:
    return nn.Conv2d(width, width, 3, padding=1, groups=width)


def unit(inputs: int, outputs: int, size: int = 1, stride: int = 1) -> nn.Sequential:
    return conv(inputs, outputs, size, stride, activation=nn.SiLU)


class ChannelNorm(nn.LayerNorm):
    def forward(self, features: Tensor) -> Tensor:
        return super().forward(features.permute(0, 2, 3, 1)).permute(0, 3, 1, 2)


class SimpleStem(nn.Sequential):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(unit(inputs, outputs // 2, 3, 2), unit(outputs // 2, outputs, 3, 2))


class Downsample(nn.Sequential):
    """Stacking the 2x2 phases and mixing them is one 2x2 convolution."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(*conv(inputs, outputs, 2, 2, padding=0, activation=nn.SiLU))


class LSBlock(nn.Sequential):
    def __init__(self, width: int) -> None:
        super().__init__(
            depthwise(width),
            nn.BatchNorm2d(width),
            pointwise(width, width),
            nn.GELU(),
            pointwise(width, width),
        )

    def forward(self, features: Tensor) -> Tensor:
        return features + super().forward(features)


class RGBlock(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.value, self.gate = pointwise(width, hidden), pointwise(width, hidden)
        self.local, self.out = depthwise(hidden), pointwise(hidden, width)

    def forward(self, features: Tensor) -> Tensor:
        value = self.value(features)
        return self.out(functional.gelu(self.local(value) + value) * self.gate(features))


class SS2D(nn.Module):
    """Scans the picture along its rows and its columns, each way, and sums the four."""

    def __init__(self, width: int, inner: int, states: int) -> None:
        super().__init__()
        self._sizes = [math.ceil(width / 16), states, states]
        self.value = nn.Sequential(pointwise(width, inner), depthwise(inner), nn.GELU())
        self.gate = nn.Sequential(pointwise(width, inner), nn.GELU())
        rank = self._sizes[0]
        self.select = nn.Parameter(torch.randn(DIRECTIONS, inner, sum(self._sizes)) / inner**0.5)
        self.to_delta = nn.Parameter(torch.randn(DIRECTIONS, rank, inner) / (3 * rank) ** 0.5)
        # Memories of about 3 to 100 steps, so that a crop teaches what a whole frame needs.
        deltas = torch.empty(DIRECTIONS, inner).uniform_(math.log(0.01), math.log(0.3)).exp()
        self.delta_bias = nn.Parameter(deltas.expm1().log())
        self.log_a = nn.Parameter(torch.arange(1.0, states + 1).log().repeat(DIRECTIONS, inner, 1))
        self.d = nn.Parameter(torch.ones(inner, 1, 1))
        self.norm, self.out = ChannelNorm(inner), pointwise(inner, width)

    def forward(self, features: Tensor) -> Tensor:
        value = self.value(features)
        rows, columns = value.shape[2:]
        across, down = value.flatten(2).mT, value.mT.flatten(2).mT
        scans = torch.stack([across, down, across.flip(1), down.flip(1)])
        low_rank, b, c = (scans @ self.select[:, None]).split(self._sizes, 3)
        delta = functional.softplus(
            low_rank @ self.to_delta[:, None] + self.delta_bias[:, None, None]
        )
        # To (time, direction, batch, channels), and in full precision: errors add up along a scan.
        u, delta, b, c = (
            each.permute(2, 0, 1, 3).to(
                delta.dtype, copy=True, memory_format=torch.contiguous_format
            )
            for each in (scans, delta, b, c)
        )
        scanned = selective_scan(u, delta, -self.log_a.exp()[:, None], b, c)
        across, down = (scanned[:, :2] + scanned[:, 2:].flip(0)).unbind(1)
        merged = across.unflatten(0, (rows, columns)) + down.unflatten(
            0, (columns, rows)
        ).transpose(0, 1)
        summed = self.d * value + merged.permute(2, 3, 0, 1)
        return self.out(self.norm(summed) * self.gate(features))


class ODSSBlock(nn.Module):
    """Eqs. 10 to 12."""

    def __init__(self, inputs: int, width: int, states: int, expansion: int) -> None:
        super().__init__()
        self.project = unit(inputs, width)
        self.scan = nn.Sequential(
            LSBlock(width), ChannelNorm(width), SS2D(width, expansion * width, states)
        )
        self.gated = nn.Sequential(
            ChannelNorm(width), RGBlock(width, expansion * width * 4 // 3 // 8 * 8)
        )

    def forward(self, features: Tensor) -> Tensor:
        features = self.project(features)
        features = features + self.scan(features)
        return features + self.gated(features)


class DFPM(nn.Module):
    """Weighs channels and places by their high frequencies, where small targets are."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.channel_path = nn.Sequential(
            pointwise(2 * width, width), nn.ReLU(), pointwise(width, width)
        )
        self.spatial_path = pointwise(width, 1)
        self.out = unit(width, width, 3)

    def forward(self, features: Tensor) -> Tensor:
        high = high_pass(features)
        pooled = torch.cat([high.relu().mean((2, 3), True), high.amax((2, 3), True)], 1)
        weights = self.channel_path(pooled).sigmoid() + self.spatial_path(high).sigmoid()
        return self.out(features * weights)


def high_pass(features: Tensor) -> Tensor:
    """Zeroes the lowest DCT coefficients: F - U'(U F V')V, for the first basis rows U and V."""
    down, across = (_cosines(length, features.device) for length in features.shape[2:])
    return features - down.T @ (down @ features @ across.T) @ across


def _cosines(length: int, device: torch.device) -> Tensor:
    orders = torch.arange(math.ceil(ALPHA * length), device=device)[:, None]
    waves = torch.cos(orders * (torch.arange(length, device=device) + 0.5) * (math.pi / length))
    return functional.normalize(waves, dim=1)


class SPPF(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.narrow, self.out = unit(width, width // 2), unit(2 * width, width)

    def forward(self, features: Tensor) -> Tensor:
        pooled = [self.narrow(features)]
        for _ in range(3):
            pooled.append(functional.max_pool2d(pooled[-1], 5, 1, 2))
        return self.out(torch.cat(pooled, 1))
