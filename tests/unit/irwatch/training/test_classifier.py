"""The track classifier, from footage to a model that the pipeline runs."""

import shutil

import numpy as np
import pytest
import torch

from irwatch.classify.engines import open_classifier
from irwatch.classify.looks import pack_inputs
from irwatch.defaults import Device
from irwatch.evaluation.comparison import compare
from irwatch.models.layout import TrackInput
from irwatch.models.store import SHIPPED, features_of, find_classifier
from irwatch.models.weights import load_model
from irwatch.pipeline import Pipeline
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.images import write_image
from irwatch.sources.timeline import timed
from irwatch.training import refit, trainer
from irwatch.training.export import export_classifier
from irwatch.training.features import load_features
from irwatch.training.plan import plan_training
from irwatch.training.recipe import find_recipe, read_recipe
from irwatch.training.tasks.classifier import CLUTTER, read_examples
from irwatch.v1.looks_pb2 import JudgedTracks, Look, TrackLooks
from tests.support.footage import CLIP, SCENE, identities, track
from tests.support.video import make_clip


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    data, out = tmp_path_factory.mktemp("footage"), tmp_path_factory.mktemp("model")
    make_clip(data / "flight.mp4", "sim:1?width=320&height=256&drones=1&frames=60", {"crf": "18"})
    rows = [[n + 1, 1, *SCENE.truth(n)[0], 1, 1, 1] for n in range(60)]
    np.savetxt(data / "flight.txt", rows, "%g", ",")
    write_image(data / "backgrounds/yard.png", Scene(SceneSettings(drones=0)).render(0))
    recipe = plan_training(data, "classifier", None, True).with_stages(steps=80, batch_size=32)
    return trainer.train(recipe.model_copy(update={"clips": 6}), data, out)


def examples_of(trained):
    examples = read_examples(
        sorted(trained.parent.glob("examples/training/*")), torch.device("cpu")
    )
    columns = (examples[name].numpy() for name in TrackInput._fields)
    return list(map(TrackInput, *columns)), examples["kinds"].numpy()


def test_it_learns_to_tell_targets_from_clutter_and_its_folder_is_a_model(trained):
    inputs, kinds = examples_of(trained)
    flies = open_classifier(trained, Device.TORCH)(inputs)[:, 0] > 0
    assert flies[kinds != CLUTTER].mean() > 0.8
    assert flies[kinds == CLUTTER].mean() < 0.2
    assert find_classifier(str(trained.parent)) == trained
    assert len(identities(track(Pipeline(str(trained.parent), threads=1), CLIP))) == 1


def test_both_engines_give_the_same_logits(trained, tmp_path):
    model, (inputs, _) = shutil.copytree(trained.parent, tmp_path / "model"), examples_of(trained)
    export_classifier(model / trained.name)
    for name in (model / trained.name, find_classifier("default")):
        ours, theirs = (open_classifier(name, each)(inputs) for each in (Device.CPU, Device.TORCH))
        assert ours == pytest.approx(theirs, abs=1e-3)


def test_a_model_without_a_classifier_has_the_default_one(tmp_path):
    for path in SHIPPED.glob("default/model.*"):
        shutil.copy(path, tmp_path)
    [drone] = track(Pipeline(str(tmp_path), threads=1), CLIP)[-1].detections
    assert (drone.label, drone.alert) == ("drone", "target")


def judged(inputs, verdicts):
    tracks = [TrackLooks(looks=[Look(inputs=pack_inputs(each))] * 8) for each in inputs]
    return JudgedTracks(tracks=tracks, verdicts=verdicts)


def test_a_trained_classifier_is_compared_with_its_start_and_keeps_features(trained):
    start = find_classifier("default")
    before, after = compare(read_recipe(find_recipe("classifier")), trained.parent, start, trained)
    assert (before["model"], before["drones"]) == ("before", after["drones"])
    assert before["drones"] > 0
    rehearsed, scored = load_features(features_of(trained))
    model = load_model(trained)
    flies = model.heads(rehearsed.features)[:, 0] > 0
    assert (flies == (rehearsed.kinds != CLUTTER)).float().mean() > 0.7
    assert len(scored.counts()) > 5


def test_verdicts_that_would_lose_drones_are_refused(pipeline, monkeypatch):
    frames = pipeline.frames("", timed((None, each) for each in CLIP))
    drone = [inputs for frame in frames for track, inputs in frame.looks if track.label == "drone"]
    monkeypatch.setattr(refit, "STEPS", 150)
    monkeypatch.setattr(refit, "DRONE_WEIGHT", 0)
    monkeypatch.setattr(refit, "ATTEMPTS", [refit.Attempt(strength=20, doubt=1)])
    base = find_classifier("default")
    outcome = refit.learn(base, base, judged(drone[:4], ["bird"] * 4))
    assert outcome.model is None
    assert "would lose" in outcome.reason
    assert outcome.built_in.after.drones_named < outcome.built_in.before.drones_named
