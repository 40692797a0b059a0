"""Opens whatever a user names as a camera."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol
from urllib.parse import parse_qsl

from irwatch.config import validate
from irwatch.errors import BadInputError, ForbiddenError
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources import SIMULATED
from irwatch.sources.images import images_in, is_image, read_image
from irwatch.sources.timeline import DEFAULT_RATE, Picture, number_after, timed
from irwatch.sources.video import VideoFile
from irwatch.v1.state_pb2 import Position


class Source(Protocol):
    rate: float
    frame_count: int | None

    def pictures(self, after: Position | None = None) -> Iterator[Picture]:
        """All the pictures, or those after one that an earlier reader gave."""


class Stills:
    rate = DEFAULT_RATE

    def __init__(self, path: Path) -> None:
        self._paths = images_in(path)
        self.frame_count: int | None = len(self._paths)

    def pictures(self, after: Position | None = None) -> Iterator[Picture]:
        paths = self._paths[number_after(after) :]
        return timed(((None, read_image(path)) for path in paths), self.rate, after)


class Simulation:
    """`sim:SEED`, with any other scene settings after it, as in `sim:3?drones=5&fps=30`."""

    def __init__(self, name: str) -> None:
        seed, _, options = name.removeprefix(SIMULATED).partition("?")
        values = {"seed": seed or "0", **dict(parse_qsl(options, keep_blank_values=True))}
        self._settings = validate(SceneSettings, values, name)
        self.rate = self._settings.fps
        self.frame_count = self._settings.frames

    def pictures(self, after: Position | None = None) -> Iterator[Picture]:
        scene = Scene(self._settings)
        numbers = range(number_after(after), self.frame_count or sys.maxsize)
        return timed(((None, scene.render(number)) for number in numbers), self.rate, after)


def open_source(name: str, nvdec: bool = False) -> contextlib.AbstractContextManager[Source]:
    if name.startswith(SIMULATED):
        return contextlib.nullcontext(Simulation(name))
    path = source_path(name)
    if path.is_dir() or is_image(path):
        return contextlib.nullcontext(Stills(path))
    return VideoFile(path, nvdec)


def source_path(name: str) -> Path:
    if "://" in name:  # The message leaves the URL out: it may hold a password.
        raise BadInputError(
            "a source is a file, a folder or sim:SEED; push a network camera's frames"
        )
    if not name or "\0" in name:
        raise BadInputError(f"{name!r} is not a source")
    return Path(name)


def confine(name: str, media_dir: Path) -> str:
    """The source's full name, once it is known to lead nowhere outside `media_dir`."""
    if name.startswith(SIMULATED):
        return name
    root = media_dir.resolve()

    def check(path: Path) -> Path:
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(root):
            raise ForbiddenError(f"{name} leads outside the media folder, {root}; see --media-dir")
        return real

    path = check(root / source_path(name))
    for each in images_in(path):
        check(each)
    return str(path)


def camera_id_of(name: str) -> str:
    if name.startswith(SIMULATED):
        return name
    path = source_path(name)
    stem = path.resolve().name if path.is_dir() else path.stem
    return os.fsencode(stem).decode(errors="replace")  # A file's name need not be valid text.
