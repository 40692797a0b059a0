import shutil
from pathlib import Path

import numpy as np
import openvino
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from irwatch.defaults import Device
from irwatch.detect import device_steps
from irwatch.detect.detector import open_detector
from irwatch.detect.device_pass import DevicePass
from irwatch.detect.interface import DetectorInput
from irwatch.detect.openvino_engine import to_cells
from irwatch.detect.verify import close_ups
from irwatch.errors import BadInputError, IrwatchError
from irwatch.evaluation.matching import centres_inside
from irwatch.models.exported import CHECKSUM_KEY
from irwatch.models.layout import BORDER, pair_up
from irwatch.models.store import checksum, export_of, find_weights
from irwatch.models.weights import _gpu_fault, load_model, torch_device
from irwatch.nuc.field import ORDERS
from irwatch.pipeline import Pipeline
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.timeline import timed
from irwatch.types import Detections, boxes_of
from tests.support.agreement import disagreement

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


@given(st.integers(0, 59), st.integers(0, 39), st.integers(1, 170))
def test_both_engines_cut_the_same_cells_and_close_ups(x, y, size):
    now, then = np.random.default_rng(0).integers(1, 255, (2, 40, 60), np.uint8)
    pair = pair_up(now, then)
    inner = pair[:, BORDER : BORDER + 40, BORDER : BORDER + 60]
    assert np.array_equal(inner[1], then)
    pairs = torch.from_numpy(inner)[None]
    assert np.array_equal(to_cells(pair), device_steps.to_cells(pairs)[0])
    found = Detections(boxes_of([x - size / 2, y - 1, size, 2]), np.ones(1, np.float32))
    windows = device_steps.close_ups(pairs, torch.tensor([0]), torch.tensor([[x, y, size, 2.0]]))[0]
    assert np.array_equal(close_ups(pair, found), windows)


def detections_by(engine):
    found = []
    for scene in map(Scene, SCENES):
        clip = [(None, scene.render(n)) for n in range(10 if scene.settings.drones < 9 else 1)]
        found += [frame.detections for frame in engine.frames("", timed(clip))]
    return found


@pytest.mark.parametrize("device", [Device.TORCH, pytest.param(Device.CUDA, marks=needs_gpu)])
def test_the_torch_engine_agrees_with_the_cpu_runtime(pipeline, device):
    box, score, count = disagreement(*map(detections_by, (pipeline, Pipeline(device=device))))
    assert count > 90
    assert box < 1
    assert score < 0.08


def test_without_int8_and_windows_the_engines_agree_more_closely(tmp_path):
    weights = Path(shutil.copy(find_weights("default"), tmp_path))
    for name, shape in (("proposer", (1, 17, 17, 32)), ("verifier", (1, 64, 64, 2))):
        network = openvino.convert_model(
            getattr(load_model(weights), name),
            example_input=torch.zeros(shape, dtype=torch.uint8),
            input=[([-1, -1, -1, shape[-1]], openvino.Type.u8)],
        )
        network.set_rt_info(checksum(weights), CHECKSUM_KEY)
        openvino.save_model(network, export_of(weights, name), compress_to_fp16=False)
    engines = (Pipeline(str(weights), sweep_seconds=0), Pipeline(device=Device.TORCH))
    box, score, count = disagreement(*map(detections_by, engines))
    assert count > 90
    assert box < 0.5
    assert score < 0.01


def test_a_mixed_batch_gives_what_its_frames_give_alone():
    detector = open_detector("default", Device.TORCH)
    views = [DetectorInput(Scene(SCENES[n % 2 + 1]).render(9 * n)[:200, :300]) for n in range(18)]
    alone = [detector.detect([view], 0.3)[0] for view in views]
    box, score, count = disagreement(detector.detect(views, 0.3), alone)
    assert count > 9
    assert max(box, score) < 1e-3


def test_the_device_pass_never_reads_a_value_back():
    """A CUDA graph allows no such read, and neither does the meta device."""
    run = DevicePass(load_model(find_weights("default"), "meta"), (201, 333), 8)
    with torch.device("meta"):
        pixels = torch.empty((4, 201, 333), dtype=torch.int16)
        rows = run(pixels, torch.empty((4, ORDERS, ORDERS)), pixels.byte())
    assert rows.shape == (4, 8, 15)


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


def test_auto_passes_over_a_gpu_that_is_listed_but_cannot_be_used(monkeypatch):
    def no_code(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", no_code)
    monkeypatch.setattr("irwatch.models.weights._gpu_fault", _gpu_fault.__wrapped__)
    assert torch_device(Device.AUTO) == "cpu"
    with pytest.raises(IrwatchError, match="cannot use it: CUDA error"):
        torch_device(Device.CUDA)
