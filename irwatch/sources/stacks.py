"""Recordings of separate frames: folders, TIFF pages, NumPy stacks and raw files."""

import contextlib
import logging
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from irwatch.errors import BadInputError
from irwatch.limits import check_frame_size
from irwatch.sources.images import images_in, read_values
from irwatch.sources.packets import Decoded, Decoder, Packet, Source, Stream
from irwatch.sources.scale import Scale, Values, are_counts, as_counts
from irwatch.types import SECOND, Pixels
from irwatch.util.files import require
from irwatch.v1.state_pb2 import Position

log = logging.getLogger(__name__)

RAW_SUFFIXES = (".raw", ".bin", ".y16", ".gray")
RAW_TYPES = {
    "gray": "u1",
    "gray16le": "<u2",
    "gray16be": ">u2",
    "int16le": "<i2",
    "float32le": "<f4",
}
# The frames from which a scale for temperatures is found.
SURVEYED_FRAMES = 16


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
    def __init__(self, kind: str, count: int, read: Callable[[int], Values], rate: float) -> None:
        self.kind, self.rate, self._count, self._values = kind, rate, count, read
        self.frame_count = count
        self.scale: Scale | None = None  # Unless its pixels are counts.

    def find_scale(self, path: Path, are_all_counts: bool = False) -> Self:
        """It rests on the same frames wherever the reading starts."""
        frames = []
        for number in sorted({round(n) for n in np.linspace(0, self._count - 1, SURVEYED_FRAMES)}):
            with contextlib.suppress(BadInputError):  # Reading it will say so.
                frames.append(self._values(number))
            if are_all_counts or (frames and frames[0].dtype.char in "BH"):
                return self
        # Signed numbers that have come near zero may well go below it in another frame.
        if not all(are_counts(each) and each.min() > np.ptp(each) for each in frames):
            try:
                self.scale = Scale.fit(frames)
            except BadInputError as error:
                raise BadInputError(f"{path}: {error}") from None
        return self

    def _read(self, number: int) -> Pixels:
        values = self._values(number)
        return self.scale(values) if self.scale else as_counts(values)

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
        stack = Stack("a folder of images", len(paths), lambda n: read_values(paths[n])[1](0), rate)
    else:
        stack = Stack("an image file", *read_values(path), rate)
    return stack.find_scale(path)


def open_numpy(path: Path, rate: float) -> Stack:
    require(path)
    try:
        array = np.lib.format.open_memmap(path, "r")
    except Exception:  # Its header is Python's syntax, and fails in all the ways that that can.
        raise BadInputError(f"{path} is not a whole NumPy file of numbers") from None
    frames = array[None] if array.ndim == 2 else array[..., 0] if array.shape[3:] == (1,) else array
    if frames.ndim != 3 or not len(frames) or frames.shape[2] <= 4:
        raise BadInputError(f"{path} has the shape {array.shape}, and not (frames, height, width)")
    if frames.dtype.kind in "uif" and _has_time_last(frames):
        raise BadInputError(
            f"{path} has the shape {array.shape}, and time seems to be its last axis; "
            "save it as (frames, height, width), with numpy.moveaxis(array, -1, 0)"
        )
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


def _of_array(kind: str, path: Path, frames: Values, rate: float) -> Stack:
    stack = Stack(kind, len(frames), frames.__getitem__, rate)
    return stack.find_scale(path, are_counts(frames))


def _has_time_last(array: Values) -> bool:
    """A scene changes less over time than across the picture."""
    first, second, last = array.shape
    if min(first, second) < 32 or not 0.5 <= second / first <= 2:
        return False
    sample = array[:: first // 16, :: second // 16, :: max(1, last // 16)].astype(float)
    with np.errstate(invalid="ignore"):
        along_first, along_last = (np.nan_to_num(sample.std(axis)).mean() for axis in (0, 2))
    could_be_a_picture = 1 <= last / second <= 2
    return bool(along_last < along_first * (0.2 if could_be_a_picture else 0.8))
