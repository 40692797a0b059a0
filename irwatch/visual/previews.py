"""Pictures for people: previews of frames, and close-ups of targets."""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.nuc.field import bias_field
from irwatch.types import Floats, Pixels
from irwatch.v1.types_pb2 import Box, FrameResult, Preview

Grey = NDArray[np.uint8]

MAX_PREVIEW_SIDE = 1280
QUALITY = 80
BIAS_WIDTH = 160
THUMBNAIL_SIDE = 96
# A close-up is this many times its target, and at least this many pixels.
THUMBNAIL_SPAN, MIN_THUMBNAIL_PIXELS = 2.5, 32


def make_preview(
    result: FrameResult,
    corrected: Pixels,
    raw: Pixels | None = None,
    bias: Floats | None = None,
    is_biased: bool = False,
) -> Preview:
    """In detail if `raw` is given. With `is_biased`, the field is still to be subtracted."""
    shown = _reduced(corrected)
    height, width = shown.shape
    if is_biased and bias is not None:
        flat = shown - bias_field(bias, width, height)
        shown = cast(Pixels, flat.clip(0, np.iinfo(shown.dtype).max).astype(shown.dtype))
    if raw is None:
        return Preview(result=result, corrected=_jpeg(viewable(shown)))
    raw = _reduced(raw)
    scale = grey_scale(shown, raw)
    preview = Preview(
        result=result, corrected=_jpeg(viewable(shown, scale)), raw=_jpeg(viewable(raw, scale))
    )
    size = (BIAS_WIDTH, max(1, min(BIAS_WIDTH * height // width, MAX_PREVIEW_SIDE)))
    field = np.zeros(size[::-1], np.float32) if bias is None else bias_field(bias, *size)
    field -= field.mean()  # The level only keeps the picture within its range.
    preview.bias_low, preview.bias_high = round(float(field.min()), 2), round(float(field.max()), 2)
    preview.bias = _jpeg(_stretched(field, preview.bias_low, preview.bias_high))
    return preview


def make_thumbnail(pixels: Pixels, box: Box) -> bytes:
    return _jpeg(close_up(pixels, box, THUMBNAIL_SIDE))


def close_up(pixels: Pixels, box: Box, shown: int) -> Grey:
    """`shown` pixels squared, and stretched to the contrast of what it shows."""
    side = round(max(MIN_THUMBNAIL_PIXELS, THUMBNAIL_SPAN * max(box.width, box.height)))
    rows, columns = (
        (np.arange(side) + round(start + (size - side) / 2)).clip(0, length - 1)
        for start, size, length in zip(
            (box.y, box.x), (box.height, box.width), pixels.shape, strict=True
        )
    )
    part = pixels[rows[:, None], columns]
    grey = _stretched(part, float(part.min()), float(part.max()))
    way = cv2.INTER_CUBIC if side < shown else cv2.INTER_AREA
    return cast(Grey, cv2.resize(grey, (shown, shown), interpolation=way))


def viewable(pixels: Pixels, scale: tuple[float, float] | None = None) -> Grey:
    """8 bits are shown as they are, and 16 are stretched."""
    if pixels.itemsize == 1:
        return cast(Grey, pixels)
    return _stretched(pixels, *scale or grey_scale(pixels))


def grey_scale(*pictures: Pixels) -> tuple[float, float]:
    """The counts to show as black and as white. Stuck pixels do not set them."""
    sample = np.sort([each[::8, ::8] for each in pictures], axis=None)
    outliers = len(sample) // 1000
    return float(sample[outliers]), float(sample[-1 - outliers])


def _stretched(values: cv2.typing.MatLike, low: float, high: float) -> Grey:
    gain = 255 / max(1, high - low)
    level = 127.5 - gain * (low + high) / 2
    return cast(Grey, cv2.addWeighted(values, gain, values, 0, level, dtype=cv2.CV_8U))


def _reduced(pixels: Pixels) -> Pixels:
    while max(pixels.shape) > MAX_PREVIEW_SIDE:
        half = (max(1, pixels.shape[1] // 2), max(1, pixels.shape[0] // 2))
        pixels = cast(Pixels, cv2.resize(pixels, half, interpolation=cv2.INTER_AREA))
    return pixels


def _jpeg(grey: cv2.typing.MatLike) -> bytes:
    return cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
