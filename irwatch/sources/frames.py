"""Takes the grey picture out of a decoded video frame."""

import functools
from typing import NamedTuple, TypeVar, cast

import av
import cv2
import numpy as np

from irwatch.limits import check_frame_size
from irwatch.sources.palettes import COLOURED_SHARE, MIN_CHROMA, grey_of, is_painted, with_paint_hot
from irwatch.sources.profiles import INFIRAY
from irwatch.types import Floats, Grey, Pixels

Picture = TypeVar("Picture", Pixels, Floats)

_IS_COLOUR = bytes(abs(level - 128) >= MIN_CHROMA for level in range(256))


class _Layout(NamedTuple):
    is_deep: bool
    has_colour: bool
    has_luma_plane: bool
    has_chroma_planes: bool


@functools.cache
def _layout_of(name: str) -> _Layout:
    format = av.VideoFormat(name)
    first, *others = format.components
    own_plane = first.is_luma and all(other.plane != first.plane for other in others)
    return _Layout(
        first.bits > 8,
        first.bits <= 8 and (len(others) >= 2 or format.has_palette),
        own_plane and not format.has_palette and 8 <= first.bits <= 16,
        format.is_planar and not format.is_rgb and not format.has_palette,
    )


def pixels_of(frame: av.VideoFrame) -> Pixels:
    """The right way up, as a player shows it."""
    check_frame_size(frame.width, frame.height)
    if frame.format.name == "yuyv422" and (frame.height, frame.width) == INFIRAY:
        return _plane(frame, "<u2")
    pixels = _grey(frame)
    if frame.interlaced_frame:
        pixels = blend_fields(pixels)
    turns = round(frame.rotation / 90) % 4
    return np.rot90(pixels, turns).copy() if turns else pixels


def blend_fields(picture: Picture) -> Picture:
    """Turns the comb on whatever moves into a smear. Dropping a field would lose some dots."""
    return cast(Picture, cv2.GaussianBlur(picture, (1, 3), 0))


def _grey(frame: av.VideoFrame) -> Pixels:
    if _may_be_coloured(frame):
        rgb = frame.to_ndarray(format="rgb24").view(np.uint8)
        return grey_of(rgb, lambda: cast(Grey, _luma(frame)))
    if _layout_of(frame.format.name).has_colour and len(planes := frame.planes) > 2:
        redness = cast(Grey, _rows(planes[2], "u1")[:, : planes[2].width])
        if is_painted(redness):
            return with_paint_hot(cast(Grey, _luma(frame)), redness)
    return _luma(frame)


def _may_be_coloured(frame: av.VideoFrame) -> bool:
    layout = _layout_of(frame.format.name)
    if not layout.has_colour or not layout.has_chroma_planes:
        return layout.has_colour
    # A glance at the chroma spares grey video a conversion. For so few, bytes beat arrays.
    marks, count = 0, 0
    for plane in frame.planes[1:3]:
        sample = _rows(plane, "u1")[::16, : plane.width : 16].tobytes()
        marks, count = marks | int.from_bytes(sample.translate(_IS_COLOUR)), len(sample)
    return marks.bit_count() > COLOURED_SHARE * count


def _luma(frame: av.VideoFrame) -> Pixels:
    """The brightness plane, bit for bit: converting YUV to grey would rescale it."""
    if frame.format.name == "yuyv422":  # As most USB cameras send it: every other byte.
        return _plane(frame, "<u2").astype(np.uint8)
    layout = _layout_of(frame.format.name)
    if not layout.has_luma_plane:
        frame = frame.reformat(format="gray16le" if layout.is_deep else "gray")
    return _plane(
        frame, (">u2" if frame.format.is_big_endian else "<u2") if layout.is_deep else "u1"
    )


def _plane(frame: av.VideoFrame, kind: str) -> Pixels:
    rows = _rows(frame.planes[0], kind)
    return np.ascontiguousarray(rows[:, : frame.width], np.dtype(kind).newbyteorder("="))


def _rows(plane: av.video.plane.VideoPlane, kind: str) -> Pixels:
    rows: Pixels = np.frombuffer(cast(bytes, plane), kind).reshape(plane.height, -1)
    return rows
