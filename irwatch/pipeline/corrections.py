"""Turns a `--nuc` name or path into a way to correct."""

import contextlib
import functools
from pathlib import Path

from safetensors import SafetensorError, safe_open

from irwatch.errors import NotFoundError
from irwatch.models.store import SHIPPED
from irwatch.nuc.calibration import Calibration
from irwatch.nuc.camera import Method
from irwatch.nuc.correctors import AdaptiveCorrector, Corrector, LearnedCorrector

CORRECTORS = {"default": AdaptiveCorrector, "none": Corrector}
# Joint training trades the correction's fidelity for detection, so this one is trained alone.
NETWORKS = {"unicd": SHIPPED / "unicd" / "nuc.safetensors"}
NAMES = (*CORRECTORS, *NETWORKS)


def find_nuc(name: str) -> str:
    """The name, or the full path. It loads no network."""
    if name in NAMES:
        return name
    path = Path(name, "model.safetensors") if Path(name).is_dir() else Path(name)
    if not path.is_file():
        raise NotFoundError(f"no correction at {name}; the built-in ones are: {', '.join(NAMES)}")
    if not _is_unicd(path):
        Calibration.load(path)
    return str(path.resolve())


def open_method(name: str) -> Method:
    if name in CORRECTORS:
        return Method(CORRECTORS[name])
    path = NETWORKS.get(name) or Path(find_nuc(name))
    return _load(path, path.stat().st_mtime_ns)


@functools.lru_cache(64)
def _load(path: Path, modified: int) -> Method:
    if not _is_unicd(path):
        return Method(AdaptiveCorrector, Calibration.load(path))
    from irwatch.models.unicd.union import UniCD
    from irwatch.models.weights import load_model

    model = load_model(path)
    assert isinstance(model, UniCD)
    return Method(functools.partial(LearnedCorrector, model.coefficients))


def _is_unicd(path: Path) -> bool:
    with contextlib.suppress(SafetensorError), safe_open(path, "np") as file:
        return (file.metadata() or {}).get("architecture") == "unicd"
    return False
