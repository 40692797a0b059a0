"""Opens whatever a user names as a camera."""

import contextlib
import os
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import parse_qsl

from irwatch.errors import BadInputError, ForbiddenError
from irwatch.limits import check_frame_rate
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources import SIMULATED, stacks
from irwatch.sources.address import is_live, shown
from irwatch.sources.images import images_in, is_image
from irwatch.sources.live import LiveCamera
from irwatch.sources.packets import Packet, Source, StillDecoder, Stream
from irwatch.sources.profiles import apply_profile, check_profile
from irwatch.sources.timeline import DEFAULT_RATE, Picture, number_after
from irwatch.sources.video import VideoFile
from irwatch.util.config import validate
from irwatch.v1.state_pb2 import Position
from irwatch.v1.types_pb2 import SourceOptions


class Simulation(Source):
    """`sim:SEED`, with any other scene settings after it, as in `sim:3?drones=5&fps=30`."""

    kind = "a simulation"

    def __init__(self, name: str) -> None:
        seed, _, options = name.removeprefix(SIMULATED).partition("?")
        values = {"seed": seed or "0", **dict(parse_qsl(options, keep_blank_values=True))}
        self._settings = validate(SceneSettings, values, name)
        self.rate = self._settings.fps
        self.frame_count = self._settings.frames

    @contextlib.contextmanager
    def stream(self, after: Position | None) -> Iterator[Stream]:
        numbers = range(number_after(after), self.frame_count or sys.maxsize)
        scene = Scene(self._settings)
        if self._settings.start is None:  # So that all of a world's cameras show the same moment.
            scene.start = time.time() - numbers.start / self.rate
        yield Stream(map(Packet, numbers), StillDecoder(scene.render))


def open_source(name: str, options: SourceOptions | None = None, nvdec: bool = False) -> Source:
    """Use it in a `with` block."""
    options = options or SourceOptions()
    check_profile(options.profile)
    check_frame_rate(rate := options.frame_rate or DEFAULT_RATE)
    if is_live(name):
        return LiveCamera(name, options, nvdec)
    if name.startswith(SIMULATED):
        return Simulation(name)
    path = source_path(name)
    if options.raw:
        return stacks.open_raw(path, stacks.RawLayout.parse(options.raw), rate)
    if path.is_dir() or is_image(path):
        return stacks.open_images(path, rate)
    if path.suffix.lower() == ".npy":
        return stacks.open_numpy(path, rate)
    if path.suffix.lower() in stacks.RAW_SUFFIXES:
        raise BadInputError(f"{path} has no header; give its layout, as in --raw 640x512:gray16le")
    return VideoFile(path, nvdec, options.frame_rate)


def profiled(pictures: Iterable[Picture], profile: str = "") -> Iterator[Picture]:
    return (Picture(position, apply_profile(pixels, profile)) for position, pixels in pictures)


def source_path(name: str) -> Path:
    if not name or "\0" in name:
        raise BadInputError(f"{name!r} is not a source")
    if "@" in name and ":" in name and not os.path.lexists(name):
        # Probably a mistyped URL, whose password an error about the path would show.
        raise BadInputError("no such file; a camera's URL starts like rtsp://")
    return Path(name)


def confine(name: str, media_dir: Path) -> str:
    """The file's full name, once it is known to lead nowhere outside `media_dir`."""
    root = media_dir.resolve()

    def check(path: Path) -> Path:
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(root):
            raise ForbiddenError(f"{name} leads outside the media folder, {root}; see --media-dir")
        return real

    path = check(source_path(name and str(root / name)))
    for each in images_in(path):
        check(each)
    return str(path)


def confine_source(name: str, media_dir: Path) -> str:
    return name if is_live(name) or name.startswith(SIMULATED) else confine(name, media_dir)


def camera_id_of(name: str) -> str:
    if is_live(name) or name.startswith(SIMULATED):
        return shown(name)
    path = source_path(name)
    stem = path.resolve().name if path.is_dir() else path.stem
    return os.fsencode(stem).decode(errors="replace")  # A file's name need not be valid text.
