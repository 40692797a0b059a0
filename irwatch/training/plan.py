"""Fits a shipped recipe to a user's data and machine. A recipe file is followed as it is."""

import logging
from pathlib import Path

from irwatch import defaults
from irwatch.models.store import SHIPPED
from irwatch.models.weights import load_model
from irwatch.training.data import discover_sets, paths_of
from irwatch.training.recipe import Recipe, find_recipe, read_recipe

log = logging.getLogger(__name__)

FINE_TUNING_STEPS, FINE_TUNING_RATE, FINE_TUNING_CLIPS = 2000, 4e-4, 200
# The shipped recipes' batches suit a GPU. A CPU learns more in the same time from small ones.
CPU_BATCH_PIXELS = 16 * 160**2


def plan_training(data: Path, name: str | None, start_from: Path | None, on_cpu: bool) -> Recipe:
    if name is None:
        architecture = load_model(start_from).architecture if start_from else ""
        name = architecture if (SHIPPED / architecture / "recipe.yaml").exists() else defaults.MODEL
    path = find_recipe(name)
    recipe = read_recipe(path)
    if path.is_relative_to(SHIPPED):
        stages = recipe.stages
        if start_from:
            changes = {"steps": FINE_TUNING_STEPS, "learning_rate": FINE_TUNING_RATE}
            stages = [stages[-1].model_copy(update=changes)]
        if on_cpu and not recipe.is_for_tracks:
            stages = [
                each.model_copy(update={"batch_size": max(2, CPU_BATCH_PIXELS // each.crop**2)})
                for each in stages
            ]
        sets = recipe.sets if all(paths_of(data, each) for each in recipe.sets) else ()
        clips = min(recipe.clips, FINE_TUNING_CLIPS) if start_from else recipe.clips
        recipe = recipe.model_copy(update={"stages": stages, "sets": sets, "clips": clips})
    if not recipe.sets:
        recipe = recipe.model_copy(
            update={"sets": tuple(discover_sets(data, recipe.is_for_tracks))}
        )
        log.info("found %s", ", ".join(f"{each.files} ({each.kind})" for each in recipe.sets[:20]))
    return recipe
