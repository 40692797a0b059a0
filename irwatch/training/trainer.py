"""Trains any of the architectures, stage by stage, with checkpoints."""

import contextlib
import functools
import logging
import math
import signal
import threading
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor

from irwatch import defaults
from irwatch.errors import BadInputError, DuplicateError, IrwatchError
from irwatch.models.base import Model
from irwatch.models.classifier import TrackClassifier
from irwatch.models.default import ProposeAndVerify
from irwatch.models.sodmamba.network import SodMamba
from irwatch.models.store import (
    CLASSIFIER,
    copy_detector,
    features_of,
    find_classifier,
    find_weights,
)
from irwatch.models.unicd.union import UniCD
from irwatch.models.weights import load_model, new_model, on_device, save_model
from irwatch.training.checkpoint import Checkpoint
from irwatch.training.curves import draw_curves, write_curves
from irwatch.training.data import load_examples
from irwatch.training.recipe import Recipe, Stage
from irwatch.training.step import Stepper
from irwatch.training.tasks.base import Task
from irwatch.training.tasks.classifier import ClassifierTask
from irwatch.training.tasks.default import DefaultTask
from irwatch.training.tasks.sodmamba import SodMambaTask
from irwatch.training.tasks.unicd import UniCDTask
from irwatch.training.tracks.harvest import Harvest
from irwatch.util.progress import with_progress

log = logging.getLogger(__name__)

# Steps between checkpoints, and between points on the curves.
ROUND = 250
WARM_UP_STEPS = 300


def train(
    recipe: Recipe, data: Path, out: Path, start_from: Path | None = None, device: str = "cpu"
) -> Path:
    """Trains into the folder `out`, going on from its checkpoint. Returns the weights' path."""
    is_classifier = recipe.is_for_tracks
    weights = out / (CLASSIFIER if is_classifier else "model.safetensors")
    if weights.exists():
        raise DuplicateError(f"{weights} exists; train into another folder")
    torch.manual_seed(recipe.seed)
    start = find_classifier(str(start_from)) if start_from and is_classifier else start_from
    model = load_model(start) if start else new_model(**recipe.model.model_dump())
    if model.architecture != recipe.model.architecture:
        raise BadInputError(f"{start_from} is a {model.architecture} model; give its --recipe")
    task = _task_for(on_device(model, device))
    checkpoint = Checkpoint(
        out / f"{'classifier-' * is_classifier}checkpoint.safetensors", recipe, model
    )
    if isinstance(task, ClassifierTask):
        detector = copy_detector(start_from or find_weights(defaults.MODEL), out)
        harvest = Harvest(data, recipe.sets, str(detector), recipe.seed, held_out=False)
        task.load_files(
            harvest.run(recipe.clips, out / "examples/training"),
            harvest._replace(held_out=True).run(recipe.clips // 8, out / "examples/held-out"),
        )
    else:
        sets = (load_examples(data, each, task.prepare) for each in recipe.sets)
        task.load([example for examples in sets for example in examples], model.device)
    log.info("training on %s", device)
    for number, stage in enumerate(recipe.stages, 1):
        if number >= checkpoint.stage:
            with _noting_signals() as stop:
                _run_stage(task, stage, number, checkpoint, recipe.seed, stop)
            if number < len(recipe.stages):
                save_model(model, out / f"stage-{number}.safetensors")
    task.finish()
    if isinstance(task, ClassifierTask):
        task.save_features(features_of(weights))
    save_model(model, weights)
    draw_curves(checkpoint.curves, out)
    return weights


def _task_for(model: Model) -> Task:
    if isinstance(model, TrackClassifier):
        return ClassifierTask(model)
    if isinstance(model, UniCD):
        return UniCDTask(model)
    if isinstance(model, SodMamba):
        return SodMambaTask(model)
    assert isinstance(model, ProposeAndVerify)
    return DefaultTask(model)


def _run_stage(
    task: Task, stage: Stage, number: int, checkpoint: Checkpoint, seed: int, stop: threading.Event
) -> None:
    stepper = Stepper(task.learner(stage).train(), functools.partial(task.losses, stage))
    steps = range(checkpoint.begin(number, stepper.optimiser), stage.steps)
    recent: dict[str, list[Tensor]] = defaultdict(list)
    for step in with_progress(steps, f"stage {number}", len(steps)):
        if step % ROUND == 0:  # So that a resumed run draws what an unbroken one would.
            torch.manual_seed(hash((seed, number, step)))
        cosine = (1 + math.cos(math.pi * step / stage.steps)) / 2
        warmth = min(1, (step + 1) / min(WARM_UP_STEPS, stage.steps / 10))
        losses = stepper(stage.learning_rate * warmth * cosine, step / stage.steps)
        for name, loss in losses.items():
            recent[name].append(loss)
        if (is_stopped := stop.is_set()) or (step + 1) % ROUND == 0 or step + 1 == stage.steps:
            means = {name: torch.stack(recent.pop(name)).mean().item() for name in losses}
            if not math.isfinite(sum(means.values())):
                raise IrwatchError(f"the loss diverged by step {step + 1}; lower the learning rate")
            figures = ", ".join(f"{name} {value:.3f}" for name, value in means.items())
            log.info("stage %d, step %d: %s", number, step + 1, figures)
            checkpoint.save(step + 1, stepper.optimiser, means)
            write_curves(checkpoint.curves, checkpoint.path.parent)
        if is_stopped:
            raise IrwatchError(
                f"stopped after step {step + 1}; the same command goes on from there"
            )


@contextlib.contextmanager
def _noting_signals() -> Iterator[threading.Event]:
    """So that a stop comes between two steps, where the checkpoint can be saved."""
    stop, is_main = threading.Event(), threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP) if is_main else ()
    heeded = [each for each in numbers if signal.getsignal(each) != signal.SIG_IGN]
    before = [signal.signal(each, lambda *_: stop.set()) for each in heeded]
    try:
        yield stop
    finally:
        for number, handler in zip(heeded, before, strict=True):
            signal.signal(number, handler)
