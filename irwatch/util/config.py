"""Reads YAML files into checked models."""

import re
import typing
from pathlib import Path
from typing import Any, TypeVar

import pydantic
from ruamel.yaml import YAML
from ruamel.yaml.constructor import DuplicateKeyError, SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from irwatch.errors import BadInputError, LimitError
from irwatch.limits import MAX_CONFIG_BYTES
from irwatch.util.mistakes import describe_mistake
from irwatch.util.numbers import parse_number


class Section(pydantic.BaseModel):
    """A part of a file in which a misspelt key is an error."""

    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _read_numbers(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        numbers, fields = {}, cls.model_fields
        for name, value in values.items():
            if isinstance(value, str) and name in fields and _is_float(fields[name].annotation):
                try:
                    numbers[name] = parse_number(value, name)
                except ValueError as error:  # Raised in this way, it keeps its key.
                    raise pydantic.ValidationError.from_exception_data(
                        cls.__name__,
                        [
                            {
                                "type": "value_error",
                                "loc": (name,),
                                "input": "",
                                "ctx": {"error": error},
                            }
                        ],
                    ) from None
        return values | numbers


def _is_float(annotation: object) -> bool:
    return annotation is float or any(map(_is_float, typing.get_args(annotation)))


ModelT = TypeVar("ModelT", bound=pydantic.BaseModel)


class _AsText(SafeConstructor):
    """Only the model knows whether 007, no or 1e3 is a name, so each value stays as it is typed."""


for _tag in ("bool", "int", "float", "timestamp", "value"):
    _AsText.add_constructor(f"tag:yaml.org,2002:{_tag}", SafeConstructor.construct_scalar)


def read_yaml(path: Path) -> dict[str, Any]:
    """YAML 1.2. Every value that is not a list, a mapping or null is text."""
    if path.stat().st_size > MAX_CONFIG_BYTES:
        raise LimitError(f"{path} is over the limit of {MAX_CONFIG_BYTES:,} bytes")
    reader = YAML(typ="safe", pure=True)
    reader.Constructor = _AsText
    try:
        values = reader.load(path.read_bytes()) or {}
    except MarkedYAMLError as error:
        # Its own text quotes the line, which may hold a password.
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = re.sub(r"'.{3,}'", "...", error.problem or "")
        if isinstance(error, DuplicateKeyError):
            problem = problem.split('"')[1][:40] + " is there twice"
        raise BadInputError(f"{path}:{line} is not valid YAML: {problem}") from None
    except (YAMLError, RecursionError, ValueError, TypeError, AssertionError) as error:
        raise BadInputError(f"{path} is not valid YAML: {type(error).__name__}") from None
    if not isinstance(values, dict):
        raise BadInputError(f"{path} must hold `key: value` lines")
    return values


def validate(model: type[ModelT], values: object, origin: object) -> ModelT:
    """Checks `values`; an error names the place, and `origin` if that is a file or the like."""
    try:
        return model.model_validate(values)
    except pydantic.ValidationError as error:
        mistake = describe_mistake(error, values, with_path=bool(origin))
        raise BadInputError(f"{origin}: {mistake}" if origin else mistake) from None
