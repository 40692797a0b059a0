"""The track classifier, from footage to a model that the pipeline runs."""

import shutil

import numpy as np
import pytest
import torch

from irwatch.classify.engines import open_classifier
from irwatch.defaults import Device
from irwatch.models.layout import TrackInput
from irwatch.models.store import SHIPPED, find_classifier
from irwatch.pipeline import Pipeline
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.images import write_image
from irwatch.training import trainer
from irwatch.training.export import export_classifier
from irwatch.training.plan import plan_training
from irwatch.training.tasks.classifier import CLUTTER, read_examples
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
