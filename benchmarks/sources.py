"""Milliseconds to read a frame from each kind of source, at three sizes.

python -m benchmarks.sources
"""

import itertools
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from benchmarks.report import report
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.address import is_live
from irwatch.sources.images import write_image
from irwatch.sources.palettes import palettes
from irwatch.sources.source import open_source, profiled
from irwatch.sources.writer import write_stack
from irwatch.v1.types_pb2 import SourceOptions
from tests.support.cameras import (
    MEDIAMTX,
    RTSP_PASSWORD,
    USERNAME,
    RtspServer,
    broadcast,
    mjpeg_server,
)
from tests.support.video import encode
from workers.children import free_port

SIZES = ((320, 256), (640, 512), (1280, 1024))
FRAMES, WARM_UP = 30, 10
STREAM = {"b": "2M", "preset": "veryfast", "g": "10", "bf": "0", "x265-params": "log-level=none"}


def milliseconds(name: object, raw: str = "") -> float:
    """For a live camera, this thread's CPU time, so that neither waiting nor the server counts."""
    clock = time.thread_time if is_live(str(name)) else time.perf_counter
    options = (
        SourceOptions(raw=raw, username=USERNAME, password=RTSP_PASSWORD)
        if "rtsp" in str(name)
        else SourceOptions(raw=raw)
    )
    with open_source(str(name), options) as source:
        pictures = itertools.islice(profiled(source.pictures()), FRAMES)
        times = [clock() for _ in pictures]
    return 1000 * (times[-1] - times[WARM_UP]) / (FRAMES - WARM_UP - 1)


def measure(folder: Path, width: int, height: int) -> Iterator[tuple[str, float]]:
    frames, deep = (
        list(map(Scene(SceneSettings(width=width, height=height, deep=each)).render, range(FRAMES)))
        for each in (False, True)
    )
    clip = encode(folder / "h264.mp4", frames, options=STREAM)
    coloured = (palettes()["ironbow"][each] for each in frames)
    yield "H.264", milliseconds(clip)
    yield "H.265", milliseconds(encode(folder / "a.ts", frames, "libx265", options=STREAM))
    yield (
        "false colour",
        milliseconds(encode(folder / "a.mp4", coloured, given="rgb24", options=STREAM)),
    )
    yield (
        "FFV1",
        milliseconds(encode(folder / "a.mkv", deep, "ffv1", "gray16le", "gray16le", options={})),
    )
    for suffix, pictures in (("jpg", frames), ("png", deep), ("pgm", deep), ("tiff", deep)):
        for number, pixels in enumerate(pictures):
            write_image(folder / suffix / f"{number}.{suffix}", pixels)
        yield f"{suffix} folder", milliseconds(folder / suffix)
    for name in ("stack.tiff", "stack.npy"):
        write_stack(folder / name, deep)
        yield name, milliseconds(folder / name)
    np.array(deep).tofile(folder / "a.raw")
    yield "raw", milliseconds(folder / "a.raw", f"{width}x{height}:gray16le")
    with mjpeg_server(frames) as port:
        yield "MJPEG", milliseconds(f"http://127.0.0.1:{port}")
    with broadcast(clip, url := f"udp://127.0.0.1:{free_port('127.0.0.1')}", "mpegts"):
        yield "UDP", milliseconds(url)
    if MEDIAMTX:
        with (server := RtspServer(folder)).showing(clip):
            time.sleep(0.5)
            yield "RTSP", milliseconds(f"rtsp://127.0.0.1:{server.port}/live")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for size in SIZES:
        with tempfile.TemporaryDirectory() as name:
            report(size=size, **dict(measure(Path(name), *size)))
