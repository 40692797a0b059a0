"""What to train on, and for how long."""

from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt

from irwatch import defaults
from irwatch.config import Section, read_yaml, validate
from irwatch.detect.store import SHIPPED

DEFAULT_RECIPE = SHIPPED / defaults.MODEL / "recipe.yaml"


class DataSet(Section):
    # COCO label files; videos with MOTChallenge text beside them; or stills without targets.
    kind: Literal["coco", "mot", "backgrounds"]
    files: str  # A glob under the data folder.
    hold_out: tuple[str, ...] = ()  # Globs of image or video names that are kept for validation.
    weight: PositiveFloat = 1  # Its share of the crops, relative to the other sets.
    every: PositiveInt = 1  # Use one video frame in this many.
    tight_boxes: bool = True  # Loose boxes teach only the centre.


class Schedule(Section):
    steps: PositiveInt
    batch_size: int = Field(ge=2)
    learning_rate: PositiveFloat


class Recipe(Section):
    sets: list[DataSet] = Field(min_length=1)
    proposer: Schedule = Schedule(steps=45_000, batch_size=32, learning_rate=4e-3)
    verifier: Schedule = Schedule(steps=45_000, batch_size=64, learning_rate=3e-3)
    widths: tuple[PositiveInt, PositiveInt, PositiveInt] = (32, 48, 64)
    seed: int = Field(default=0, ge=0)

    def with_steps(self, steps: int) -> "Recipe":
        schedules = {"proposer": self.proposer, "verifier": self.verifier}
        return self.model_copy(
            update={
                name: each.model_copy(update={"steps": steps}) for name, each in schedules.items()
            }
        )


def read_recipe(path: Path) -> Recipe:
    return validate(Recipe, read_yaml(path), path)
