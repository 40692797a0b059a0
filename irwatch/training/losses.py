"""The losses that the detectors share. Needs only torch and numpy."""

import torch
from torch import Tensor
from torch.nn.functional import softplus

from irwatch.training.crops import Targets


def centre_loss(maps: Tensor, targets: Targets, stride: int, owned: Tensor | None = None) -> Tensor:
    """A focal loss on (crops, rows, columns, 5) maps' scores, plus an L1 loss on their boxes.

    A target is found if any cell near its centre fires, so only the best of those cells is pushed
    up. Asking for one exact cell would halve the score of a target that lies between two, and loose
    labels do not know which cell it is. Targets that are not `owned` are left to other maps.
    """
    maps = maps.float()
    rows, columns = maps.shape[1:3]
    x, y, width, height = (targets.boxes / stride)[..., None, None].unbind(2)
    dx = x - (torch.arange(columns, device=maps.device) + 0.5)
    dy = y - (torch.arange(rows, device=maps.device) + 0.5)[:, None]
    present = targets.present[..., None, None]
    counts = present & (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
    if owned is not None:
        counts = counts & owned[..., None, None]
    near = (dx.abs() <= (width * 0.15).clamp(min=0.9)) & (
        dy.abs() <= (height * 0.15).clamp(min=0.9)
    )
    near = near & counts

    spread = (dx / (width / 4).clamp(min=1)) ** 2 + (dy / (height / 4).clamp(min=1)) ** 2
    # What is cut by the crop's edge is neither a target nor background.
    outside = (dx.abs() > width / 2 + 1) | (dy.abs() > height / 2 + 1) | ~present
    empty = torch.where(counts, ~near * (1 - (-spread / 2).exp()) ** 2, outside).amin(1)
    logits = maps[..., 0]
    best = logits[:, None].masked_fill(~near, -100).amax((2, 3))
    missed = (torch.sigmoid(-best) * softplus(-best) * counts.flatten(1)).sum()
    false = (empty * torch.sigmoid(logits) * softplus(logits)).sum()

    errors = box_errors(
        maps[:, None, ..., 1:], dx, dy, width, height, targets.tight[..., None, None]
    )
    boxes = ((errors * near).sum((2, 3)) / near.sum((2, 3)).clamp(min=1)).sum()
    return (missed + false + boxes) / len(maps)


def box_errors(
    values: Tensor, dx: Tensor, dy: Tensor, width: Tensor, height: Tensor, tight: Tensor
) -> Tensor:
    """Of predicted offsets and log sizes. An offset counts in proportion to the box, as in IoU."""
    x, y, log_width, log_height = values.unbind(-1)
    return (
        (x - dx).abs() * torch.where(tight, 2 / width.clamp(min=1), 0.15)
        + (y - dy).abs() * torch.where(tight, 2 / height.clamp(min=1), 0.15)
        + ((log_width - width.log()).abs() + (log_height - height.log()).abs()) * tight
    )


def mixed_precision(device: torch.device) -> torch.autocast:
    # bfloat16 doubles the speed where the processor has it, and is very slow where it is emulated.
    fast = device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=fast)
