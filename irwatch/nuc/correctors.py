"""The corrections that `--nuc` chooses from. Each serves one camera at one size and depth."""

from collections.abc import Callable
from typing import cast

import cv2
import numpy as np

from irwatch.nuc import panning
from irwatch.nuc.bias import GRID, estimate_bias
from irwatch.nuc.defects import MAX_DEFECTS, Filler, find_defects
from irwatch.nuc.field import ORDERS, Doubles, bias_field, bias_weights
from irwatch.nuc.stripes import estimate_stripes
from irwatch.scene.pyramid import Pyramid
from irwatch.types import Floats, Offset, Pixels

# Time is counted in key frames. Fields and stripes drift over minutes, so they are estimated once
# in this many, and averaged over about this many estimates.
REFRESH, MEMORY = 8, 8
# Defects are looked for in every one of the first key frames, and then in fewer.
EAGER, DEFECT_REFRESH = 20, 3
# A single hit might be a glint. It is forgotten after the first of these, and a defect after both.
SUSPECT_KEYS, DEFECT_KEYS = 200, 5000
# The camera must turn this share of the picture's width, within this many key frames.
MIN_PAN, MAX_PAN_KEYS = 0.015, 8
# The share of the evidence from panning that is kept, at each pan and at each refresh.
KEPT_EVIDENCE = 0.98
# A field that is fainter than this, in counts, is left alone.
MIN_FIELD = 0.5


class Corrector:
    """Applies what its subclasses learn. By itself it changes nothing.

    Its public attributes are its whole state. They are arrays, and change only on key frames.
    """

    def __init__(self) -> None:
        self.weights = np.zeros((ORDERS, ORDERS), np.float32)
        self.columns = self.rows = np.zeros(1, np.float32)
        self.defects = np.empty(0, np.intp)
        self._fields: dict[bool, tuple[Pixels, Pixels] | None] = {}
        self._filler: Filler | None = None

    def observe(self, pixels: Pixels, key: int) -> None:
        """Learns from the camera's key frame of this number, before it is corrected."""

    def follow(self, pixels: Pixels, key: int, offset: Offset | None) -> None:
        """Learns from the same frame's motion. None says that the scene was lost meanwhile."""

    def apply(self, pixels: Pixels, with_bias: bool = True, out: Pixels | None = None) -> Pixels:
        """At the same size, depth and scale. It may use `out` for the result."""
        if with_bias not in self._fields:
            self._fields[with_bias] = self._field(pixels, with_bias)
        field = self._fields[with_bias]
        if field is not None:
            lowered = cv2.subtract(pixels, field[0], out)
            pixels = cast(Pixels, cv2.add(lowered, field[1], lowered))
        if len(self.defects):
            pixels = pixels.copy() if field is None else pixels
            self._filler = self._filler or Filler(self.defects, pixels.shape)
            self._filler.fill(pixels)
        return pixels

    def _field(self, pixels: Pixels, with_bias: bool) -> tuple[Pixels, Pixels] | None:
        """What to take away and what to add: in the picture's own type, both are very fast."""
        weights = self.weights * with_bias
        if not (weights.any() or self.columns.any() or self.rows.any()):
            return None
        field = bias_field(weights, *pixels.shape[::-1])
        field += self.columns
        field += self.rows[:, None]
        depth = cv2.CV_8U if pixels.itemsize == 1 else cv2.CV_16U
        # The conversion rounds, and turns what is negative into zero.
        high, low = (cv2.addWeighted(field, sign, field, 0, 0, dtype=depth) for sign in (1, -1))
        return cast(tuple[Pixels, Pixels], (high, low))

    def _set_bias(self, coefficients: Doubles | Floats, pixels: Pixels) -> None:
        weights = np.zeros_like(self.weights)
        if np.linalg.norm(coefficients) > MIN_FIELD:
            sample = pixels[::8, ::8]
            field = bias_field(bias_weights(coefficients), *sample.shape[::-1])
            strength, level = _fit_range(sample, field)
            weights = bias_weights(coefficients * strength, -level)
        if np.linalg.norm(weights - self.weights) > MIN_FIELD / 2:
            self.weights = weights
            self._fields.pop(True, None)


