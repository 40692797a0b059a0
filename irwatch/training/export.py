"""Quantises a model to int8 for OpenVINO."""

import contextlib
import logging
import sys
from collections.abc import Sequence
from pathlib import Path

import nncf
import openvino
import torch
from nncf.quantization.advanced_parameters import AdvancedQuantizationParameters, OverflowFix

from irwatch.detect.contrast import local_contrast
from irwatch.detect.layout import STRIDE, to_cells
from irwatch.detect.openvino_engine import CHECKSUM_KEY
from irwatch.detect.store import checksum, export_of
from irwatch.detect.weights import load_network
from irwatch.types import Pixels


def export(weights: Path, pictures: Sequence[Pixels]) -> Path:
    """Writes the export beside `weights`. Typical `pictures` set the activations' ranges."""
    samples = [to_cells(local_contrast(pixels))[None] for pixels in pictures]
    nncf.set_log_level(logging.ERROR)
    model = openvino.convert_model(
        load_network(weights),
        example_input=torch.from_numpy(samples[0]),
        input=[([1, -1, -1, STRIDE**2], openvino.Type.u8)],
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
                activations_range_estimator_params=nncf.RangeEstimatorParametersSet.MINMAX,
            ),
        )
    model.set_rt_info(checksum(weights), CHECKSUM_KEY)
    openvino.save_model(model, export_of(weights), compress_to_fp16=False)
    return export_of(weights)
