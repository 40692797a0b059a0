"""Finds and fills dead and blinking pixels.

Optics spread the smallest target over its neighbours. A pixel that stands out while they show
nothing is the sensor's, so a drone is not learnt away however long it hovers.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.types import Pixels

Places = NDArray[np.intp]  # Flat indices.

# A defect is this many times the picture's noise, and no neighbour has this share of it.
MIN_NOISES, MAX_SPILL = 10, 0.12
MAX_DEFECTS = 20_000
_DY, _DX = np.mgrid[-2:3, -2:3].reshape(2, -1)
_RING = np.maximum(np.abs(_DX), np.abs(_DY))


def find_defects(pixels: Pixels) -> Places:
    spikes = cv2.absdiff(pixels, cv2.medianBlur(pixels, 3))
    sample = np.sort(spikes[::9, ::9], axis=None)
    noise = max(0.5, float(sample[: len(sample) * 9 // 10 + 1].mean()))
    places = np.flatnonzero(spikes > int(MIN_NOISES * noise))
    if len(places) > MAX_DEFECTS:
        places = places[np.argsort(spikes.ravel()[places], kind="stable")[-MAX_DEFECTS:]]
    around = pixels.take(_around(pixels.shape, places, _RING > 0)).astype(np.float32)
    ring = _RING[_RING > 0]
    level = np.sort(around[:, ring == 2])[:, 8, None]
    excess = pixels.ravel()[places, None] - level
    spill = ((around[:, ring == 1] - level) * np.sign(excess)).max(axis=1, initial=0)
    return np.asarray(places[spill < MAX_SPILL * np.abs(excess[:, 0])])


class Filler:
    def __init__(self, places: Places, shape: tuple[int, ...]) -> None:
        self._places, self._neighbours = places, _around(shape, places, _RING == 1)

    def fill(self, pixels: Pixels) -> None:
        """Gives each place its neighbours' median."""
        pixels.put(self._places, np.sort(pixels.take(self._neighbours))[:, 4])


def _around(shape: tuple[int, ...], places: Places, which: NDArray[np.bool_]) -> Places:
    def inside(middles: Places, steps: Places, length: int) -> Places:
        """Beyond an edge, the pixel on the other side stands in."""
        wanted = middles[:, None] + steps
        mirrored = np.where((wanted < 0) | (wanted >= length), wanted - 2 * steps, wanted)
        return mirrored.clip(0, length - 1)

    height, width = shape
    rows, columns = np.divmod(places, width)
    return inside(rows, _DY[which], height) * width + inside(columns, _DX[which], width)
