import shutil

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from irwatch.detect.weights import load_networks

from irwatch.defaults import Device
from irwatch.detect.detector import open_detector
from irwatch.detect.device_pass import DevicePass
from irwatch.detect.layout import to_cells
from irwatch.detect.verify import close_ups
from irwatch.errors import BadInputError, IrwatchError
from irwatch.evaluation.matching import centres_inside
from irwatch.models.store import find_weights
from irwatch.nuc.correctors import CubicCorrector
from irwatch.simulation.scene import Scene, SceneSettings

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
SCENES = [
    SceneSettings(seed=1, drones=3),
    SceneSettings(seed=2, width=333, height=201, bias=0.1),
    SceneSettings(seed=3, deep=True, bias=0.27),
    SceneSettings(seed=4, width=1280, height=1024, drones=30),
]


@pytest.mark.parametrize("settings", SCENES)
@pytest.mark.parametrize("black_hot", [False, True])
def test_drones_are_found_at_any_size_depth_and_polarity(pipeline, settings, black_hot):
    scene = Scene(settings)
    found = pipeline.detect(~scene.render(0) if black_hot else scene.render(0))
    inside = centres_inside(found.centres, scene.truth(0))
    assert inside.any(axis=1).all()
    assert inside.any(axis=0).all()


@settings(max_examples=12)
@given(st.integers(1, 70), st.integers(1, 70), st.sampled_from("BH"))
def test_boxes_lie_inside_any_picture(pipeline, height, width, kind):
    pixels = np.random.default_rng(0).integers(0, 20, (height, width)).astype(kind)
    pixels[-3:, -3:] = np.iinfo(kind).max
    boxes = pipeline.detect(pixels, 0).boxes
    assert (boxes >= 0).all()
    assert (boxes[:, :2] + boxes[:, 2:] <= (width + 0.01, height + 0.01)).all()


def test_cells_equal_torch_pixel_unshuffle():
    picture = np.random.default_rng(0).integers(0, 255, (32, 48), np.uint8)
    expected = torch.nn.functional.pixel_unshuffle(torch.from_numpy(picture)[None], 4)
    assert np.array_equal(to_cells(picture), expected.permute(1, 2, 0))


@given(st.integers(0, 59), st.integers(0, 39), st.integers(1, 4))
def test_a_close_up_samples_the_picture_and_pads_beyond_it(x, y, step):
    picture = np.random.default_rng(0).integers(0, 255, (40, 60), np.uint8)
    x, y = x - 24 * step, y - 24 * step
    expected = np.pad(picture, 300, constant_values=128)[300 + y :: step, 300 + x :: step][:48, :48]
    assert np.array_equal(
        close_ups(picture, np.array([[x, y]]), np.array([step]))[0, ..., 0], expected
    )


@pytest.mark.parametrize("device", [Device.TORCH, pytest.param(Device.CUDA, marks=needs_gpu)])
def test_the_torch_engine_agrees_with_the_cpu_runtime(pipeline, device):
    pictures = [Scene(each).render(index) for each in SCENES for index in (0, 50)]
    biases = [CubicCorrector().estimate(pixels, 0) for pixels in pictures]
    assert any(bias.any() for bias in biases)
    batch = open_detector("default", device).detect(pictures, 0.5, biases)
    for pixels, found in zip(pictures, batch, strict=True):
        expected = pipeline.detect(pixels, 0.5)
        assert len(found) == len(expected) > 0
        nearest = np.abs(found.boxes - expected.boxes[:, None]).max(axis=2)
        assert nearest.min(axis=1).max() < 1
        assert found.scores[nearest.argmin(axis=1)] == pytest.approx(expected.scores, abs=0.08)


def test_the_device_pass_never_reads_a_value_back():
    """A CUDA graph allows no such read, and neither does the meta device."""
    run = DevicePass(load_networks(find_weights("default")).to("meta"), (201, 333), 8)
    rows = run(
        torch.empty((4, 201, 333), dtype=torch.int16, device="meta"),
        torch.empty((4, 4, 4), device="meta"),
    )
    assert rows.shape == (4, 8, 11)


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_a_missing_gpu_is_an_error_only_if_it_was_asked_for():
    assert open_detector("default", Device.AUTO).device == "cpu"
    with pytest.raises(IrwatchError, match="GPU was asked for"):
        open_detector("default", Device.CUDA)


def test_a_stale_export_or_a_damaged_model_is_refused(tmp_path):
    model = shutil.copytree(find_weights("default").parent, tmp_path / "model")
    (model / "model.safetensors").write_bytes(b"other weights")
    with pytest.raises(BadInputError, match="export` again"):
        open_detector(str(model))
    with pytest.raises(BadInputError, match="not a readable model"):
        open_detector(str(model), Device.TORCH)
