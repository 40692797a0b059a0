"""Compares a model that has just been trained with the one that it started from."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import torch

from irwatch.evaluation.stills import CURVE_MIN_SCORE, StillScores
from irwatch.models.classifier import TrackClassifier
from irwatch.models.store import find_classifier
from irwatch.models.weights import load_model
from irwatch.pipeline import Pipeline
from irwatch.results.json_form import as_json
from irwatch.training.data import Run, discover_sets, runs_of
from irwatch.training.features import Looks, alert_levels, score
from irwatch.training.recipe import Recipe
from irwatch.training.tasks.classifier import read_examples

MAX_PICTURES = 200
TRAINED_ON = "the training data, which flatters the new model"


def compare(recipe: Recipe, data: Path, start: Path, trained: Path) -> Iterator[dict[str, Any]]:
    """A record for each of the two. It is on data that is held out, if there is any."""
    models = {"before": start, "after": trained}
    if recipe.is_for_tracks:
        yield from _classifiers(models, trained.parent / "examples")
    elif any(stage.trains != "nuc" for stage in recipe.stages):
        yield from _detectors(models, recipe, data)


def _classifiers(models: dict[str, Path], folder: Path) -> Iterator[dict[str, Any]]:
    held_out = sorted(folder.glob("held-out/*.safetensors"))
    paths = held_out or sorted(folder.glob("training/*.safetensors"))[:MAX_PICTURES]
    examples = read_examples(paths, torch.device("cpu"))
    for name, path in models.items() if examples else ():
        model = cast(TrackClassifier, load_model(find_classifier(str(path))))
        looks = Looks.of(model, examples)
        figures = as_json(score(alert_levels(model, looks), looks))
        yield {"model": name, **figures, "on": "held-out tracks" if held_out else TRAINED_ON}


def _detectors(models: dict[str, Path], recipe: Recipe, data: Path) -> Iterator[dict[str, Any]]:
    runs = [run for each in recipe.sets for run in runs_of(data, each, held_out=True)]
    runs += [run for each in discover_sets(data, validation=True) for run in runs_of(data, each)]
    source = "held-out pictures" if runs else TRAINED_ON
    runs = runs or [run for each in recipe.sets for run in runs_of(data, each)]
    chosen: list[Run] = runs[:: len(runs) // MAX_PICTURES + 1]
    for name, path in models.items():
        pipeline, scores = Pipeline(str(path)), StillScores()
        for run in chosen:
            for pixels, labels in itertools.islice(run(), MAX_PICTURES // len(chosen)):
                scores.add(labels, pipeline.detect(pixels, CURVE_MIN_SCORE), pixels.shape)
        yield {"model": name, **scores.figures(), "on": source}
