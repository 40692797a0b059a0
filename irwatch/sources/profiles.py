"""Cameras that send more than a picture in each frame."""

import numpy as np

from irwatch.errors import BadInputError
from irwatch.types import Pixels

PROFILES = ("auto", "plain", "boson", "lepton", "infiray")
# By the frame's width, the picture's height. Up to MAX_TELEMETRY rows beyond it are data.
HEIGHTS = {"boson": {640: 512, 320: 256}, "lepton": {160: 120, 80: 60}}
MAX_TELEMETRY = 4
# A preview in YUYV, above the same picture in 16 bits.
INFIRAY = (384, 256)


def check_profile(profile: str) -> None:
    if profile and profile not in PROFILES:
        raise BadInputError(f"a profile is one of {', '.join(PROFILES)}, not {profile[:40]!r}")


def profile_of(pixels: Pixels) -> str:
    if pixels.shape == INFIRAY and pixels.itemsize == 2:
        # A grey preview's chroma bytes are all 128.
        chroma = pixels[: INFIRAY[0] // 2 : 8, ::8] >> 8
        if np.mean(np.abs(chroma - 128.0) <= 1) > 0.9 and abs(np.median(pixels[-1] >> 8) - 128) > 4:
            return "infiray"
    return next((name for name in HEIGHTS if _telemetry_rows(pixels, name)), "plain")


def apply_profile(pixels: Pixels, profile: str = "") -> Pixels:
    """Telemetry is painted over with the nearest row, so that boxes keep the frame's own pixels."""
    name = profile_of(pixels) if profile in ("", "auto") else profile
    if name == "infiray":
        if pixels.shape != INFIRAY or pixels.itemsize != 2:
            raise BadInputError("an InfiRay frame is 256x384, in YUYV or 16 bits, and uncompressed")
        return pixels[INFIRAY[0] // 2 :]
    if name == "plain" or not (rows := _telemetry_rows(pixels, name)):
        return pixels
    clean = pixels.copy()
    top, bottom = (
        np.abs(end[:rows].astype(np.int32) - end[rows]).mean() for end in (clean, clean[::-1])
    )
    data_end = clean if top > bottom else clean[::-1]
    data_end[:rows] = data_end[rows]
    return clean


def _telemetry_rows(pixels: Pixels, name: str) -> int:
    height, width = pixels.shape
    extra = height - HEIGHTS[name].get(width, height)
    return extra if 0 < extra <= MAX_TELEMETRY else 0
