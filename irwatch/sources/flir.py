"""Names FLIR's radiometric files, which are not read."""

from pathlib import Path

from PIL import Image

from irwatch.errors import BadInputError

_WAY = "FLIR's own software or the flirpy package can export its counts as 16-bit TIFF"


def refuse_flir_sequence(path: Path) -> None:
    with path.open("rb") as file:
        if file.read(4) in (b"FFF\0", b"AFF\0"):
            raise BadInputError(f"{path} is a FLIR SEQ, CSQ or FFF file, which is not read: {_WAY}")


def refuse_radiometric_jpeg(image: Image.Image) -> None:
    """Its own picture is a preview, with a scale and a logo on it, or a visible-light photo."""
    if any(data.startswith(b"FLIR\0") for _, data in getattr(image, "applist", ())):
        raise BadInputError(
            f"it is a FLIR radiometric JPEG, which shows only a preview: {_WAY}, "
            "as can `exiftool -b -RawThermalImage`"
        )
