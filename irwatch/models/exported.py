"""Loads the networks that `irwatch export` has written for OpenVINO."""

import functools
from pathlib import Path

import openvino

from irwatch.errors import BadInputError
from irwatch.models.store import checksum, export_of

CHECKSUM_KEY = "irwatch_weights_sha256"

_core = functools.cache(openvino.Core)


def read_export(weights: Path, name: str) -> openvino.Model:
    export = export_of(weights, name)
    try:
        model = _core().read_model(export)
        exported_from = model.get_rt_info(CHECKSUM_KEY).astype(str)
    except RuntimeError:
        raise BadInputError(f"{export} is damaged; run `irwatch export` again") from None
    if exported_from != checksum(weights):
        raise BadInputError(f"{export} is not from {weights.name}; run `irwatch export` again")
    return model


def compile_export(model: openvino.Model, threads: int) -> openvino.InferRequest:
    config = {
        # Otherwise some processors use bfloat16, and results differ between machines.
        "INFERENCE_PRECISION_HINT": "f32",
        # Pinned, every worker would take the same core.
        "ENABLE_CPU_PINNING": False,
        "INFERENCE_NUM_THREADS": threads,
    }
    return _core().compile_model(model, "CPU", config).create_infer_request()
