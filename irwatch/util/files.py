"""Small helpers for files."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from irwatch.errors import NotFoundError


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft's path, which replaces `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def files_in(folder: Path, suffixes: frozenset[str]) -> list[Path]:
    """A folder's visible files of these kinds, with 2.png before 10.png."""
    found = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in suffixes and not path.name.startswith(".") and path.is_file()
    ]
    return in_natural_order(found)


def in_natural_order(paths: Iterable[Path]) -> list[Path]:
    return sorted(sorted(paths), key=_natural_order)


def _natural_order(path: Path) -> list[int | str]:
    parts = re.split(r"([0-9]+)", path.stem.lower())
    return [int(part) if odd % 2 else part for odd, part in enumerate(parts)]


def require(path: Path) -> Path:
    if not path.exists():
        raise NotFoundError(f"{path} does not exist")
    return path


def read_password(path: Path | None) -> str:
    """The file's first line, if there is a file."""
    return require(path).read_text("utf-8-sig", "replace").partition("\n")[0] if path else ""


def read_tokens(path: Path) -> dict[str, str]:
    """Each line's token, with the rest of the line: its holder's name. "# " begins a comment."""
    lines = (line.split() for line in path.read_text("utf-8-sig", "replace").splitlines())
    return {words[0]: " ".join(words[1:]) for words in lines if words and words[0] != "#"}
