"""Packs a picture without loss, several times faster than PNG or FFV1 would."""

import struct

import numpy as np
import zstandard

from irwatch.types import Pixels

PIXELS = "pixels"  # In place of a codec's name.
HEADER = struct.Struct("<HHB")  # The height, the width, and the bytes of a pixel.


def pack(pixels: Pixels) -> bytes:
    """The header, and then each row's difference from the row above: low bytes before high ones."""
    steps = pixels.copy()
    steps[1:] -= pixels[:-1]
    planes = steps.view(np.uint8).reshape(-1, pixels.itemsize).T
    return HEADER.pack(*pixels.shape, pixels.itemsize) + zstandard.compress(planes.tobytes(), 1)


def unpack(data: bytes) -> Pixels:
    height, width, size = HEADER.unpack_from(data)
    planes = np.frombuffer(zstandard.decompress(data[HEADER.size :]), np.uint8).reshape(size, -1)
    steps = planes.T.copy().view(f"<u{size}").reshape(height, width)
    pixels: Pixels = steps.cumsum(axis=0, dtype=steps.dtype)
    return pixels
