"""What the trainer needs from an architecture."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from irwatch.datasets.labels import Label
from irwatch.training.crops import CropDataset, Example, Frames, Sampler
from irwatch.training.recipe import Stage
from irwatch.types import Floats, Pixels


class Task:
    """Made for a model; then given the examples, as `prepare` made them; then asked for losses."""

    dataset: CropDataset

    def prepare(self, pixels: Pixels, labels: list[Label]) -> Floats:
        raise NotImplementedError

    def load(self, examples: Sequence[Example], device: torch.device) -> None:
        self.dataset = CropDataset(examples, device)

    def learner(self, stage: Stage) -> nn.Module:
        """The part of the model that this stage trains."""
        raise NotImplementedError

    def losses(self, stage: Stage, progress: Tensor) -> dict[str, Tensor]:
        """The terms of one batch's loss. `progress` runs from 0 to 1 over the stage."""
        raise NotImplementedError

    def finish(self) -> None:
        """After the last step."""

    def random_frames(self, stage: Stage, zooms: tuple[float, float]) -> tuple[Frames, Sampler]:
        sampler = Sampler(stage.batch_size, self.dataset.device)
        pictures = self.dataset.draw(sampler)
        focus = self.dataset.focus(pictures, sampler, on_target=0.65)
        return self.dataset.frames(
            pictures, focus, zoom_of(sampler, *zooms), stage.crop, sampler
        ), sampler


def zoom_of(sampler: Sampler, least: float, most: float) -> Tensor:
    # Half of the crops keep their pixels: resampling smooths the noise.
    return torch.where(sampler.chance(0.5), sampler.log_uniform(least, most), 1)
