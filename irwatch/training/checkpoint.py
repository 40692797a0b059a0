"""Where a run stands, so that it can go on after a stop."""

import hashlib
import json
import logging
from collections import defaultdict
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file

from irwatch.errors import BadInputError, DuplicateError
from irwatch.models.base import Model
from irwatch.models.weights import save_tensors
from irwatch.training.curves import Point
from irwatch.training.recipe import Recipe

log = logging.getLogger(__name__)


class Checkpoint:
    """If the file exists, making this loads its weights into the model."""

    def __init__(self, path: Path, recipe: Recipe, model: Model) -> None:
        self.path, self._model = path, model
        self._recipe = hashlib.sha256(recipe.model_dump_json().encode()).hexdigest()
        self.stage, self._step = 0, 0
        self.curves: list[Point] = []
        self._moments: dict[str, dict[str, torch.Tensor]] = defaultdict(dict)
        if path.exists():
            self._load()

    def begin(self, stage: int, optimiser: torch.optim.Optimizer) -> int:
        """Returns the stage's next step."""
        if stage != self.stage:
            self.stage = stage
            return 0
        parameters = [each for group in optimiser.param_groups for each in group["params"]]
        # The fused optimiser needs its moments laid out in memory as their parameter is.
        state = {
            int(number): {
                name: torch.empty_like(parameters[int(number)]).copy_(value)
                if value.ndim
                else value
                for name, value in moments.items()
            }
            for number, moments in self._moments.items()
        }
        optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
        log.info("resuming stage %d from step %d", stage, self._step)
        return self._step

    def save(self, step: int, optimiser: torch.optim.Optimizer, losses: dict[str, float]) -> None:
        self.curves += [Point(self.stage, step, name, value) for name, value in losses.items()]
        tensors = {f"model/{name}": value for name, value in self._model.state_dict().items()}
        for number, state in optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{name}": value for name, value in state.items()}
        save_tensors(
            tensors, self.path, {"recipe": self._recipe, "curves": json.dumps(self.curves)}
        )

    def _load(self) -> None:
        try:
            with safe_open(self.path, "pt") as file:
                metadata = file.metadata() or {}
        except SafetensorError as error:
            raise BadInputError(f"{self.path} is damaged: {error}") from None
        if metadata.get("recipe") != self._recipe:
            raise DuplicateError(f"{self.path} is of another recipe; train into another folder")
        self.curves = [Point(*each) for each in json.loads(metadata["curves"])]
        self.stage, self._step = self.curves[-1][:2]
        for key, value in load_file(self.path).items():
            part, name = key.split("/")
            self._moments[part][name] = value
        self._model.load_state_dict(self._moments.pop("model"))
