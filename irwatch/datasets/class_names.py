"""Decides what each of a set's class names stands for."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from irwatch.classes import CLASSES, DRONE, SYNONYMS
from irwatch.errors import BadInputError
from irwatch.util.config import read_yaml

KeyT = TypeVar("KeyT")

# Beside the labels, or in a folder above them.
MEANINGS = "irwatch-classes.yaml"
BACKGROUND = "background"


def kinds_of(names: Mapping[KeyT, str], origin: Path) -> dict[KeyT, int]:
    """Each one's place in CLASSES, unless it is background. A lone unknown one is a drone."""
    said = _meanings(origin)
    words = {key: str(name or key).strip().lower() for key, name in names.items()}
    meanings = {key: said.get(word) or _class_named(word) for key, word in words.items()}
    unknown = sorted(words[key] for key, meaning in meanings.items() if not meaning)
    if unknown and len(names) == 1:
        return dict.fromkeys(names, DRONE)
    if unknown:
        raise BadInputError(
            f"{origin}: what is {', '.join(unknown[:20])}? Either name its classes "
            f"{', '.join(CLASSES)}, or say so in a file {MEANINGS} in its folder or above, "
            f"with lines such as `{unknown[0]}: drone` or `{unknown[0]}: {BACKGROUND}`"
        )
    return {key: CLASSES.index(each) for key, each in meanings.items() if each in CLASSES}


def _class_named(word: str) -> str:
    if word.strip("_") == BACKGROUND:
        return BACKGROUND
    return next((kind for kind, pattern in SYNONYMS.items() if re.fullmatch(pattern, word)), "")


def _meanings(origin: Path) -> dict[str, str]:
    files = (folder / MEANINGS for folder in (origin, *origin.absolute().parents))
    if (file := next((each for each in files if each.is_file()), None)) is None:
        return {}
    meanings = {
        str(name).strip().lower(): _class_named(str(meaning).strip().lower())
        for name, meaning in read_yaml(file).items()
    }
    for name in (name for name, meaning in meanings.items() if not meaning):
        raise BadInputError(f"{file}: {name} must be one of {', '.join(CLASSES)} or {BACKGROUND}")
    return meanings
