"""Checks the CUDA engine against the CPU, and times it beside plain eager PyTorch.

    python -m benchmarks.gpu [MODEL]

Needs only torch, numpy and safetensors, and exits with 1 if the two devices disagree.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch

from irwatch import defaults
from irwatch.detect.device_pass import DevicePass
from irwatch.detect.interface import DetectorInput
from irwatch.detect.torch_engine import CANDIDATES, TorchDetector
from irwatch.models.default import ProposeAndVerify
from irwatch.models.store import find_weights
from irwatch.models.weights import load_model, torch_device
from irwatch.nuc.field import bias_field, bias_weights
from irwatch.types import MID_GREY
from tests.support.agreement import SURE, disagreement

MAX_BOX_ERROR, MAX_SCORE_ERROR = 0.5, 0.05


def make_view(seed: int, width: int = 640, height: int = 512, deep: bool = False) -> DetectorInput:
    """Noise, a bias field and two hot spots. The simulator would need OpenCV."""
    rng = np.random.default_rng(seed)
    bias = bias_weights(rng.normal(0, 4, 9))
    picture = rng.normal(90, 1.5, (height, width)) + bias_field(bias, width, height)
    rows, columns = np.ogrid[:height, :width]
    for x, y in rng.uniform(0.1, 0.9, (2, 2)) * (width, height):
        picture += 80 * np.exp(-((columns - x) ** 2) / 18 - (rows - y) ** 2 / 6)
    if deep:
        return DetectorInput((picture * 4 + 40_000).astype(np.uint16), bias=bias * 4)
    return DetectorInput(picture.clip(0, 255).astype(np.uint8), bias=bias)


def as_video(stills: list[DetectorInput]) -> list[DetectorInput]:
    """Each with an empty background, as a camera's frames have."""
    return [
        replace(view, background=np.full(view.pixels.shape, MID_GREY, np.uint8)) for view in stills
    ]


def frame_rate(run: Callable[[], object], frames: int) -> dict[str, int]:
    run()
    rates = []
    for _ in range(7):
        count, start = 0, time.perf_counter()
        while time.perf_counter() < start + 0.15:
            run()
            count += frames
        rates.append(round(count / (time.perf_counter() - start)))
    return {"median": round(statistics.median(rates)), "min": min(rates), "max": max(rates)}


@torch.no_grad()
def eager(step: DevicePass, views: list[DetectorInput]) -> object:
    """The same tensor code, launched kernel by kernel, from ordinary memory."""
    inputs = (
        torch.from_numpy(np.array([getattr(view, name) for view in views])).cuda()
        for name in ("pixels", "bias", "background")
    )
    return step(*inputs).cpu()


def main(model: str = defaults.MODEL) -> None:
    def load(device: str) -> ProposeAndVerify:
        network = load_model(find_weights(model), device)
        assert isinstance(network, ProposeAndVerify)
        return network

    device = torch_device(defaults.Device.CUDA)
    gpu, cpu = TorchDetector(load(device)), TorchDetector(load("cpu"))
    kinds = [(640, 512, False), (640, 512, True), (333, 201, False)]
    stills = [make_view(seed, *kinds[seed % 3]) for seed in range(12)]
    box, score, count = disagreement(
        *(each.detect(stills + as_video(stills), SURE / 2) for each in (gpu, cpu))
    )
    print(json.dumps({"device": gpu.device, "compared": count, "box": box, "score": score}))

    views = as_video([make_view(seed) for seed in range(64)]) * 4
    step = DevicePass(load(device), (512, 640), CANDIDATES[0])
    for size in (1, 64, 256):
        batch = views[:size]
        ours = frame_rate(lambda batch=batch: gpu.detect(batch, 0.15), size)  # type: ignore[misc]
        plain = frame_rate(lambda batch=batch: eager(step, batch), size)  # type: ignore[misc]
        print(json.dumps({"frames_a_call": size, "irwatch": ours, "eager": plain}), flush=True)
    sys.exit(not count or box > MAX_BOX_ERROR or score > MAX_SCORE_ERROR)


if __name__ == "__main__":
    main(*sys.argv[1:])
