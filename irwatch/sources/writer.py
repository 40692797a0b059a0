"""Writes video, and stacks of frames."""

import contextlib
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, cast

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from irwatch.errors import BadInputError
from irwatch.types import SECOND, Pixels
from irwatch.util.files import replacing

TICK = Fraction(1, 90_000)
DEEP_SUFFIXES = (".mkv", ".avi", ".nut", ".mov")
SUFFIXES = (".mp4", ".ts", *DEEP_SUFFIXES)
STACK_SUFFIXES = (".npy", ".tif", ".tiff")
LOSSLESS = {"qp": "0", "preset": "ultrafast"}


@contextlib.contextmanager
def video_writer(
    path: Path, rate: float, options: dict[str, str]
) -> Iterator[Callable[[int, NDArray[Any]], None]]:
    """Yields a function that takes nanoseconds since the first picture, and a grey or BGR picture.

    Grey values go into the brightness plane as they are. 8 bits are H.264 with these `options`;
    16 are lossless.
    """
    if path.suffix.lower() not in SUFFIXES:
        raise BadInputError(f"{path}: a video's name ends in {', '.join(SUFFIXES)}")
    with replacing(path) as draft, av.open(str(draft.absolute()), "w") as container:
        streams = container.streams

        def write(elapsed_ns: int, pixels: NDArray[Any]) -> None:
            stream = (
                streams.video[0] if streams else _add_stream(container, path, pixels, rate, options)
            )
            if pixels.shape[:2] != (stream.height, stream.width):
                raise BadInputError(f"{path}: one video cannot hold frames of several sizes")
            frame = _as_frame(pixels, stream.pix_fmt)
            frame.time_base = stream.codec_context.time_base
            frame.pts = round(Fraction(elapsed_ns, SECOND) / frame.time_base)
            container.mux(stream.encode(frame))

        try:
            yield write
            container.mux(streams.video[0].encode())
        except av.FFmpegError as error:
            raise BadInputError(f"cannot write {path}: {error.strerror}") from None


def write_stack(path: Path, frames: list[Pixels]) -> None:
    with replacing(path) as draft, draft.open("w+b") as file:
        if path.suffix.lower() == ".npy":
            if len({each.shape for each in frames}) > 1:
                raise BadInputError(f"{path}: one array cannot hold frames of several sizes")
            np.save(file, frames)
        else:
            first, *rest = map(Image.fromarray, frames)
            first.save(file, "TIFF", save_all=True, append_images=rest)


def _add_stream(
    container: av.container.OutputContainer,
    path: Path,
    pixels: NDArray[Any],
    rate: float,
    options: dict[str, str],
) -> av.VideoStream:
    height, width = pixels.shape[:2]
    if pixels.itemsize == 2:
        if path.suffix.lower() not in DEEP_SUFFIXES:
            raise BadInputError(f"{path}: 16-bit video needs {', '.join(DEEP_SUFFIXES)}")
        codec, layout, chosen = "ffv1", "gray16le", {}
    else:
        codec, layout = "libx264", "yuv444p" if width % 2 or height % 2 else "yuv420p"
        chosen = {"preset": "veryfast", **options}
    nominal = Fraction(rate).limit_denominator(1001)
    stream = cast(av.VideoStream, container.add_stream(codec, nominal, chosen))
    stream.width, stream.height, stream.pix_fmt = width, height, layout
    # AVI has no timestamps: its clock must tick once a frame.
    stream.codec_context.time_base = 1 / nominal if path.suffix.lower() == ".avi" else TICK
    return stream


def _as_frame(pixels: NDArray[Any], layout: str | None) -> av.VideoFrame:
    if pixels.ndim == 3:
        return av.VideoFrame.from_ndarray(pixels, "bgr24")
    if layout == "gray16le":
        return av.VideoFrame.from_ndarray(pixels, layout)
    height, width = pixels.shape
    if layout == "yuv420p":
        return av.VideoFrame.from_ndarray(
            np.vstack([pixels, np.full((height // 2, width), 128, np.uint8)]), layout
        )
    grey = np.full_like(pixels, 128)
    return av.VideoFrame.from_ndarray(np.stack([pixels, grey, grey]), "yuv444p")
