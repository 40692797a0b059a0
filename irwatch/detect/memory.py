"""What a detector remembers of one camera, in order to see what has moved. Needs only numpy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load, save

from irwatch.detect.leads import Lead
from irwatch.types import Detections, Floats, Offset, Pixels

# The first frame of each run of this many is kept, and is compared with the frames of the next
# run. So no frame depends on another of its own batch.
RUN = 8
# After dropped frames, an older picture will do, up to this many runs.
MAX_AGE = 4


@dataclass(frozen=True)
class View:
    """What a detector is given for one frame. A still is only its pixels."""

    pixels: Pixels
    earlier: Any = None  # A `Sighting.picture` of the same camera.
    shift: tuple[int, int] = (0, 0)  # How far the scene has slid since then.
    keep: bool = False
    bias: Floats | None = None  # The weights of a field that is still to be subtracted.
    leads: Sequence[Lead] | None = None  # Without them, the frame is swept.


class Sighting(NamedTuple):
    detections: Detections
    # If the view asked for it and the detector uses time: an array, on the detector's device.
    picture: Any = None


class _Kept(NamedTuple):
    picture: Any
    offset: Offset


class Memory:
    def __init__(self, saved: Iterable[bytes] = ()) -> None:
        self._kept: dict[int, _Kept] = {}
        for arrays in map(load, saved):
            x, y = arrays["offset"].tolist()
            self._kept[int(arrays["run"][0])] = _Kept(arrays["picture"], (x, y))
        self._run = max(self._kept, default=-1)

    def view(
        self,
        pixels: Pixels,
        index: int,
        offset: Offset,
        bias: Floats | None = None,
        leads: Sequence[Lead] | None = None,
    ) -> View:
        run = index // RUN
        keep, self._run = run != self._run, run
        for age in range(1, MAX_AGE + 1):
            kept = self._kept.get(run - age)
            if kept and tuple(kept.picture.shape) == pixels.shape:
                shift = (round(offset[0] - kept.offset[0]), round(offset[1] - kept.offset[1]))
                return View(pixels, kept.picture, shift, keep, bias, leads)
        return View(pixels, keep=keep, bias=bias)

    def keep(self, picture: Any, index: int, offset: Offset) -> None:
        self._kept = dict(sorted(self._kept.items())[-1:]) | {index // RUN: _Kept(picture, offset)}

    def save_newest(self) -> bytes:
        """From the last two of these, a new memory goes on exactly as this one would."""
        run = max(self._kept)
        picture, offset = self._kept[run]
        on_host = picture if isinstance(picture, np.ndarray) else picture.cpu().numpy()
        return save({"run": np.array([run]), "offset": np.array(offset), "picture": on_host})
