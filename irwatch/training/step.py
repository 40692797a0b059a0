"""The losses and one optimisation step. Needs only torch and numpy.

A target is found if any cell near its centre fires, so only the best of those cells is pushed up.
Asking for one exact cell would halve the score of a target that lies between two, and loose labels
do not know which cell it is.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from irwatch.detect.layout import CLOSE_UP, STRIDE
from irwatch.types import Floats


@dataclass
class Targets:
    """What a batch should give. The last four have a row for each cell near a target's centre."""

    empty: Tensor  # (batch, rows, columns): how much a cell counts as background.
    count: int
    cell: Tensor  # Its flat index in the batch.
    owner: Tensor  # Its target's number.
    box: Tensor  # The four box values that it should give.
    box_weight: Tensor


def make_targets(boxes: Sequence[Floats], tight: Sequence[Sequence[bool]], side: int) -> Targets:
    """Targets for square crops of `side` pixels."""
    cells = side // STRIDE
    middles = np.arange(cells, dtype=np.float32) + 0.5
    empty = np.ones((len(boxes), cells, cells), np.float32)
    near_cells, values, weights = [], [], []
    for crop, crop_boxes in enumerate(boxes):
        for (x, y, width, height), is_tight in zip(crop_boxes / STRIDE, tight[crop], strict=True):
            dx, dy = x + width / 2 - middles, (y + height / 2 - middles)[:, None]
            spread = (dx / max(1, width / 4)) ** 2 + (dy / max(1, height / 4)) ** 2
            near = (np.abs(dx) <= max(0.9, width * 0.15)) & (np.abs(dy) <= max(0.9, height * 0.15))
            empty[crop] *= ~near * (1 - np.exp(-spread / 2)) ** 2
            if not (0 <= x + width / 2 < cells and 0 <= y + height / 2 < cells):
                # Cut by the crop's edge: neither a target nor background.
                empty[crop] *= (np.abs(dx) > width / 2 + 1) | (np.abs(dy) > height / 2 + 1)
                continue
            rows, columns = np.nonzero(near)
            log_size = np.tile(np.log([width, height]), (len(rows), 1))
            near_cells.append((crop * cells + rows) * cells + columns)
            values.append(np.column_stack([dx[columns], dy[rows, 0], log_size]))
            # An offset matters in proportion to the box, as it does for IoU.
            weight = (
                [2 / max(1, width), 2 / max(1, height), 1, 1] if is_tight else [0.15, 0.15, 0, 0]
            )
            weights.append(np.tile(weight, (len(rows), 1)) / len(rows))

    owner = np.repeat(np.arange(len(near_cells)), [len(each) for each in near_cells])
    return Targets(
        empty=torch.from_numpy(empty),
        count=len(near_cells),
        cell=torch.from_numpy(np.concatenate([*near_cells, np.empty(0, np.int64)])),
        owner=torch.from_numpy(owner),
        box=torch.from_numpy(np.vstack([*values, np.empty((0, 4))])).float(),
        box_weight=torch.from_numpy(np.vstack([*weights, np.empty((0, 4))])).float(),
    )


def proposal_loss(maps: Tensor, targets: Targets) -> Tensor:
    """A focal loss on the scores plus an L1 loss on the boxes, for each crop."""
    device = maps.device
    logits = maps[..., 0]
    near = maps.reshape(-1, 5)[targets.cell.to(device)]
    best = near.new_zeros(targets.count).scatter_reduce(
        0, targets.owner.to(device), near[:, 0], "amax", include_self=False
    )
    missed = (torch.sigmoid(-best) * softplus(-best)).sum()
    false = (targets.empty.to(device) * torch.sigmoid(logits) * softplus(logits)).sum()
    box = ((near[:, 1:] - targets.box.to(device)).abs() * targets.box_weight.to(device)).sum()
    return (missed + false + box) / len(maps)


def verification_loss(values: Tensor, boxes: Tensor, tight: Tensor) -> Tensor:
    """`boxes` has each close-up's target as (x, y, width, height), or zeros if it has none."""
    is_target = boxes[:, 2] > 0
    score = binary_cross_entropy_with_logits(values[:, 0], is_target.float())
    sizes = (boxes[:, 2:] / STRIDE).clamp(min=0.1)
    offsets = (boxes[:, :2] + boxes[:, 2:] / 2 - CLOSE_UP / 2) / STRIDE
    offset_errors = (values[:, 1:3] - offsets).abs() * torch.where(
        tight[:, None], 2 / sizes.clamp(min=1), 0.15
    )
    size_errors = (values[:, 3:] - sizes.log()).abs() * tight[:, None]
    return score + ((offset_errors + size_errors).sum(dim=1) * is_target).mean()


def mixed_precision(device: torch.device) -> torch.autocast:
    # bfloat16 doubles the speed where the processor has it, and is very slow where it is emulated.
    fast = device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=fast)


def train_step(
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    inputs: Tensor,
    loss_of: Callable[[Tensor], Tensor],
) -> float:
    with mixed_precision(inputs.device):
        outputs = network(inputs)
    loss = loss_of(outputs.float())
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    nn.utils.clip_grad_norm_(network.parameters(), 5)
    optimiser.step()
    return loss.item()
