"""Turns false colour back into intensity."""

import functools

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


def palette_of(rgb: Bytes) -> str | None:
    sample = rgb[:: len(rgb) // 8 + 1, :: rgb.shape[1] // 8 + 1].reshape(-1, 3)
    if np.mean(np.ptp(sample, axis=1) // 2 >= MIN_CHROMA) <= COLOURED_SHARE:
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
