"""Where a model's files are. A model is a folder; docs/model.md gives its format."""

import hashlib
from pathlib import Path

from irwatch.errors import NotFoundError

FORMAT_VERSION = "1"
SHIPPED = Path(__file__).parent.parent / "weights"


def shipped() -> list[str]:
    return sorted(path.parent.name for path in SHIPPED.glob("*/model.safetensors"))


def is_shipped(model: str) -> bool:
    return model in shipped()


def find_weights(model: str) -> Path:
    """The safetensors file of a shipped model's name, a model's folder, or the file itself."""
    path = SHIPPED / model if is_shipped(model) else Path(model)
    if path.is_dir():
        path /= "model.safetensors"
    if not path.is_file():
        raise NotFoundError(f"no model at {path}; the shipped models are: {', '.join(shipped())}")
    return path.resolve()


def export_of(weights: Path, network: str) -> Path:
    """Where `irwatch export` puts the "proposer" or the "verifier" for OpenVINO."""
    return weights.with_suffix(f".{network}.xml")


def checksum(weights: Path) -> str:
    return hashlib.sha256(weights.read_bytes()).hexdigest()
