"""Saves and loads models as safetensors: nothing is unpickled."""

import functools
import importlib
import json
import logging
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor

from irwatch.defaults import Device
from irwatch.errors import BadInputError, IrwatchError
from irwatch.models.base import Model
from irwatch.models.store import FORMAT_VERSION
from irwatch.util.files import replacing

log = logging.getLogger(__name__)

# Imported when needed, since SODMamba's enhancement needs OpenCV and the others do not.
ARCHITECTURES = {
    "propose-and-verify": ("default", "ProposeAndVerify"),
    "track-classifier": ("classifier", "TrackClassifier"),
    "unicd": ("unicd.union", "UniCD"),
    "sodmamba": ("sodmamba.network", "SodMamba"),
}


def new_model(architecture: str, **options: Any) -> Model:
    module, name = ARCHITECTURES[architecture]
    model: Model = getattr(importlib.import_module(f"irwatch.models.{module}"), name)(**options)
    return model


def save_tensors(tensors: dict[str, Tensor], path: Path, metadata: dict[str, str]) -> None:
    with replacing(path) as draft:
        draft.write_bytes(save({name: t.contiguous() for name, t in tensors.items()}, metadata))


def save_model(model: Model, path: Path) -> None:
    metadata = {
        "irwatch_format": FORMAT_VERSION,
        "architecture": model.architecture,
        "options": json.dumps(model.options),
    }
    save_tensors(model.state_dict(), path, metadata)


def load_model(path: Path, device: str = "cpu") -> Model:
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
        if metadata.get("irwatch_format") != FORMAT_VERSION or "architecture" not in metadata:
            raise BadInputError(f"{path} is not an irwatch model of format {FORMAT_VERSION}")
        model = new_model(metadata["architecture"], **json.loads(metadata["options"]))
        model.load_state_dict(load_file(path))
    except (SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        reason = " ".join(str(error).split())[:200]
        raise BadInputError(f"{path} is not a readable model: {reason}") from None
    return on_device(model, device).eval()


def torch_device(device: Device) -> str:
    if device not in (Device.AUTO, Device.CUDA):
        return "cpu"
    if (fault := _gpu_fault()) and device == Device.CUDA:
        raise IrwatchError(f"a GPU was asked for, but PyTorch {torch.__version__} {fault}")
    return "cpu" if fault else "cuda"


@functools.cache
def _gpu_fault() -> str:
    """PyTorch also lists a GPU for which it has no code, or which has no memory left."""
    if not torch.cuda.is_available():
        return "finds none"
    try:
        ones = torch.ones(1, 1, 4, 4, dtype=torch.half, device="cuda")
        torch.conv2d(ones, ones).item()
    except (RuntimeError, AssertionError) as error:
        cause = str(error).strip().partition("\n")[0]
        log.warning("the GPU cannot be used: %s", cause)
        return f"cannot use it: {cause}"
    return ""


def on_device(model: Model, device: str) -> Model:
    model.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    return model
