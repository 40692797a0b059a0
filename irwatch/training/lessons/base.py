"""What the trainer needs from an architecture."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from irwatch.labels import Label
from irwatch.training.library import Dice, Example, Frames, Library
from irwatch.training.recipe import Stage
from irwatch.types import Floats, Pixels


class Lesson:
    """Made for a model; then given the examples, as `prepare` made them; then asked for losses."""

    library: Library

    def prepare(self, pixels: Pixels, labels: list[Label]) -> Floats:
        raise NotImplementedError

    def study(self, examples: Sequence[Example], device: torch.device) -> None:
        self.library = Library(examples, device)

    def learner(self, stage: Stage) -> nn.Module:
        """The part of the model that this stage trains."""
        raise NotImplementedError

    def losses(self, stage: Stage, progress: Tensor) -> dict[str, Tensor]:
        """The terms of one batch's loss. `progress` runs from 0 to 1 over the stage."""
        raise NotImplementedError

    def random_frames(self, stage: Stage, zooms: tuple[float, float]) -> tuple[Frames, Dice]:
        dice = Dice(stage.batch_size, self.library.device)
        pictures = self.library.draw(dice)
        focus = self.library.focus(pictures, dice, on_target=0.65)
        return self.library.frames(pictures, focus, zoom_of(dice, *zooms), stage.crop, dice), dice


def zoom_of(dice: Dice, least: float, most: float) -> Tensor:
    # Half of the crops keep their pixels: resampling smooths the noise.
    return torch.where(dice.chance(0.5), dice.log_uniform(least, most), 1)
