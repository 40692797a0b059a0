"""Saves and loads networks as safetensors: nothing is unpickled."""

import json
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor

from irwatch.detect.network import Networks
from irwatch.detect.store import FORMAT_VERSION
from irwatch.errors import BadInputError
from irwatch.files import replacing


def save_tensors(tensors: dict[str, Tensor], path: Path, metadata: dict[str, str]) -> None:
    with replacing(path) as draft:
        draft.write_bytes(save({name: t.contiguous() for name, t in tensors.items()}, metadata))


def save_networks(networks: Networks, path: Path) -> None:
    metadata = {
        "irwatch_format": FORMAT_VERSION,
        "architecture": "propose-and-verify",
        "widths": json.dumps(networks.widths),
    }
    save_tensors(networks.state_dict(), path, metadata)


def load_networks(path: Path) -> Networks:
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
        if metadata.get("irwatch_format") != FORMAT_VERSION:
            raise BadInputError(f"{path} is not an irwatch model of format {FORMAT_VERSION}")
        networks = Networks(tuple(json.loads(metadata["widths"])))
        networks.load_state_dict(load_file(path))
    except (SafetensorError, KeyError, ValueError, RuntimeError) as error:
        raise BadInputError(f"{path} is not a readable model: {error}") from None
    return networks.eval()