class AdaptiveCorrector(Corrector):
    """Removes the bias field, stripes and defects, learning them from the scene."""

    def __init__(self) -> None:
        super().__init__()
        self.still_estimate = np.zeros((2, 1))  # The cubic's coefficients, and their variances.
        self.evidence = np.zeros((panning.TERMS, panning.TERMS + 1))
        self.anchor = np.empty(0, np.float32)  # The thumbnail that a pan is measured from...
        self.anchor_place = np.zeros(3)  # ...with its offset and its key.
        self.suspects = np.empty((3, 0), np.intp)  # Place, hits, and the last one's key.

    def observe(self, pixels: Pixels, key: int) -> None:
        if key < EAGER or key % DEFECT_REFRESH == 0:
            self._find_defects(pixels, key)
        if key % REFRESH or pixels.shape[1] < GRID[0] or pixels.shape[0] < GRID[1]:
            return
        share = 1 / min(key // REFRESH + 1, MEMORY)
        columns, rows = estimate_stripes(pixels), estimate_stripes(pixels.T)
        if any(each.any() for each in (columns, rows, self.columns, self.rows)):
            self.columns, self.rows = (
                _unless_faint(old + (new - old) * share)
                for old, new in ((self.columns, columns), (self.rows, rows))
            )
            self._fields.clear()
        thumbnail = Pyramid(self.apply(pixels, with_bias=False)).thumbnail
        estimate = estimate_bias(
            cv2.resize(thumbnail, GRID, interpolation=cv2.INTER_AREA).astype(float)
        )
        self.still_estimate = self.still_estimate + (estimate - self.still_estimate) * share
        self.evidence = self.evidence * KEPT_EVIDENCE
        self._combine(pixels)

    def follow(self, pixels: Pixels, key: int, offset: Offset | None) -> None:
        if offset is None or not self.still_estimate.any():
            self.anchor = np.empty(0, np.float32)
            return
        *shift, keys = np.array([*offset, key]) - self.anchor_place
        is_fresh = self.anchor.size and keys <= MAX_PAN_KEYS
        if is_fresh and np.hypot(*shift) < MIN_PAN * pixels.shape[1]:
            return
        thumbnail = Pyramid(self.apply(pixels, with_bias=False)).thumbnail
        if is_fresh:
            x, y = np.array(shift) * thumbnail.shape[::-1] / pixels.shape[::-1]
            if (evidence := panning.evidence_from(self.anchor, thumbnail, (x, y))) is not None:
                self.evidence = self.evidence * KEPT_EVIDENCE + evidence
                self._combine(pixels)
        self.anchor, self.anchor_place = thumbnail, np.array([*offset, key], float)

    def _combine(self, pixels: Pixels) -> None:
        means, variances = self.still_estimate
        self._set_bias(panning.combine(means, variances, self.evidence), pixels)

    def _find_defects(self, pixels: Pixels, key: int) -> None:
        found = find_defects(pixels)
        if not len(found) and not self.suspects.size:
            return
        places, hits, last = self.suspects
        again = np.isin(places, found)
        new = np.setdiff1d(found, places)
        # A pixel at the end of the range needs no second hit.
        at_rail = np.isin(pixels.ravel()[new], (0, np.iinfo(pixels.dtype).max))
        old = [places, hits + again, np.where(again, key, last)]
        suspects = np.hstack([old, [new, 1 + at_rail, np.full(len(new), key)]]).astype(np.intp)
        _, hits, last = suspects
        kept = np.flatnonzero(key - last < np.where(hits > 1, DEFECT_KEYS, SUSPECT_KEYS))
        self.suspects = suspects[:, kept[np.argsort(-hits[kept], kind="stable")[:MAX_DEFECTS]]]
        defects = self.suspects[0, self.suspects[1] > 1]
        if not np.array_equal(defects, self.defects):
            self.defects, self._filler = defects, None


class LearnedCorrector(Corrector):
    """Removes the bias field that a network predicts."""

    def __init__(self, predict: Callable[[Pixels], Floats]) -> None:
        super().__init__()
        self._predict = predict

    def observe(self, pixels: Pixels, key: int) -> None:
        self._set_bias(self._predict(pixels), pixels)


def _unless_faint(stripes: Floats) -> Floats:
    return stripes.astype(np.float32) if stripes.std() > 0.2 else np.zeros(1, np.float32)


def _fit_range(sample: Pixels, field: Floats) -> tuple[float, float]:
    """How much of the field to remove, and what level to add, so that the picture is not clipped.

    Clipping would erase the targets in that part of the picture.
    """
    top, outliers = np.iinfo(sample.dtype).max, sample.size // 500
    for strength in (1, 0.75, 0.5, 0.25):
        low, high = np.sort(sample - strength * field, axis=None)[
            [outliers, -1 - outliers]
        ].tolist()
        if high - low <= top:
            margin = min(0.02 * (high - low), (top - (high - low)) / 2)
            return strength, min(max(0, margin - low), top - margin - high)
    return 0, 0
