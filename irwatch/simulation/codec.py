"""Passes pictures through a video codec, as a camera's stream does."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import cast

import av
import numpy as np

from irwatch.types import Grey


def compressed(pictures: Iterable[Grey], crf: int) -> Iterator[Grey]:
    """Through H.264. Their sides must be even."""
    encoder = av.CodecContext.create("libx264", "w")
    decoder = av.CodecContext.create("h264", "r")
    encoder.thread_count = decoder.thread_count = 1
    encoder.pix_fmt, encoder.time_base = "gray", Fraction(1, 25)
    encoder.options = {"crf": str(crf), "preset": "superfast", "tune": "zerolatency", "g": "50"}
    for number, pixels in enumerate(pictures):
        if not number:
            encoder.height, encoder.width = pixels.shape
        frame = av.VideoFrame.from_ndarray(pixels, "gray")
        frame.pts = number
        for packet in encoder.encode(frame):
            for decoded in decoder.decode(packet):
                plane = decoded.planes[0]
                rows = np.frombuffer(cast(bytes, plane), np.uint8).reshape(plane.height, -1)
                yield rows[:, : plane.width].copy()
