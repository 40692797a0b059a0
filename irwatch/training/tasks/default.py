"""Trains the proposer and, on its candidates in the same crops, the verifier."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from irwatch.datasets.labels import Label
from irwatch.detect.contrast import clutter_level, detail_of
from irwatch.detect.device_steps import close_ups, strongest_cells, to_cells
from irwatch.models.default import ProposeAndVerify
from irwatch.models.layout import STRIDE
from irwatch.training.augment import Augmenter, Batch
from irwatch.training.crops import CropDataset, Example, Frames, Sampler
from irwatch.training.losses import box_errors, centre_loss, mixed_precision
from irwatch.training.recipe import Stage
from irwatch.training.sprites import mark_sprites, target_sprites
from irwatch.training.tasks.base import Task, zoom_of
from irwatch.types import Floats, Pixels

# Random crops are mostly easy sky. So the places of recent false alarms are remembered, and this
# share of each batch goes back to them.
REMEMBERED, REVISITED = 20_000, 0.3
PEAKS = 3
# A loose box is about this much larger than its target.
LOOSENESS = 1.7
# Where it was filmed, a target's class can be guessed from the site.
CLASS_WEIGHT_ON_SITE = 0.25


class DefaultTask(Task):
    def __init__(self, model: ProposeAndVerify) -> None:
        self._model = model

    def prepare(self, pixels: Pixels, labels: list[Label]) -> Floats:
        detail = detail_of(pixels)
        return np.asarray(detail[..., None] / np.float32(clutter_level(detail)), np.float32)

    def load(self, examples: Sequence[Example], device: torch.device) -> None:
        super().load(examples, device)
        rng = np.random.default_rng(0)
        self._sprites = CropDataset(target_sprites(examples, rng), device)
        self._marks = CropDataset(mark_sprites(rng), device)
        sampler = Sampler(REMEMBERED, device)
        self._hard_pictures = self.dataset.draw(sampler)
        self._hard_places = self.dataset.focus(self._hard_pictures, sampler, on_target=0)
        self._hard_count = torch.zeros((), dtype=torch.int64, device=device)

    def learner(self, stage: Stage) -> nn.Module:
        return self._model

    def losses(self, stage: Stage, progress: Tensor) -> dict[str, Tensor]:
        sampler = Sampler(stage.batch_size, self.dataset.device)
        frames, fresh = self._frames(sampler, stage.crop)
        batch = Augmenter(self.dataset, self._sprites, self._marks, stage.crop).batch(
            frames, sampler
        )
        with mixed_precision(sampler.device):
            maps = self._model.proposer(to_cells(batch.pairs))
        false = _false_peaks(maps.detach().float(), batch)
        self._remember(frames, false[:, 0], fresh)
        return {"proposer": centre_loss(maps, batch.targets, STRIDE), **self._verify(batch, false)}

    def _frames(self, sampler: Sampler, side: int) -> tuple[Frames, Tensor]:
        pictures = self.dataset.draw(sampler)
        focus = self.dataset.focus(pictures, sampler, on_target=0.7)
        fresh = sampler.chance(1 - REVISITED)
        hard = torch.randint_like(pictures, REMEMBERED) % self._hard_count.clamp(min=1)
        pictures = torch.where(fresh, pictures, self._hard_pictures[hard])
        focus = torch.where(fresh[:, None], focus, self._hard_places[hard])
        return self.dataset.frames(
            pictures, focus, zoom_of(sampler, 0.55, 1.8), side, sampler
        ), fresh

    def _remember(self, frames: Frames, worst: Tensor, fresh: Tensor) -> None:
        """Only from fresh crops, or an unlabelled target would come to fill the memory."""
        rows = worst[:, 4].masked_fill(~fresh, -100).topk(max(1, len(worst) // 10)).indices
        slots = (torch.arange(len(rows), device=rows.device) + self._hard_count) % REMEMBERED
        self._hard_pictures[slots] = frames.pictures[rows]
        self._hard_places[slots] = (frames.origins + worst[:, :2] * frames.scales)[rows]
        self._hard_count += len(rows)

    def _verify(self, batch: Batch, false: Tensor) -> dict[str, Tensor]:
        """On as many true targets, and as many of the strongest false ones, as there are crops."""
        targets, count = batch.targets, len(false)
        sampler = Sampler(count, false.device)
        centres = targets.boxes[..., :2]
        usable = targets.present & ((centres >= 0) & (centres < batch.pairs.shape[2])).all(2)
        chosen = (usable + sampler.uniform(0, 1, usable.shape[1])).flatten().topk(count).indices
        boxes, kinds, tight, usable, pasted = (
            each.flatten(0, 1)[chosen]
            for each in (*targets[:3], usable, batch.pasted.expand_as(usable))
        )
        # As inexact as a proposal is.
        sizes = boxes[:, 2:] / torch.where(tight, 1, LOOSENESS)[:, None]
        jitter = sampler.normal(2) * (0.6 + 0.06 * sizes)
        guesses = torch.cat([boxes[:, :2] + jitter, sizes * sampler.log_uniform(0.75, 1.33, 1)], 1)
        strongest = false[..., 4].flatten().topk(count).indices
        windows, middles, steps = close_ups(
            batch.pairs,
            torch.cat([chosen // targets.kinds.shape[1], strongest // PEAKS]),
            torch.cat([guesses, false.flatten(0, 1)[strongest, :4]]),
        )
        with mixed_precision(false.device):
            true_values, false_values = self._model.verifier(windows).float().chunk(2)

        unit = steps[:count] * STRIDE
        offsets, sizes = (boxes[:, :2] - middles[:count]) / unit, boxes[:, 2:] / unit
        errors = box_errors(true_values[:, 1:5], *offsets.T, *sizes.T, tight)  # type: ignore[call-arg]
        classes = functional.cross_entropy(
            true_values[:, 5:], kinds.clamp(min=0), reduction="none", label_smoothing=0.05
        )
        is_false = false[..., 4].flatten()[strongest] > -100
        missed = functional.softplus(-true_values[:, 0]) * usable
        return {
            "verifier": (missed + functional.softplus(false_values[:, 0]) * is_false).mean(),
            "refinement": (errors * usable).mean(),
            "class": (classes * usable * torch.where(pasted, 1, CLASS_WEIGHT_ON_SITE)).mean(),
        }


def _false_peaks(maps: Tensor, batch: Batch) -> Tensor:
    """Each crop's PEAKS strongest candidates that lie on no target, best first."""
    peaks, boxes = strongest_cells(maps, 3 * PEAKS), batch.targets.boxes[:, None]
    inside = ((peaks[:, :, None, :2] - boxes[..., :2]).abs() < boxes[..., 2:] / 2 + 2).all(3)
    peaks[..., 4].masked_fill_((inside & batch.targets.present[:, None]).any(2), -100)
    peaks[..., 2:4].clamp_(1, 160)
    return peaks.take_along_dim(peaks[..., 4].topk(PEAKS).indices[..., None], 1)
