"""Puts what pydantic has found into words for people. They never hold a value but a name."""

import re
from typing import Any

import pydantic

# The lists whose items people know by a name, or else by counting from 1.
ITEMS = {"cameras": "camera", "zones": "zone", "rules": "rule", "points": "corner"}
WORDS = (
    (r"^Field required", "is missing"),
    (r"^Extra inputs are not permitted", "is not a known key"),
    (r"^String should have at least 1 character$", "is empty"),
    (r"^String should match pattern.*", "does not have the right form"),
    (r"^Input should be a valid dictionary.*", "must hold `key: value` lines"),
    (r"^Input should be a valid (tuple|list)", "must be a list"),
    (r"^Input should be a valid string", "must be text"),
    (r"^Input should be a valid boolean.*", "must be true or false"),
    (r"^Input should be a valid integer.*", "must be a whole number"),
    (r"^\w+ should", "must"),
    (r"greater than or equal to", "at least"),
    (r"less than or equal to", "at most"),
    (r" after validation", ""),
    (r"^Value error, ", ""),
)


def describe_mistake(error: pydantic.ValidationError, values: Any, with_path: bool) -> str:
    # A misspelt key also leaves one missing, but is the better thing to hear of.
    errors = error.errors()
    first = next((each for each in errors if each["type"] == "extra_forbidden"), errors[0])
    words, path = first["msg"], ".".join(map(str, first["loc"]))
    for pattern, replacement in WORDS:
        words = re.sub(pattern, replacement, words)
    if first["type"] == "extra_forbidden" and str(first["loc"][-1]).isdecimal():
        words += "; between { and }, write a number with a point and not a comma"
    place = _place(first["loc"], values)
    if with_path:
        place = path if place == path.replace(".", ", ") else f"{place} ({path})"
    return f"{place}: {words}" if place else words


def _place(path: tuple[int | str, ...], values: Any) -> str:
    parts: list[str] = []
    for step in path:
        try:
            values = values[step]
        except (LookupError, TypeError):
            values = None
        if isinstance(step, int) and parts and parts[-1] in ITEMS:
            name = values.get("name", values.get("id")) if isinstance(values, dict) else None
            is_shown = isinstance(name, str) and 0 < len(name.strip()) <= 64
            parts[-1] = f"{ITEMS[parts[-1]]} {repr(name) if is_shown else step + 1}"
        else:
            parts.append(str(step))
    return ", ".join(parts)
