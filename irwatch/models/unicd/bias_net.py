"""Predicts a bias field's coefficients (Eqs. 2 to 4). Needs only torch and numpy."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from irwatch.models.base import conv
from irwatch.nuc.field import basis, terms

# Half of the paper's 640x512. Every picture is brought to this (height, width).
SIZE = (256, 320)
CHANNELS, HEADS, WINDOW = 16, 2, 8


class SwinLayer(nn.Module):
    """Self-attention within windows, which every second layer moves by half."""

    regions: Tensor
    distances: Tensor

    def __init__(self, rows: int, columns: int, shift: int) -> None:
        super().__init__()
        self._shift = shift
        self.attention_norm, self.mlp_norm = nn.LayerNorm(CHANNELS), nn.LayerNorm(CHANNELS)
        self.qkv, self.out = nn.Linear(CHANNELS, 3 * CHANNELS), nn.Linear(CHANNELS, CHANNELS)
        self.mlp = nn.Sequential(
            nn.Linear(CHANNELS, 2 * CHANNELS), nn.GELU(), nn.Linear(2 * CHANNELS, CHANNELS)
        )
        span = 2 * WINDOW - 1
        self.position_bias = nn.Parameter(torch.zeros(HEADS, span**2))
        places = (torch.arange(WINDOW)[:, None] * span + torch.arange(WINDOW)).flatten()
        self.register_buffer("distances", places[:, None] - places + span**2 // 2, False)
        # What a shift wraps round the edge must not attend to its new neighbours.
        wrapped = (torch.arange(rows) < shift)[:, None] * 2 + (torch.arange(columns) < shift)
        self.register_buffer("regions", self._windows(wrapped[None, ..., None])[0, ..., 0], False)

    def forward(self, tokens: Tensor) -> Tensor:
        """(batch, rows, columns, CHANNELS)."""
        windows = self.qkv(self._windows(self.attention_norm(tokens)))
        query, key, value = windows.unflatten(3, (3, HEADS, -1)).permute(3, 0, 1, 4, 2, 5)
        apart = self.regions[:, None, :, None] != self.regions[:, None, None]
        bias = self.position_bias[:, self.distances] - 100 * apart
        scores = (query * query.shape[-1] ** -0.5) @ key.mT + bias.to(key.dtype)
        attended = (scores.softmax(-1, dtype=key.dtype) @ value).transpose(2, 3).flatten(3)
        batch, rows, columns, _ = tokens.shape
        grid = attended.reshape(batch, rows // WINDOW, columns // WINDOW, WINDOW, WINDOW, CHANNELS)
        merged = grid.transpose(2, 3).reshape(tokens.shape).roll((self._shift,) * 2, (1, 2))
        tokens = tokens + self.out(merged)
        return tokens + self.mlp(self.mlp_norm(tokens))

    def _windows(self, tokens: Tensor) -> Tensor:
        """(batch, windows, WINDOW**2, channels)."""
        rolled = tokens.roll((-self._shift,) * 2, (1, 2))
        grid = rolled.unflatten(2, (-1, WINDOW)).unflatten(1, (-1, WINDOW)).transpose(2, 3)
        return grid.flatten(3, 4).flatten(1, 2)


class GlobalEncoder(nn.Module):
    """GBFE: two Swin layers and a convolution, around a shortcut, as in an RSTB."""

    def __init__(self, patch: int) -> None:
        super().__init__()
        rows, columns = (side // patch for side in SIZE)
        self.embed = nn.Conv2d(1, CHANNELS, patch + 2, patch, 1, padding_mode="replicate")
        self.layers = nn.Sequential(*(SwinLayer(rows, columns, each) for each in (0, WINDOW // 2)))
        self.out = nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1)

    def forward(self, pictures: Tensor) -> Tensor:
        embedded: Tensor = self.embed(pictures)
        attended = self.layers(embedded.permute(0, 2, 3, 1)).permute(0, 3, 1, 2)
        return embedded + self.out(attended)


class SpatialAttention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.weigh = nn.Conv2d(2, 1, 7, padding=3)

    def forward(self, features: Tensor) -> Tensor:
        summary = torch.cat([features.mean(1, keepdim=True), features.amax(1, keepdim=True)], 1)
        return features * torch.sigmoid(self.weigh(summary))


class BiasNet(nn.Module):
    """From (batch, 1, *SIZE) pictures in any unit, the field's coefficients in that unit.

    A `patch` of 1 is the paper's network. With `detrend`, a least-squares fit is taken out first,
    and the network only predicts how much of that fit was the scene's.
    """

    fields: Tensor

    def __init__(self, degree: int, patch: int, detrend: bool) -> None:
        super().__init__()
        self._detrend = detrend
        self.gbfe = GlobalEncoder(patch)
        self.lbfe = nn.Sequential(
            conv(1, CHANNELS, patch + 2, patch, padding=1), SpatialAttention(), SpatialAttention()
        )
        widths = (CHANNELS, 32, 64, 96, 128, 128)
        self.convolutions = nn.Sequential(
            *(conv(widths[n], widths[n + 1], stride=2 if n < 4 else 1) for n in range(5)),
            nn.AdaptiveAvgPool2d((4, 5)),
            nn.Flatten(),
        )
        self.fc = nn.Linear(widths[-1] * 20, len(terms(degree)))
        nn.init.zeros_(self.fc.weight)
        fields = torch.from_numpy(basis(degree, SIZE[1], SIZE[0])).flatten(0, 1)
        self.register_buffer("fields", fields, persistent=False)

    def forward(self, pictures: Tensor) -> Tensor:
        with torch.autocast(pictures.device.type, enabled=False):
            flat = pictures.flatten(1) - pictures.mean((1, 2, 3))[:, None]
            # The terms are orthonormal, so the fit is a projection.
            fit = flat @ self.fields / len(self.fields) * self._detrend
            flat = flat - fit @ self.fields.T
            spread = flat.std(1, keepdim=True) + 1e-6
        standard = (flat / spread).view_as(pictures)
        features = self.convolutions(self.gbfe(standard) + self.lbfe(standard))
        with torch.autocast(pictures.device.type, enabled=False):
            # Scaled down, or the first steps throw the coefficients far off.
            return fit + self.fc(features.float()) * spread / 16


def downsample(pictures: Tensor) -> Tensor:
    return functional.interpolate(pictures, SIZE, mode="area")
