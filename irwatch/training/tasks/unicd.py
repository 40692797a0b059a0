"""UniCD's three stages: the correction alone, the detector on clean pictures, and their union."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from irwatch.datasets.labels import Label
from irwatch.models.layout import STRIDE
from irwatch.models.unicd.bias_net import SIZE
from irwatch.models.unicd.detector import STRIDES
from irwatch.models.unicd.union import UniCD, standardise
from irwatch.nuc.field import basis, terms
from irwatch.training.crops import Frames, Sampler, Targets
from irwatch.training.losses import centre_loss, mixed_precision
from irwatch.training.recipe import Stage
from irwatch.training.tasks.base import Task
from irwatch.types import Floats, Pixels

# The largest field's RMS, as a share of the clean picture's full scale.
MAX_BIAS = 0.33
# The paper's lambda is 1 for 20 of its 50 epochs, and then 0.01.
TEBS_EARLY_SHARE, TEBS_LATE_WEIGHT = 0.4, 0.01


class UniCDTask(Task):
    def __init__(self, model: UniCD) -> None:
        self._model = model
        # Pairs are cubic, as IRBFD's are, whatever degree the network predicts.
        self._cubic, self._own = len(terms(3)), len(terms(model.options["degree"]))
        fields = basis(max(3, model.options["degree"]), SIZE[1], SIZE[0])
        self._fields = torch.from_numpy(fields).to(model.device)

    def prepare(self, pixels: Pixels, labels: list[Label]) -> Floats:
        """In units of its full scale, which for 16 bits is its own range."""
        low, high = (0, 255) if pixels.itemsize == 1 else (pixels.min(), pixels.max())
        return np.asarray((pixels[..., None] - low) / np.float32(max(1, high - low)), np.float32)

    def learner(self, stage: Stage) -> nn.Module:
        return self._model if stage.trains == "union" else getattr(self._model, stage.trains)

    def losses(self, stage: Stage, progress: Tensor) -> dict[str, Tensor]:
        frames, sampler = self.random_frames(stage, zooms=(0.7, 1.5))
        whole = self._whole(frames)
        clean, _ = self.dataset.cut(whole, *SIZE)
        if stage.trains == "detector":
            crops = standardise(self.dataset.cut(frames, stage.crop, stage.crop)[0], clean)
            weight = torch.where(progress < TEBS_EARLY_SHARE, 1, TEBS_LATE_WEIGHT)
            return self._detect(crops, frames, stage, weight)[0]

        truth = self._random_coefficients(sampler)
        with mixed_precision(sampler.device):
            predicted = self._model.nuc(clean + self._field(truth))
        error = truth - functional.pad(predicted, [0, truth.shape[1] - self._own])
        if stage.trains == "nuc":
            # Eq. 5 is written as a squared error and called absolute. The absolute one suits PSNR,
            # which averages logarithms.
            return {"correction": 10 * error.abs().mean()}

        # Y - B' = C + (B - B'), so the corrected crop is the clean one plus the field's error.
        residue = self._field(error)
        crops, known = self.dataset.cut(frames, stage.crop, stage.crop)
        corrected = standardise(
            crops + _crop_of(residue, whole, frames, stage.crop) * known, clean + residue
        )
        losses, features = self._detect(corrected, frames, stage, TEBS_LATE_WEIGHT)
        with torch.no_grad(), mixed_precision(sampler.device):
            references = self._model.detector.backbone(standardise(crops, clean))
        return losses | {"bias_robust": bias_robust_loss(references, features)}

    def _detect(
        self, crops: Tensor, frames: Frames, stage: Stage, tebs_weight: Tensor | float
    ) -> tuple[dict[str, Tensor], list[Tensor]]:
        detector, targets = self._model.detector, self.dataset.targets(frames, stage.crop)
        with mixed_precision(crops.device):
            features = detector.backbone(crops)
            losses = {"detection": centre_loss(detector.maps(features), targets, STRIDE)}
            if stage.tebs:
                masks = [
                    head(each) for head, each in zip(detector.mask_heads, features, strict=True)
                ]
                losses["tebs"] = tebs_weight * tebs_loss(masks, targets)
        return losses, features

    def _whole(self, frames: Frames) -> Frames:
        """The crops' whole pictures at SIZE, mirrored as the crops are."""
        sizes, mirrored = self.dataset.sizes[frames.pictures], frames.scales < 0
        scales = torch.stack([sizes[:, 0] / SIZE[1], sizes[:, 1] / SIZE[0]], 1)
        return Frames(frames.pictures, (sizes * mirrored).float(), scales * frames.scales.sign())

    def _random_coefficients(self, sampler: Sampler) -> Tensor:
        size = sampler.uniform(-0.03, MAX_BIAS, 1).clamp(min=0)
        cubic = functional.normalize(sampler.normal(self._cubic)) * size
        return functional.pad(cubic, [0, self._fields.shape[2] - self._cubic])

    def _field(self, coefficients: Tensor) -> Tensor:
        return (coefficients @ self._fields.flatten(0, 1).T).view(-1, 1, *SIZE)


def _crop_of(fields: Tensor, whole: Frames, frames: Frames, side: int) -> Tensor:
    x, y = (
        (frames.points(axis, side) - whole.origins[:, axis, None]) / whole.scales[:, axis, None] / n
        for axis, n in enumerate(SIZE[::-1])
    )
    grid = torch.stack(torch.broadcast_tensors(x[:, None], y[:, :, None]), 3) * 2 - 1
    return functional.grid_sample(fields, grid, padding_mode="border", align_corners=False)


def tebs_loss(stages: list[Tensor], targets: Targets) -> Tensor:
    """Eqs. 6 and 7: each stage against the mask of the cells that a box touches."""
    losses = []
    for logits, stride in zip(stages, STRIDES, strict=True):
        cells = (torch.arange(logits.shape[2], device=logits.device) + 0.5) * stride
        boxes = targets.boxes[..., None]
        x, y = ((cells - boxes[:, :, :2]).abs() < (boxes[:, :, 2:] + stride) / 2).unbind(2)
        mask = (y[..., None] & x[:, :, None] & targets.present[..., None, None]).any(1, True)
        losses.append(functional.binary_cross_entropy_with_logits(logits.float(), mask.float()))
    return torch.stack(losses).mean()


def bias_robust_loss(clean: list[Tensor], corrected: list[Tensor]) -> Tensor:
    """Eqs. 9 and 10."""
    similarities = [
        (a * b).sum((1, 2, 3), dtype=torch.float32)
        / (
            a.norm(dim=(1, 2, 3), p=2, dtype=torch.float32)
            * b.norm(dim=(1, 2, 3), p=2, dtype=torch.float32)
            + 1e-6
        )
        for a, b in zip(clean, corrected, strict=True)
    ]
    return 1 - torch.stack(similarities).mean()
