"""Quantises a model to int8 for OpenVINO."""

import contextlib
import itertools
import logging
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import nncf
import numpy as np
import openvino
import torch
from nncf.quantization.advanced_parameters import AdvancedQuantizationParameters, OverflowFix
from nncf.quantization.range_estimator import RangeEstimatorParametersSet
from numpy.typing import NDArray

from irwatch.detect.contrast import local_contrast
from irwatch.detect.openvino_engine import to_cells
from irwatch.detect.verify import close_ups
from irwatch.errors import BadInputError, NotFoundError
from irwatch.models.default import ProposeAndVerify
from irwatch.models.exported import CHECKSUM_KEY
from irwatch.models.layout import CROP, MEASURES, STRIDE, TUBE_AGES, pair_up
from irwatch.models.peaks import boxes_at, local_peaks
from irwatch.models.store import CLASSIFIER, checksum, export_of
from irwatch.models.weights import load_model
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.images import IMAGE_SUFFIXES
from irwatch.sources.source import open_source, profiled
from irwatch.sources.video import VIDEO_SUFFIXES
from irwatch.training.data import NOT_FOR_TRAINING
from irwatch.types import Pixels
from irwatch.util.files import files_in, require

# The close-ups that each picture gives for calibrating the verifier.
CANDIDATES = 4
# How many pictures are used, and how far apart in a clip at most.
PICTURES, MAX_STEP = 200, 25
SUFFIXES = IMAGE_SUFFIXES | VIDEO_SUFFIXES


def typical_pictures(paths: Sequence[Path]) -> list[Pixels]:
    """From images and clips, and from folders of them at any depth, but for their test data."""
    files = []
    for path in paths:
        inside = sorted(Path(name) for name, _, _ in os.walk(require(path)))
        used = (
            f for f in inside if not NOT_FOR_TRAINING.search(f.relative_to(path).as_posix().lower())
        )
        files += (
            [file for folder in used for file in files_in(folder, SUFFIXES)] if inside else [path]
        )
    if paths and not files:
        raise NotFoundError(f"{paths[0]} holds no images or clips")
    chosen, pictures = files[:: len(files) // PICTURES + 1], list[Pixels]()
    for file in chosen:
        count = PICTURES // len(chosen)
        with open_source(str(file)) as source:
            step = min(max(1, (source.frame_count or 0) // count), MAX_STEP)
            taken = itertools.islice(profiled(source.pictures()), 0, count * step, step)
            pictures += [pixels.copy() for _, pixels in taken]
    return pictures or [Scene(SceneSettings(seed=seed, drones=20)).render(0) for seed in range(16)]


def export(weights: Path, pictures: Sequence[Pixels]) -> None:
    """Writes the exports beside `weights`. Typical `pictures` set the activations' ranges."""
    model, classifier = load_model(weights), weights.with_name(CLASSIFIER)
    if classifier.exists():
        export_classifier(classifier)
    if not isinstance(model, ProposeAndVerify):
        raise BadInputError(f"a {model.architecture} model has no export; it runs in PyTorch")
    cells, views = [], []
    for number, pixels in enumerate(pictures):
        picture = local_contrast(pixels)
        # In turn: a still, a scene at rest, and one in which everything has moved.
        pair = pair_up(picture, (None, picture, np.roll(picture, 20, axis=1))[number % 3])
        cells.append(to_cells(pair)[None])
        with torch.no_grad():
            maps = model.proposer(torch.from_numpy(cells[-1]))[0].numpy()
        best = boxes_at(local_peaks(maps, STRIDE, 0)[:CANDIDATES], picture.shape)
        views += [each[None] for each in close_ups(pair, best)]
    # The proposer's file says that the model is exported, so it is written last.
    _quantise(model.verifier, views, weights, "verifier")
    _quantise(model.proposer, cells, weights, "proposer")


def export_classifier(weights: Path) -> None:
    """It stays in floating point: it runs seldom, and its confidence is calibrated."""
    pictures = (
        torch.zeros(1, count, CROP, CROP, dtype=torch.uint8) for count in (len(TUBE_AGES), 6)
    )
    example = (*pictures, torch.zeros(1, MEASURES))
    shapes = [list(each.shape) for each in example]
    _save(
        openvino.convert_model(load_model(weights), example_input=example, input=shapes),
        weights,
        "network",
    )


def _quantise(
    network: torch.nn.Module, samples: list[NDArray[np.uint8]], weights: Path, name: str
) -> None:
    nncf.set_log_level(logging.ERROR)
    model = openvino.convert_model(
        network,
        example_input=torch.from_numpy(samples[0]),
        input=[([-1, -1, -1, samples[0].shape[-1]], openvino.Type.u8)],
    )
    with contextlib.redirect_stdout(sys.stderr):  # NNCF draws its progress on standard output.
        model = nncf.quantize(
            model,
            nncf.Dataset(samples),
            subset_size=len(samples),
            preset=nncf.QuantizationPreset.MIXED,
            advanced_parameters=AdvancedQuantizationParameters(
                # 7-bit weights: with 8, processors without VNNI saturate and find other targets.
                overflow_fix=OverflowFix.ENABLE,
                # Targets are the outliers, so no activation is clipped as one.
                activations_range_estimator_params=RangeEstimatorParametersSet.MINMAX,
            ),
        )
    _save(model, weights, name)


def _save(model: openvino.Model, weights: Path, name: str) -> None:
    model.set_rt_info(checksum(weights), CHECKSUM_KEY)
    openvino.save_model(model, export_of(weights, name), compress_to_fp16=False)
