"""Trains SODMamba's boxes at three scales, and its masks."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from irwatch.datasets.labels import Label
from irwatch.models.sodmamba.masks import cut_windows
from irwatch.models.sodmamba.network import STRIDES, SodMamba
from irwatch.training.crops import Sampler, Targets
from irwatch.training.losses import centre_loss, mixed_precision
from irwatch.training.recipe import Stage
from irwatch.training.tasks.base import Task
from irwatch.types import Floats, Pixels

# The longest sides of the targets that each scale learns. They overlap, so that none is missed.
SIZES = ((0, 72), (48, 144), (96, np.inf))


class SodMambaTask(Task):
    def __init__(self, model: SodMamba) -> None:
        self._model = model

    def prepare(self, pixels: Pixels, labels: list[Label]) -> Floats:
        """The enhanced planes, and then the targets' mask."""
        mask = np.zeros(pixels.shape, np.uint8)
        for label in labels:
            mask |= label.mask(pixels.shape)
        return np.dstack([self._model.enhance(pixels), mask])

    def learner(self, stage: Stage) -> nn.Module:
        return self._model

    def losses(self, stage: Stage, progress: Tensor) -> dict[str, Tensor]:
        frames, sampler = self.random_frames(stage, zooms=(0.65, 1.6))
        planes, _ = self.dataset.cut(frames, stage.crop, stage.crop)
        pictures, truth = planes[:, :-1] * sampler.log_uniform(0.75, 1.33, 1, 1, 1), planes[:, -1:]
        targets = self.dataset.targets(frames, stage.crop)
        boxes, outlined = _one_box_each(targets, stage.crop, sampler)
        with mixed_precision(sampler.device):
            maps, features = self._model(pictures)
            logits = self._model.masks(pictures, features, boxes).float()

        longest = targets.boxes[..., 2:].amax(2)
        losses = {
            f"stride_{stride}": centre_loss(
                each, targets, stride, (longest > low) & (longest <= high)
            )
            for each, stride, (low, high) in zip(maps, STRIDES, SIZES, strict=True)
        }
        masks = cut_windows(truth, boxes, truth.shape[2:]).clamp(0, 1)
        errors = functional.binary_cross_entropy_with_logits(logits, masks, reduction="none")
        return losses | {"mask": 4 * (errors.mean((1, 2, 3)) * outlined).mean()}


def _one_box_each(targets: Targets, side: int, sampler: Sampler) -> tuple[Tensor, Tensor]:
    """A target's box for each crop, as inexact as a prediction is, and whether there is one."""
    centres = targets.boxes[..., :2]
    usable = targets.present & targets.tight & ((centres > 0) & (centres < side)).all(2)
    chosen = (usable + sampler.uniform(0, 1, usable.shape[1])).argmax(1)
    boxes = targets.boxes.take_along_dim(chosen[:, None, None], 1)
    jitter = sampler.normal(1, 2) * (0.4 + 0.04 * boxes[..., 2:])
    sizes = boxes[..., 2:] * (sampler.normal(1, 2) * 0.12).exp()
    return torch.cat([boxes[..., :2] + jitter, sizes], 2), usable.any(1)
