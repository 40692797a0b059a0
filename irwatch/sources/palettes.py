"""Turns false colour, and colour that marks what is hot, back into intensity."""

import functools
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

OPENCV_PALETTES = ("JET", "TURBO", "RAINBOW", "INFERNO", "MAGMA", "PLASMA", "VIRIDIS", "HOT")
# An approximation of the makers' own, by eye: (red, green, blue) at even steps.
IRONBOW = (
    (0, 0, 10), (30, 0, 125), (110, 0, 157), (175, 5, 150), (215, 50, 90),
    (238, 105, 5), (252, 165, 0), (255, 220, 25), (255, 255, 245),
)  # fmt: skip
# A picture is in a palette if its colours' median distance from the palette's is within this...
MAX_DISTANCE = 20
# ...and is in colour at all if this share of it is this far from grey.
COLOURED_SHARE, MIN_CHROMA = 0.3, 6
# It is a painted grey picture if some of it is this red or green, and this share is neither.
PAINT_CHROMA, GREY_SHARE = 24, 0.2
# By Cr. Blue, which marks what is cold, is too near the middle to be lifted.
_LIFTS = np.interp(range(256), (0, 104, 134, 255), (130, 0, 0, 190)).astype(np.uint8)


@functools.cache
def palettes() -> dict[str, Bytes]:
    """Each one's 256 colours, as red, green and blue."""
    ramp = np.arange(256, dtype=np.uint8)
    found = {
        name.lower(): cv2.applyColorMap(ramp, getattr(cv2, f"COLORMAP_{name}")).reshape(256, 3)[
            :, ::-1
        ]
        for name in OPENCV_PALETTES
    }
    steps = np.linspace(0, 255, len(IRONBOW))
    found["ironbow"] = np.transpose(
        [np.interp(ramp, steps, each) for each in np.transpose(IRONBOW)]
    )
    # OpenCV's rainbow runs from red to violet, and a camera's the other way.
    found["rainbow"] = found["rainbow"][::-1]
    return {name: np.asarray(colours, np.uint8) for name, colours in found.items()}


def grey_of(rgb: Bytes, luma: Callable[[], Bytes]) -> Bytes:
    """From any picture in colour. `luma` gives its brightness."""
    if palette := palette_of(rgb):
        return intensity(rgb, palette)
    redness = np.asarray(cv2.extractChannel(cv2.cvtColor(rgb, cv2.COLOR_RGB2YCrCb), 1), np.uint8)
    return with_paint_hot(luma(), redness) if is_painted(redness) else luma()


def palette_of(rgb: Bytes) -> str | None:
    sample = rgb[:: len(rgb) // 8 + 1, :: rgb.shape[1] // 8 + 1].reshape(-1, 3)
    if np.mean(np.ptp(sample, axis=1) // 2 >= MIN_CHROMA) <= COLOURED_SHARE:
        return None
    is_grey = (np.ptp(sample, axis=1) < 4) & (abs(sample[:, 0] - 128.0) < 90)
    if is_grey.mean() >= GREY_SHARE:  # No palette has greys, but for its ends.
        return None
    distances = {name: np.sqrt(_distances(sample, name).min(axis=1)) for name in palettes()}
    best = min(distances, key=lambda name: distances[name].mean())
    return best if np.median(distances[best]) <= MAX_DISTANCE else None


def intensity(rgb: Bytes, palette: str) -> Bytes:
    packed = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR565).view(np.uint16)[..., 0]
    return np.asarray(cv2.LUT(packed, _inverse(palette)))


@functools.cache
def _inverse(palette: str) -> Bytes:
    """The nearest level for each colour of 16 bits."""
    packed = np.arange(2**16, dtype=np.uint16).view(np.uint8).reshape(1, -1, 2)
    middles = cv2.cvtColor(packed, cv2.COLOR_BGR5652RGB)[0] + np.array([4, 2, 4], np.uint8)
    return np.concatenate(
        [_distances(part, palette).argmin(axis=1) for part in np.split(middles, 16)]
    ).astype(np.uint8)


def _distances(colours: Bytes, palette: str) -> NDArray[np.float32]:
    """Squared, (colours, levels)."""
    these, those = colours.astype(np.float32), palettes()[palette].astype(np.float32)
    return np.maximum((these**2).sum(1)[:, None] - 2 * these @ those.T + (those**2).sum(1), 0)


def is_painted(redness: Bytes) -> bool:
    """Whether a grey picture has parts in strong colour, as from an isotherm. It takes Cr."""
    low, high, _, _ = cv2.minMaxLoc(redness)
    if max(128 - low, high - 128) < PAINT_CHROMA:
        return False
    sample = redness[::4, ::4]
    return bool(np.mean((sample >= 126) & (sample <= 130)) >= GREY_SHARE)


def with_paint_hot(luma: Bytes, redness: Bytes) -> Bytes:
    """Orange is no brighter than mid-grey. Each pixel is lifted to about its red or its green."""
    lift = cv2.resize(cv2.LUT(redness, _LIFTS), luma.shape[::-1])
    return np.asarray(cv2.add(luma, lift), np.uint8)
