"""Where a model's files are. A model is a folder; docs/model.md gives its format."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path

from irwatch import defaults
from irwatch.errors import NotFoundError

FORMAT_VERSION = "1"
CLASSIFIER = "classifier.safetensors"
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


def find_classifier(model: str) -> Path:
    """The track classifier beside a model's weights or, if it has none, the default model's."""
    own = find_weights(model).with_name(CLASSIFIER)
    return own if own.is_file() else SHIPPED / defaults.MODEL / CLASSIFIER


def model_id(model: str, learnt: str = "") -> str:
    """What results call it, perhaps with a learnt classifier. The digest tells namesakes apart."""
    weights, classifier = find_weights(model), Path(learnt) if learnt else find_classifier(model)
    digest = hashlib.sha256((checksum(weights) + checksum(classifier)).encode())
    name = weights.parent.name if weights.stem == "model" else weights.stem
    return f"{name}{'+site' * bool(learnt)}@{digest.hexdigest()[:8]}"


def classifier_files(weights: Path) -> dict[str, bytes]:
    """A classifier and its export, by name."""
    export = export_of(weights, "network")
    return {each.name: each.read_bytes() for each in (weights, export, export.with_suffix(".bin"))}


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        (folder / Path(name).name).write_bytes(data)


def features_of(classifier: Path) -> Path:
    """Where `irwatch train` leaves what `irwatch learn` needs in order to forget nothing."""
    return classifier.with_suffix(".features.safetensors")


def copy_detector(weights: Path, folder: Path) -> Path:
    """With its exports, unless the folder has a detector already. Returns the folder's."""
    own = folder / "model.safetensors"
    if not own.exists():
        folder.mkdir(parents=True, exist_ok=True)
        exports = [export_of(weights, name) for name in ("proposer", "verifier")]
        for path in (*exports, *(each.with_suffix(".bin") for each in exports), weights):
            if path.exists():
                shutil.copyfile(path, folder / f"model{path.name.removeprefix(weights.stem)}")
    return own


def export_of(weights: Path, network: str) -> Path:
    """Where `irwatch export` puts one of its networks for OpenVINO."""
    return weights.with_suffix(f".{network}.xml")


def checksum(weights: Path) -> str:
    return hashlib.sha256(weights.read_bytes()).hexdigest()
