"""Reads and writes stills at their own depth."""

import contextlib
import io
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, TiffImagePlugin, UnidentifiedImageError

from irwatch.errors import BadInputError, IrwatchError, LimitError
from irwatch.limits import MAX_PIXELS, check_frame_size
from irwatch.sources.flir import refuse_radiometric_jpeg
from irwatch.sources.palettes import grey_of
from irwatch.sources.scale import Values, as_counts, as_pixels
from irwatch.types import Pixels
from irwatch.util.files import files_in, replacing, require

IMAGE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".pgm"})
FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "PPM")
SAMPLE_FORMAT, SIGNED, FLOAT = 339, 2, 3  # A tag of TIFF, and its values.
# Pillow can unpack the 64-bit floats that NumPy saves by default, but does not list them for TIFF.
for _order, _layout in ((b"II", "F;64F"), (b"MM", "F;64BF")):
    TiffImagePlugin.OPEN_INFO.setdefault((_order, 1, (FLOAT,), 1, (64,), ()), ("F", _layout))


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
    return read_pages(path)[1](0)


def read_pages(path: Path) -> tuple[int, Callable[[int], Pixels]]:
    """How many pictures the file has, and a function that reads one. Only a TIFF has several."""
    count, read = read_values(path)

    def scaled(page: int) -> Pixels:
        values = read(page)
        with _explained(f"{path}: "):
            return as_pixels(values)

    return count, scaled


def read_values(path: Path) -> tuple[int, Callable[[int], Values]]:
    """The same, with the numbers as they are stored."""
    with _explained(f"{path}: "):
        is_stack = require(path).suffix.lower() in (".tif", ".tiff")
        image = _open(path if is_stack else io.BytesIO(path.read_bytes()))
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1

    def read(page: int) -> Values:
        with _explained(f"{path}: "):
            image.seek(page)
            return _grey(image, path.read_bytes)

    return count, read


def image_size(path: Path) -> tuple[int, int]:
    """(width, height), without decoding."""
    with _explained(f"{path}: "), _open(path) as image:
        return image.size


def decode_image(data: bytes) -> Pixels:
    """One frame of a feed. It must hold counts, for it has no scale in common with the next."""
    with _explained(""):
        return as_counts(_grey(_open(io.BytesIO(data)), lambda: data))


def _open(file: Path | io.BytesIO) -> Image.Image:
    """Pillow tells a size before it allocates, and refuses a truncated file."""
    if not (file.stat().st_size if isinstance(file, Path) else file.getbuffer().nbytes):
        raise BadInputError("the image is empty")
    return Image.open(file, formats=FORMATS)


@contextlib.contextmanager
def _explained(origin: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise LimitError(f"{origin}the image is over the limit of {MAX_PIXELS:,} pixels") from None
    except UnidentifiedImageError:
        raise BadInputError(f"{origin}not a PNG, JPEG, TIFF, BMP or PGM image") from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, KeyError) as error:
        raise BadInputError(f"{origin}the image is damaged: {error}") from None
    except (BadInputError, LimitError) as error:
        raise type(error)(f"{origin}{error}") from None


def _grey(image: Image.Image, data: Callable[[], bytes]) -> Values:
    check_frame_size(*image.size)
    refuse_radiometric_jpeg(image)
    is_deep = image.mode.startswith(("I", "F"))
    if not is_deep and any(";16" in str(tile.args) for tile in getattr(image, "tile", ())):
        # Pillow would cut 16-bit colour to 8 bits.
        deep = cv2.imdecode(np.frombuffer(data(), np.uint8), cv2.IMREAD_ANYDEPTH)
        if deep is None:
            raise BadInputError("the image is damaged")
        return np.asarray(deep, np.uint16)
    upright = ImageOps.exif_transpose(image) if image.format == "JPEG" else image
    if is_deep or image.mode == "L":
        values = np.asarray(upright)
        if image.mode == "L" and getattr(image, "tag_v2", {}).get(SAMPLE_FORMAT) == (SIGNED,):
            return values.view(np.int8)
        return as_counts(values) if image.mode == "I" and image.format != "TIFF" else values
    return grey_of(np.asarray(upright.convert("RGB")), lambda: np.asarray(upright.convert("L")))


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
