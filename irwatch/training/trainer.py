"""Trains the proposer, and then the verifier on its mistakes, with checkpoints."""

import hashlib
import logging
import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file

from irwatch.detect.network import Networks, Proposer
from irwatch.detect.weights import load_networks, save_networks, save_tensors
from irwatch.errors import BadInputError, DuplicateError
from irwatch.progress import with_progress
from irwatch.training.data import load_examples
from irwatch.training.lessons import Lesson, Material, ProposerLesson, VerifierLesson
from irwatch.training.recipe import Recipe, Schedule
from irwatch.training.step import train_step

log = logging.getLogger(__name__)

# Steps between reviews and checkpoints.
ROUND = 500
WARM_UP_STEPS = 300


def train(recipe: Recipe, data: Path, out: Path, start_from: Path | None = None) -> Path:
    """Trains into the folder `out`, going on from its checkpoint. Returns the weights' path."""
    weights = out / "model.safetensors"
    if weights.exists():
        raise DuplicateError(f"{weights} exists; train into another folder")
    torch.manual_seed(recipe.seed)
    networks = load_networks(start_from) if start_from else Networks(recipe.widths)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    networks.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    phases = [
        Phase("proposer", networks.proposer, ProposerLesson, recipe, out),
        Phase("verifier", networks.verifier, VerifierLesson, recipe, out),
    ]
    sets = [load_examples(data, data_set) for data_set in recipe.sets]
    for phase in phases:
        if phase.done < phase.schedule.steps:
            rng = np.random.default_rng([recipe.seed, phase.done])
            phase.run(Material(sets, [each.weight for each in recipe.sets], rng), networks.proposer)
    save_networks(networks, weights)
    return weights


class Phase:
    """The training of one network."""

    def __init__(
        self,
        name: str,
        network: torch.nn.Module,
        lesson: Callable[[Material, Proposer], Lesson],
        recipe: Recipe,
        out: Path,
    ) -> None:
        self.schedule: Schedule = getattr(recipe, name)
        self._name, self._network, self._lesson = name, network, lesson
        self._checkpoint = out / f"{name}.checkpoint.safetensors"
        # The verifier's schedule may change without the proposer being trained again.
        relevant = recipe.model_dump_json(exclude={"verifier"} if name == "proposer" else None)
        self._recipe_hash = hashlib.sha256(relevant.encode()).hexdigest()
        self._optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
        self.done = self._resume() if self._checkpoint.exists() else 0

    def run(self, material: Material, proposer: Proposer) -> None:
        schedule, lesson = self.schedule, self._lesson(material, proposer)
        device = next(self._network.parameters()).device
        steps, losses = range(self.done, schedule.steps), []
        for step in with_progress(steps, self._name, len(steps)):
            cosine = (1 + math.cos(math.pi * step / schedule.steps)) / 2
            warmth = min(1, (step + 1) / min(WARM_UP_STEPS, schedule.steps / 10))
            self._optimiser.param_groups[0]["lr"] = schedule.learning_rate * warmth * cosine
            inputs, loss_of = lesson.batch(schedule.batch_size)
            losses.append(
                train_step(self._network.train(), self._optimiser, inputs.to(device), loss_of)
            )
            self.done = step + 1
            if self.done % ROUND == 0 or self.done == schedule.steps:
                log.info("%s, step %d: loss %.3f", self._name, self.done, np.mean(losses[-ROUND:]))
                self._save()
                lesson.review()

    def _save(self) -> None:
        tensors = {f"network/{name}": value for name, value in self._network.state_dict().items()}
        for number, state in self._optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{name}": value for name, value in state.items()}
        save_tensors(
            tensors, self._checkpoint, {"step": str(self.done), "recipe": self._recipe_hash}
        )

    def _resume(self) -> int:
        try:
            with safe_open(self._checkpoint, "pt") as file:
                metadata = file.metadata() or {}
        except SafetensorError as error:
            raise BadInputError(f"{self._checkpoint} is damaged: {error}") from None
        if metadata.get("recipe") != self._recipe_hash:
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
        log.info("%s: resuming from step %s", self._name, metadata["step"])
        return int(metadata["step"])
