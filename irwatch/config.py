"""Reads YAML files into checked models."""

from pathlib import Path
from typing import Any, TypeVar

import pydantic
import yaml

from irwatch.errors import BadInputError, LimitError
from irwatch.limits import MAX_CONFIG_BYTES


class Section(pydantic.BaseModel):
    """A part of a file in which a misspelt key is an error."""

    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


ModelT = TypeVar("ModelT", bound=pydantic.BaseModel)


def read_yaml(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_CONFIG_BYTES:
        raise LimitError(f"{path} is over the limit of {MAX_CONFIG_BYTES:,} bytes")
    try:
        values = yaml.safe_load(path.read_bytes()) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise BadInputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(values, dict):
        raise BadInputError(f"{path} must hold `key: value` lines")
    return values


def validate(model: type[ModelT], values: object, origin: object) -> ModelT:
    """Checks `values`; an error names `origin` and the key."""
    try:
        return model.model_validate(values)
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        place = [str(origin), ".".join(map(str, first["loc"])), first["msg"]]
        raise BadInputError(": ".join(filter(None, place))) from None
