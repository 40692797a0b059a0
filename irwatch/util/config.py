"""Reads YAML files into checked models."""

import re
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


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """YAML would silently keep only the last of two equal keys."""
        seen = set()
        for key, _ in node.value:
            if isinstance(key.value, str):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        None, None, f"{key.value[:40]} is there twice", key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_CONFIG_BYTES:
        raise LimitError(f"{path} is over the limit of {MAX_CONFIG_BYTES:,} bytes")
    try:
        values = yaml.load(path.read_bytes(), _Loader) or {}
    except yaml.MarkedYAMLError as error:
        # Its own text quotes the line, which may hold a password.
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = re.sub(r"'.{3,}'", "...", error.problem or "")
        raise BadInputError(f"{path}:{line} is not valid YAML: {problem}") from None
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise BadInputError(f"{path} is not valid YAML: {type(error).__name__}") from None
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
