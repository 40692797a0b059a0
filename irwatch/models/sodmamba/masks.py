"""Outlines the target in a box. Needs only torch and numpy.

The paper does not describe its mask head. This one works on a window around each box, since a
mask at the features' own stride would be two cells wide for most targets.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from irwatch.models.sodmamba.blocks import unit

SIDE = 32
# The window is this many times the box, plus a margin in pixels.
CONTEXT, MARGIN = 1.25, 6
WIDTH = 32


def cut_windows(maps: Tensor, boxes: Tensor, shape: torch.Size) -> Tensor:
    """From maps at any stride of pictures of `shape`, for (batch, boxes, 4) centres and sizes."""
    steps = (torch.arange(SIDE, device=maps.device) + 0.5) / SIDE - 0.5
    x, y = (boxes[..., :2, None] + (boxes[..., 2:, None] * CONTEXT + MARGIN) * steps).unbind(2)
    grid = torch.stack(
        torch.broadcast_tensors(x[:, :, None] / shape[1], y[..., None] / shape[0]), 4
    )
    windows = functional.grid_sample(maps.float(), grid.flatten(1, 2) * 2 - 1, align_corners=False)
    return windows.unflatten(2, (-1, SIDE)).transpose(1, 2).flatten(0, 1)


class MaskHead(nn.Module):
    def __init__(self, planes: int, widths: tuple[int, int]) -> None:
        super().__init__()
        self.narrow = nn.ModuleList(unit(width, WIDTH // 2) for width in widths)
        self.place = nn.Parameter(torch.zeros(1, WIDTH, SIDE, SIDE))
        self.first = unit(planes + WIDTH, WIDTH, 3)
        self.rest = nn.Sequential(
            *(unit(WIDTH, WIDTH, 3) for _ in range(3)), nn.Conv2d(WIDTH, 1, 1)
        )

    def forward(self, pictures: Tensor, features: list[Tensor], boxes: Tensor) -> Tensor:
        """Logits, (batch * boxes, 1, SIDE, SIDE)."""
        sources = [pictures, *(narrow(f) for narrow, f in zip(self.narrow, features, strict=True))]
        windows = torch.cat([cut_windows(each, boxes, pictures.shape[2:]) for each in sources], 1)
        return self.rest(self.first(windows) + self.place)


def paste_masks(logits: Tensor, boxes: Tensor, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    masks = np.zeros((len(boxes), *shape), np.bool_)
    for mask, window, box in zip(masks, logits.cpu(), boxes.cpu(), strict=True):
        centre, reach = box[:2], (box[2:] * CONTEXT + MARGIN) / 2
        left, top = (centre - reach).ceil().clamp(min=0).int().tolist()
        right, bottom = (centre + reach).minimum(torch.tensor(shape[::-1])).int().tolist()
        pixels = torch.meshgrid(torch.arange(left, right), torch.arange(top, bottom), indexing="xy")
        grid = (torch.stack(pixels, 2) + 0.5 - centre) / reach
        sampled = functional.grid_sample(window[None], grid[None], align_corners=False)
        mask[top:bottom, left:right] = sampled[0, 0].numpy() > 0
    return masks
