"""Recordings of separate frames: folders, TIFF pages, NumPy stacks and raw files."""

import contextlib
import logging
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from irwatch.errors import BadInputError
from irwatch.limits import check_frame_size
from irwatch.sources.images import as_pixels, images_in, read_image, read_pages
from irwatch.sources.packets import Decoded, Decoder, Packet, Source, Stream
from irwatch.types import SECOND, Pixels
from irwatch.util.files import require
from irwatch.v1.state_pb2 import Position

log = logging.getLogger(__name__)

RAW_SUFFIXES = (".raw", ".bin", ".y16", ".gray")
RAW_TYPES = {"gray": "u1", "gray16le": "<u2", "gray16be": ">u2"}


class RawLayout(NamedTuple):
    width: int
    height: int
    pixels: str

    @classmethod
    def parse(cls, text: str) -> "RawLayout":
        found = re.fullmatch(
            r"([0-9]{1,6}) ?[x\u00d7] ?([0-9]{1,6}) ?: ?(\w+)", text.strip().lower()
        )
        if not found or found[3] not in RAW_TYPES:
            raise BadInputError(
                f"a raw layout is WIDTHxHEIGHT:{'|'.join(RAW_TYPES)}, not {text[:40]!r}"
            )
        check_frame_size(int(found[1]), int(found[2]))
        return cls(int(found[1]), int(found[2]), found[3])


class Stack(Source):
    def __init__(self, kind: str, count: int, read: Callable[[int], Pixels], rate: float) -> None:
        self.kind, self.rate, self._count, self._read = kind, rate, count, read
        self.frame_count = count

    @contextlib.contextmanager
    def stream(self, after: Position | None) -> Iterator[Stream]:
        period = round(SECOND / self.rate)
        numbers = range(after.stamp_ns // period + 1 if after else 0, self._count)
        decoder = _StackDecoder(self._read, self._count - 1, any_good=after is not None)
        yield Stream((Packet(number, number * period) for number in numbers), decoder)


class _StackDecoder(Decoder):
    """A damaged frame leaves a gap in time, unless they all are."""

    def __init__(self, read: Callable[[int], Pixels], last: int, any_good: bool) -> None:
        self._read, self._last, self._any_good = read, last, any_good

    def decode(self, packet: Packet) -> list[Decoded]:
        try:
            pixels = self._read(packet.data)
        except BadInputError as error:
            if not self._any_good and packet.data == self._last:
                raise
            log.warning("skipped a frame: %s", error)
            return []
        self._any_good = True
        return [Decoded(packet.stamp_ns, pixels)]


def open_images(path: Path, rate: float) -> Stack:
    if path.is_dir():
        paths = images_in(path)
        return Stack("a folder of images", len(paths), lambda n: read_image(paths[n]), rate)
    return Stack("an image file", *read_pages(path), rate)


def open_numpy(path: Path, rate: float) -> Stack:
    require(path)
    try:
        array = np.lib.format.open_memmap(path, "r")
    except Exception:  # Its header is Python's syntax, and fails in all the ways that that can.
        raise BadInputError(f"{path} is not a whole NumPy file of numbers") from None
    frames = array[None] if array.ndim == 2 else array[..., 0] if array.shape[3:] == (1,) else array
    if frames.ndim != 3 or not len(frames) or frames.shape[2] <= 4:
        raise BadInputError(f"{path} has the shape {array.shape}, and not (frames, height, width)")
    check_frame_size(frames.shape[2], frames.shape[1])
    return _of_array("a NumPy stack", path, frames, rate)


def open_raw(path: Path, layout: RawLayout, rate: float) -> Stack:
    kind = np.dtype(RAW_TYPES[layout.pixels])
    size = layout.width * layout.height * kind.itemsize
    count, rest = divmod(require(path).stat().st_size, size)
    if not count or not path.is_file():
        raise BadInputError(f"{path} is not a file with a whole frame of {size:,} bytes")
    if rest:
        log.warning("%s has %d bytes past its last frame; is the layout right?", path, rest)
    return _of_array(
        "raw frames",
        path,
        np.memmap(path, kind, "r", shape=(count, layout.height, layout.width)),
        rate,
    )


def _of_array(kind: str, path: Path, frames: NDArray[Any], rate: float) -> Stack:
    def read(number: int) -> Pixels:
        try:
            return as_pixels(frames[number])
        except BadInputError as error:
            raise BadInputError(f"{path}: {error}") from None

    if frames.dtype.kind not in "ui":
        read(0)  # Every frame would fail alike.
    return Stack(kind, len(frames), read, rate)
