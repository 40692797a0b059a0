"""The training loop: crops, mining of false alarms, checkpoints."""

import hashlib
import logging
import math
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file

from irwatch.detect.contrast import compand
from irwatch.detect.layout import to_cells
from irwatch.detect.network import CentreNet
from irwatch.detect.peaks import pick_peaks
from irwatch.detect.weights import load_network, save_network, save_tensors
from irwatch.errors import DuplicateError
from irwatch.evaluation.matching import centres_inside
from irwatch.progress import with_progress
from irwatch.training.augment import CROP, Augmenter
from irwatch.training.data import Example, load_examples
from irwatch.training.recipe import Recipe
from irwatch.training.step import make_targets, train_step

log = logging.getLogger(__name__)

# After each round of steps, false alarms are mined and a checkpoint is saved.
ROUND = 500
MINED_PER_ROUND = 300
WARM_UP_STEPS = 300


def train(recipe: Recipe, data: Path, out: Path, start_from: Path | None = None) -> Path:
    """Trains into the folder `out`, going on from its checkpoint. Returns the weights' path."""
    trainer = Trainer(recipe, out, start_from)
    trainer.run([load_examples(data, data_set) for data_set in recipe.sets])
    return trainer.weights


class Trainer:
    def __init__(self, recipe: Recipe, out: Path, start_from: Path | None) -> None:
        self.weights = out / "model.safetensors"
        self._checkpoint = out / "checkpoint.safetensors"
        self._recipe = recipe
        self._recipe_hash = hashlib.sha256(recipe.model_dump_json().encode()).hexdigest()
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        torch.manual_seed(recipe.seed)
        self._network = load_network(start_from) if start_from else CentreNet(recipe.widths)
        self._network.to(self._device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._optimiser = torch.optim.AdamW(
            self._network.parameters(), weight_decay=0.05, fused=True
        )
        self._first_step = self._resume() if self._checkpoint.exists() else 0
        if not self._first_step and self.weights.exists():
            raise DuplicateError(f"{self.weights} exists; train into another folder")
        self._rng = np.random.default_rng([recipe.seed, self._first_step])

    def run(self, sets: list[list[Example]]) -> None:
        recipe = self._recipe
        augmenter = Augmenter(self._rng)
        losses = []
        steps = range(self._first_step, recipe.steps)
        self._network.train()
        for step in with_progress(steps, "training", len(steps)):
            crops = [augmenter.crop(example) for example in self._draw(sets, recipe.batch_size)]
            cells = torch.from_numpy(np.stack([to_cells(crop.picture) for crop in crops]))
            targets = make_targets([c.boxes for c in crops], [c.tight for c in crops], CROP)
            cosine = (1 + math.cos(math.pi * step / recipe.steps)) / 2
            rate = recipe.learning_rate * min(1, (step + 1) / WARM_UP_STEPS) * cosine
            self._optimiser.param_groups[0]["lr"] = rate
            losses.append(
                train_step(self._network, self._optimiser, cells.to(self._device), targets)
            )
            if (step + 1) % ROUND == 0:
                log.info("step %d: loss %.3f", step + 1, np.mean(losses[-ROUND:]))
                self._mine_false_alarms(self._draw(sets, MINED_PER_ROUND))
                self._save(step + 1)
        self._save(recipe.steps)

    def _draw(self, sets: list[list[Example]], count: int) -> list[Example]:
        weights = np.array([data_set.weight for data_set in self._recipe.sets])
        chosen = self._rng.choice(len(sets), count, p=weights / weights.sum())
        return [sets[each][self._rng.integers(len(sets[each]))] for each in chosen]

    @torch.no_grad()
    def _mine_false_alarms(self, examples: list[Example]) -> None:
        """Random crops are mostly easy sky; whole frames show where the network is wrong."""
        self._network.eval()
        for example in examples:
            polarity = -1 if self._rng.random() < 0.15 else 1
            picture = compand(example.detail * np.float32(polarity / example.clutter))
            cells = torch.from_numpy(to_cells(picture)[None]).to(self._device)
            found = pick_peaks(self._network(cells)[0].cpu().numpy(), picture.shape, 0.08)
            wrong = ~centres_inside(found.centres, example.boxes).any(axis=0)
            example.false_alarms = found.centres[wrong][:6]
        self._network.train()

    def _save(self, step: int) -> None:
        tensors = {f"network/{name}": value for name, value in self._network.state_dict().items()}
        for number, state in self._optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{name}": value for name, value in state.items()}
        save_tensors(tensors, self._checkpoint, {"step": str(step), "recipe": self._recipe_hash})
        save_network(self._network, self.weights)

    def _resume(self) -> int:
        with safe_open(self._checkpoint, "pt") as file:
            metadata = file.metadata()
        if metadata["recipe"] != self._recipe_hash:
            raise DuplicateError(
                f"{self._checkpoint} is of another recipe; train into another folder"
            )
        parts: dict[str, dict[str, torch.Tensor]] = {}
        for key, value in load_file(self._checkpoint).items():
            part, name = key.split("/")
            parts.setdefault(part, {})[name] = value
        self._network.load_state_dict(parts.pop("network"))
        parameters = list(self._network.parameters())
        # The fused optimiser needs its moments laid out in memory as their parameter is.
        state = {
            int(number): {
                name: torch.empty_like(parameters[int(number)]).copy_(value)
                if value.ndim
                else value
                for name, value in moments.items()
            }
            for number, moments in parts.items()
        }
        self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": state})
        log.info("resuming from step %s", metadata["step"])
        return int(metadata["step"])
