"""Reads and writes stills at their own depth."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, UnidentifiedImageError

from irwatch.errors import BadInputError, IrwatchError, LimitError
from irwatch.files import files_in, replacing, require
from irwatch.limits import MAX_PIXELS, check_frame_size
from irwatch.types import Pixels

IMAGE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".pgm"})
FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "PPM")


def is_image(path: Path) -> bool:
    return path.suffix.lower() in IMAGE_SUFFIXES


def images_in(path: Path) -> list[Path]:
    """A folder's images in numeric order, or the one file."""
    if not require(path).is_dir():
        return [path]
    images = files_in(path, IMAGE_SUFFIXES)
    if not images:
        raise BadInputError(f"{path} holds no images ({', '.join(sorted(IMAGE_SUFFIXES))})")
    return images


def read_image(path: Path) -> Pixels:
    try:
        return decode_image(require(path).read_bytes())
    except (BadInputError, LimitError) as error:
        raise type(error)(f"{path}: {error}") from None


def image_size(path: Path) -> tuple[int, int]:
    """(width, height), without decoding."""
    try:
        with Image.open(path, formats=FORMATS) as image:
            return image.size
    except (UnidentifiedImageError, Image.DecompressionBombError):
        raise BadInputError(f"{path} is not a readable image") from None


def decode_image(data: bytes) -> Pixels:
    """Uses Pillow, which tells a size before it allocates and refuses a truncated file."""
    if not data:
        raise BadInputError("the image is empty")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            check_frame_size(*image.size)
            return _grey(image, data)
    except Image.DecompressionBombError:
        raise LimitError(f"the image is over the limit of {MAX_PIXELS:,} pixels") from None
    except UnidentifiedImageError:
        raise BadInputError("not a PNG, JPEG, TIFF, BMP or PGM image") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise BadInputError(f"the image is damaged: {error}") from None


def _grey(image: Image.Image, data: bytes) -> Pixels:
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image)
        if image.mode == "F" or values.min() < 0 or values.max() >= 2**16:
            raise BadInputError("its pixels are not unsigned integers of 8 or 16 bits")
        return values.astype(np.uint16)
    if any(";16" in str(tile.args) for tile in getattr(image, "tile", ())):
        # Pillow would cut 16-bit colour to 8 bits.
        deep = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_ANYDEPTH)
        if deep is None:
            raise BadInputError("the image is damaged")
        return np.asarray(deep, np.uint16)
    return np.asarray(image.convert("L"), np.uint8)


def write_image(path: Path, pixels: Pixels) -> None:
    suffix = path.suffix.lower()
    if not is_image(path):
        raise BadInputError(f"{path}: an image's name ends in {', '.join(sorted(IMAGE_SUFFIXES))}")
    if pixels.dtype == np.uint16 and suffix in (".jpg", ".jpeg", ".bmp"):
        raise BadInputError(f"{path}: {suffix} cannot hold 16 bits; use .png or .tiff")
    options = [cv2.IMWRITE_JPEG_QUALITY, 100] if suffix in (".jpg", ".jpeg") else []
    encoded, data = cv2.imencode(suffix, pixels, options)
    if not encoded:
        raise IrwatchError(f"{path} could not be encoded")
    with replacing(path) as draft:
        draft.write_bytes(data.tobytes())
