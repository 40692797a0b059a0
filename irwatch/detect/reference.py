"""The earlier frames that a detector compares with, to see what has moved. Needs only numpy."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load, save

from irwatch.detect.interface import DetectorInput
from irwatch.detect.regions import RegionOfInterest
from irwatch.types import Floats, Offset, Pixels

# The first frame of each run of this many is kept, and is compared with the frames of the next
# run.
RUN = 8
# After dropped frames, an older picture will do, up to this many runs.
MAX_AGE = 4


class _Kept(NamedTuple):
    picture: Any
    offset: Offset


class ReferenceFrames:
    def __init__(self, saved: Iterable[bytes] = ()) -> None:
        self._kept: dict[int, _Kept] = {}
        for arrays in map(load, saved):
            x, y = arrays["offset"].tolist()
            self._kept[int(arrays["run"][0])] = _Kept(arrays["picture"], (x, y))
        self._run = max(self._kept, default=-1)

    def input_for(
        self,
        pixels: Pixels,
        index: int,
        offset: Offset,
        bias: Floats | None = None,
        regions: Sequence[RegionOfInterest] | None = None,
    ) -> DetectorInput:
        run = index // RUN
        keep, self._run = run != self._run, run
        for age in range(1, MAX_AGE + 1):
            kept = self._kept.get(run - age)
            if kept and tuple(kept.picture.shape) == pixels.shape:
                shift = (round(offset[0] - kept.offset[0]), round(offset[1] - kept.offset[1]))
                return DetectorInput(pixels, kept.picture, shift, keep, bias, regions)
        return DetectorInput(pixels, keep=keep, bias=bias)

    def keep(self, picture: Any, index: int, offset: Offset) -> None:
        self._kept = dict(sorted(self._kept.items())[-1:]) | {index // RUN: _Kept(picture, offset)}

    def save_newest(self) -> bytes:
        """From the last two of these, a new one goes on exactly as this one would."""
        run = max(self._kept)
        picture, offset = self._kept[run]
        on_host = picture if isinstance(picture, np.ndarray) else picture.cpu().numpy()
        return save({"run": np.array([run]), "offset": np.array(offset), "picture": on_host})
