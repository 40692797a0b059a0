import itertools
import signal

import numpy as np
import pytest
import torch

from irwatch.errors import DuplicateError, IrwatchError
from irwatch.evaluation.run import evaluate
from irwatch.models.peaks import boxes_at, local_peaks
from irwatch.models.store import SHIPPED
from irwatch.models.weights import load_model, new_model, save_model
from irwatch.pipeline import Pipeline
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.images import write_image
from irwatch.training import trainer
from irwatch.training.checkpoint import Checkpoint
from irwatch.training.crops import CropDataset, Example, Sampler, Targets
from irwatch.training.export import typical_pictures
from irwatch.training.losses import centre_loss
from irwatch.training.plan import plan_training
from irwatch.training.recipe import read_recipe
from irwatch.training.step import Stepper
from irwatch.types import boxes_of
from tests.support.tools import ROOT
from tests.support.video import make_clip

CPU = torch.device("cpu")
DEVICES = [
    "cpu",
    pytest.param(
        "cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
    ),
]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Simulated stills with YOLO labels."""
    folder, scene = tmp_path_factory.mktemp("yolo"), Scene(SceneSettings(width=160, height=128))
    for index in range(0, 100, 25):
        write_image(folder / f"{index}.png", scene.render(index))
        rows = [np.r_[0, box[:2] + box[2:] / 2, box[2:]] for box in scene.truth(index)]
        np.savetxt(folder / f"{index}.txt", rows / np.array([1, 160, 128, 160, 128]))
    return folder


@pytest.mark.parametrize("device", DEVICES)
def test_maps_trained_on_targets_decode_to_their_boxes(device):
    boxes = boxes_of([(10.5, 20, 3, 2), (20, 35.25, 41, 17)])
    yes = torch.ones((1, 2), dtype=torch.bool, device=device)
    middles = torch.tensor(np.c_[boxes[:, :2] + boxes[:, 2:] / 2, boxes[:, 2:]], device=device)
    targets = Targets(middles[None], yes.long(), yes, yes)
    learner = torch.nn.ParameterList([torch.zeros((1, 16, 16, 5), device=device)])
    step = Stepper(learner, lambda _: {"loss": centre_loss(learner[0], targets, 4)})
    for rate in np.geomspace(0.3, 0.002, 200):
        step(rate, 0)
    found = boxes_at(local_peaks(learner[0][0].detach().cpu().numpy(), 4, 0.5), (64, 64)).boxes
    assert found[found[:, 0].argsort()] == pytest.approx(boxes, abs=0.2)


def test_boxes_stay_on_their_target_in_zoomed_and_mirrored_crops():
    planes = np.zeros((300, 260, 1), np.float16)
    planes[140:150, 120:136] = 1
    other = Example(np.ones((9, 7, 1), np.float16), boxes_of([]), np.zeros(0, int), weight=0)
    dataset = CropDataset(
        [other, Example(planes, boxes_of([120, 140, 16, 10]), np.zeros(1, int))], CPU
    )
    torch.manual_seed(0)
    sampler = Sampler(20, CPU)
    pictures = dataset.draw(sampler)
    focus = dataset.focus(pictures, sampler, on_target=1)
    frames = dataset.frames(pictures, focus, sampler.log_uniform(0.6, 1.4), 96, sampler)
    crops, boxes = dataset.cut(frames, 96, 96)[0][:, 0], dataset.targets(frames, 96).boxes[:, 0]
    mass, places = crops.sum((1, 2)), torch.arange(96) + 0.5
    centres = torch.stack([crops.sum(1) @ places, crops.sum(2) @ places], 1) / mass[:, None]
    assert (centres - boxes[:, :2]).abs().max() < 0.25
    assert mass.numpy() == pytest.approx(boxes[:, 2:].prod(1).numpy(), rel=0.1)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", ["default", "unicd", "sodmamba"])
def test_each_architecture_trains_from_its_recipe(tmp_path, data, name, device):
    recipe = plan_training(data, name, None, True).with_stages(steps=5, batch_size=2, crop=64)
    model = load_model(trainer.train(recipe, data, tmp_path, device=device))
    assert model.architecture == recipe.model.architecture
    assert all(each.isfinite().all() for each in model.parameters())
    assert (tmp_path / "curves.png").exists()
    assert (
        (tmp_path / "curves.csv")
        .read_text()
        .splitlines()[-1]
        .startswith(f"{len(recipe.stages)},5,")
    )


def test_a_new_model_learns_to_find_what_it_is_shown(tmp_path, data):
    recipe = plan_training(data, "default", None, True).with_stages(
        steps=120, batch_size=8, crop=64
    )
    untrained = tmp_path / "untrained.safetensors"
    save_model(new_model(**recipe.model.model_dump()), untrained)
    before, after = (
        next(evaluate(Pipeline(str(weights), threads=1), [data]))["ap50"]
        for weights in (untrained, trainer.train(recipe, data, tmp_path))
    )
    assert before < 0.05
    assert after > 0.5


def test_a_stopped_run_ends_as_an_unbroken_one_does(tmp_path, data, monkeypatch):
    recipe = plan_training(data, "unicd", None, True).with_stages(steps=4, batch_size=2, crop=64)
    monkeypatch.setattr(trainer, "ROUND", 2)
    unbroken = load_model(trainer.train(recipe, data, tmp_path / "a"))
    save = Checkpoint.save

    def save_and_stop(checkpoint, step, *rest):
        save(checkpoint, step, *rest)
        if (checkpoint.stage, step) == (2, 2):
            raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoint, "save", save_and_stop)
    with pytest.raises(KeyboardInterrupt):
        trainer.train(recipe, data, tmp_path / "b")
    with pytest.raises(DuplicateError, match="another recipe"):
        trainer.train(recipe.with_stages(steps=9), data, tmp_path / "b")
    resumed = load_model(trainer.train(recipe, data, tmp_path / "b"))
    torch.testing.assert_close(resumed.state_dict(), unbroken.state_dict())


def test_an_interrupted_run_saves_the_step_that_it_has_reached(tmp_path, data, monkeypatch):
    recipe = plan_training(data, "default", None, True).with_stages(steps=9, batch_size=2, crop=64)
    step, calls = trainer.Stepper.__call__, itertools.count(1)

    def interrupted(*arguments):
        if next(calls) == 3:
            signal.raise_signal(signal.SIGTERM)
        return step(*arguments)

    monkeypatch.setattr(trainer.Stepper, "__call__", interrupted)
    with pytest.raises(IrwatchError, match="stopped after step 3"):
        trainer.train(recipe, data, tmp_path)
    trainer.train(recipe, data, tmp_path)
    assert next(calls) == 9 * len(recipe.stages) + 1


def test_an_export_takes_pictures_from_clips_but_not_from_test_data(tmp_path):
    for folder, width in (("site/train", 160), ("site/test", 96)):
        (tmp_path / folder).mkdir(parents=True)
        make_clip(tmp_path / folder / "a.mp4", f"sim:1?width={width}&height=128&frames=9")
    assert [each.shape for each in typical_pictures([tmp_path])] == [(128, 160)] * 9


def test_the_shipped_recipes_describe_the_shipped_weights():
    for recipe, weights in [
        *((path, path.with_name("model.safetensors")) for path in SHIPPED.glob("*/recipe.yaml")),
        (SHIPPED / "default/classifier.yaml", SHIPPED / "default/classifier.safetensors"),
        (SHIPPED / "unicd/nuc.yaml", SHIPPED / "unicd/nuc.safetensors"),
    ]:
        model = load_model(weights)
        expected = read_recipe(recipe).model.model_dump(mode="json")
        assert model.options | {"architecture": model.architecture} == expected
    assert all(read_recipe(path).sets for path in ROOT.glob("benchmarks/recipes/*.yaml"))
