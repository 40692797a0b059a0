"""Takes the grey picture out of a decoded video frame."""

from typing import cast

import av
import numpy as np

from irwatch.limits import check_frame_size
from irwatch.sources.palettes import intensity, is_coloured, palette_of
from irwatch.sources.profiles import INFIRAY
from irwatch.types import Pixels


def pixels_of(frame: av.VideoFrame) -> Pixels:
    """The right way up, as a player shows it."""
    check_frame_size(frame.width, frame.height)
    if frame.format.name == "yuyv422" and (frame.height, frame.width) == INFIRAY:
        return _plane(frame, "<u2")
    rgb = frame.to_ndarray(format="rgb24").view(np.uint8) if _may_be_coloured(frame) else None
    palette = rgb is not None and palette_of(rgb)
    pixels = intensity(rgb, palette) if rgb is not None and palette else _luma(frame)
    turns = round(frame.rotation / 90) % 4
    return np.rot90(pixels, turns).copy() if turns else pixels


def _may_be_coloured(frame: av.VideoFrame) -> bool:
    layout = frame.format
    if layout.components[0].bits > 8 or (len(layout.components) < 3 and not layout.has_palette):
        return False
    if layout.is_rgb or layout.has_palette or not layout.is_planar:
        return True
    # A glance at the chroma spares grey video a conversion.
    chroma = [
        np.frombuffer(cast(bytes, p), np.uint8).reshape(p.height, -1)[::16, : p.width : 16]
        for p in frame.planes[1:3]
    ]
    return is_coloured(np.abs(np.array(chroma, np.int16) - 128).max(axis=0))


def _luma(frame: av.VideoFrame) -> Pixels:
    """The brightness plane, bit for bit: converting YUV to grey would rescale it."""
    layout = frame.format
    if layout.name == "yuyv422":  # As most USB cameras send it: every other byte.
        return _plane(frame, "<u2").astype(np.uint8)
    first, *others = layout.components
    deep = first.bits > 8
    own_plane = first.is_luma and all(other.plane != first.plane for other in others)
    if not own_plane or layout.has_palette or not 8 <= first.bits <= 16:
        frame = frame.reformat(format="gray16le" if deep else "gray")
    return _plane(frame, (">u2" if frame.format.is_big_endian else "<u2") if deep else "u1")


def _plane(frame: av.VideoFrame, kind: str) -> Pixels:
    rows = np.frombuffer(cast(bytes, frame.planes[0]), kind).reshape(frame.height, -1)
    return np.ascontiguousarray(rows[:, : frame.width], np.dtype(kind).newbyteorder("="))
