"""What to train, on what, and for how long. docs/training.md describes the keys."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt, model_validator

from irwatch import defaults
from irwatch.models.store import SHIPPED
from irwatch.nuc.field import MAX_DEGREE
from irwatch.util.config import Section, read_yaml, validate
from irwatch.util.files import require

Width = Annotated[int, Field(ge=8, le=1024, multiple_of=8)]
Count = Annotated[int, Field(ge=1, le=32)]


class DataSet(Section):
    kind: Literal["coco", "yolo", "mot", "backgrounds", "flights"]
    files: str  # A glob under the data folder.
    hold_out: tuple[str, ...] = ()  # Globs of image or video names that are kept for validation.
    weight: PositiveFloat = 1  # Its share of the crops, relative to the other sets.
    every: PositiveInt = 1  # Use one video frame in this many.
    tight_boxes: bool = True  # Loose boxes teach only the centre.
    sequence: bool = False  # Stills that follow each other in time, in the order of their names.

    def holds_out(self, path: Path) -> bool:
        return any(path.match(pattern) for pattern in self.hold_out)


class ProposeAndVerify(Section):
    architecture: Literal["propose-and-verify"]
    widths: tuple[Width, Width, Width] = (32, 48, 64)


class UniCD(Section):
    architecture: Literal["unicd"]
    degree: int = Field(default=3, ge=1, le=MAX_DEGREE)
    patch: Annotated[Literal[1, 2, 4], BeforeValidator(lambda value: int(str(value)))] = 4
    detrend: bool = False
    widths: tuple[Width, Width, Width, Width] | tuple[()] = (16, 32, 64, 96)


class SodMamba(Section):
    architecture: Literal["sodmamba"]
    widths: tuple[Width, Width, Width, Width] = (32, 64, 128, 256)
    depths: tuple[Count, Count, Count, Count] = (1, 1, 3, 1)
    states: Count = 16
    expansion: Count = 2
    enhancement: Literal["robust", "clahe", "none"] = "robust"


class TrackClassifier(Section):
    architecture: Literal["track-classifier"]
    width: Width = 48


class Stage(Section):
    # `nuc` and `union` are UniCD's correction alone, and its joint training.
    trains: Literal["detector", "nuc", "union"] = "detector"
    steps: PositiveInt
    batch_size: int = Field(ge=2, le=4096)
    learning_rate: PositiveFloat
    crop: int = Field(default=160, ge=64, le=2048, multiple_of=32)
    tebs: bool = True


class Recipe(Section):
    model: ProposeAndVerify | UniCD | SodMamba | TrackClassifier = Field(
        discriminator="architecture"
    )
    stages: list[Stage] = Field(min_length=1)
    sets: tuple[DataSet, ...] = ()  # By default, whatever the data folder holds.
    clips: PositiveInt = 200  # How many are composed for a track classifier.
    seed: int = Field(default=0, ge=0, lt=2**32)

    @model_validator(mode="after")
    def _stages_suit_the_model(self) -> Self:
        if not isinstance(self.model, UniCD) and any(s.trains != "detector" for s in self.stages):
            raise ValueError("only unicd has the stages nuc and union")
        has_no_detector = isinstance(self.model, UniCD) and not self.model.widths
        if has_no_detector and any(each.trains != "nuc" for each in self.stages):
            raise ValueError("a model without widths has no detector to train")
        if not self.is_for_tracks and any(each.kind == "flights" for each in self.sets):
            raise ValueError("only a track classifier learns from flights")
        return self

    @property
    def is_for_tracks(self) -> bool:
        return isinstance(self.model, TrackClassifier)

    def with_stages(self, **changes: float | None) -> "Recipe":
        given = {key: value for key, value in changes.items() if value is not None}
        return self.model_copy(update={"stages": [s.model_copy(update=given) for s in self.stages]})


def find_recipe(name: str) -> Path:
    """A shipped model's name, "classifier", or a path."""
    if name == "classifier":
        return SHIPPED / defaults.MODEL / "classifier.yaml"
    shipped = SHIPPED / name / "recipe.yaml"
    return shipped if name.isalnum() and shipped.exists() else require(Path(name))


def read_recipe(path: Path) -> Recipe:
    return validate(Recipe, read_yaml(path), path)
