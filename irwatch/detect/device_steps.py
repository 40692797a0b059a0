"""The steps around the default model's networks, on batches of tensors. Needs only torch and numpy.

Training and the torch engine share them. `irwatch.models.layout` describes the tensors.
"""

import math

import torch
from torch import Tensor
from torch.nn import functional

from irwatch.models import layout
from irwatch.models.layout import BORDER, CLOSE_UP, STRIDE
from irwatch.types import MID_GREY, NO_DATA


def compand(relative: Tensor) -> Tensor:
    """Maps detail, in units of the clutter level, to 8 bits."""
    grey = relative.asinh().mul_(127 / math.asinh(layout.FULL_SCALE)).add_(MID_GREY + 0.5)
    return grey.clamp_(NO_DATA + 1, 255).to(torch.uint8)


def to_cells(pairs: Tensor) -> Tensor:
    """The proposer's input, from (batch, 2, height, width)."""
    bottom, right = (BORDER + -side % layout.ALIGNMENT for side in pairs.shape[2:])
    padded = functional.pad(pairs, [BORDER, right, BORDER, bottom], value=NO_DATA)
    blocks = padded.unfold(2, STRIDE, STRIDE).unfold(3, STRIDE, STRIDE)
    return blocks.permute(0, 2, 3, 1, 4, 5).flatten(3)


def strongest_cells(maps: Tensor, count: int) -> Tensor:
    """Each picture's best local peaks as (centre x, centre y, width, height, logit), best first."""
    logits, columns = maps[..., 0], maps.shape[2]
    is_peak = logits == functional.max_pool2d(logits[:, None], 3, 1, 1)[:, 0]
    peaks = logits.masked_fill(~is_peak, -100).flatten(1)
    logits, cells = peaks.topk(min(count, peaks.shape[1]))
    values = maps.flatten(1, 2).gather(1, cells[..., None].expand(-1, -1, 5))
    centres = torch.stack([cells % columns, cells // columns], 2) + 0.5 + values[..., 1:3]
    sizes = values[..., 3:].clamp(max=6).exp()
    return torch.cat([centres * STRIDE, sizes * STRIDE, logits[..., None]], 2)


def close_ups(pairs: Tensor, frames: Tensor, candidates: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The verifier's input for candidates in `pairs[frames]`, their middles and their steps."""
    steps = (candidates[:, 2:4].amax(1, keepdim=True) / layout.CLOSE_UP_TARGET).ceil()
    corners = (candidates[:, :2] - steps * ((CLOSE_UP - 1) / 2)).floor()
    samples = torch.arange(CLOSE_UP, device=pairs.device)
    x, y = (corners[..., None] + steps[..., None] * samples).long().unbind(1)
    inside_x, inside_y = x.clamp(0, pairs.shape[3] - 1), y.clamp(0, pairs.shape[2] - 1)
    windows = pairs.permute(0, 2, 3, 1)[
        frames[:, None, None], inside_y[..., None], inside_x[:, None]
    ]
    inside = (y == inside_y)[..., None] & (x == inside_x)[:, None]
    return windows * inside[..., None], corners + 0.5 + steps * ((CLOSE_UP - 1) / 2), steps
