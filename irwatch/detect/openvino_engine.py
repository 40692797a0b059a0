"""Runs a model's int8 export on the CPU."""

import functools
import math
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import openvino

from irwatch.detect.contrast import local_contrast
from irwatch.detect.interface import DetectorInput
from irwatch.detect.regions import has_lost
from irwatch.detect.verify import (
    WEAK_IN_STILLS,
    WEAK_IN_VIDEO,
    close_ups,
    judge,
    shortlist,
)
from irwatch.detect.windows import Windows, plan_windows
from irwatch.models.exported import compile_export, read_export
from irwatch.models.layout import STRIDE, empty_pair
from irwatch.models.peaks import distinct_boxes, local_peaks, logits_of
from irwatch.types import NO_DATA, Detections, Floats, Grey

# Fixed shapes run fastest, so a network is compiled for each input size and this many are kept.
COMPILED_SIZES = 20
# A smaller input is done sooner by one thread than by several.
SHARED_BYTES = 100_000


class OpenVinoDetector:
    device = "cpu"
    subtracts_bias = False

    def __init__(self, weights: Path, threads: int) -> None:
        self._propose = _Proposer(weights, "proposer", threads)
        self._verify = _Network(weights, "verifier", threads)
        # Used again for every frame, it stays in the cache.
        self._pair_for = functools.lru_cache(4)(empty_pair)

    def detect(self, items: Sequence[DetectorInput], min_score: float) -> list[Detections]:
        return [self._detect_one(item, min_score) for item in items]

    def _detect_one(self, item: DetectorInput, min_score: float) -> Detections:
        shape = item.pixels.shape
        pair, picture, background = self._pair_for(shape)
        picture[:] = local_contrast(item.pixels) if item.contrast is None else item.contrast
        background[:] = NO_DATA if item.background is None else item.background
        least, weak = WEAK_IN_STILLS if item.background is None else WEAK_IN_VIDEO
        if item.regions is not None and (plan := plan_windows(pair, item.regions)):
            candidates = shortlist(self._peaks_in(pair, plan, least), shape, weak)
            found = self._verified(pair, candidates, shape, min_score)
            if not has_lost(item.regions, found):
                return found
        peaks = local_peaks(self._propose(pair), STRIDE, least)
        return self._verified(pair, shortlist(peaks, shape, weak), shape, min_score)

    def _peaks_in(self, pair: Grey, plan: list[Windows], least: float) -> Floats:
        found = [windows.peaks(self._propose.each(windows.cut(pair)), least) for windows in plan]
        peaks = np.concatenate(found)
        return peaks[(-peaks[:, 0]).argsort(kind="stable")]

    def _verified(
        self, pair: Grey, candidates: Detections, shape: tuple[int, ...], min_score: float
    ) -> Detections:
        if not len(candidates):
            return candidates
        values, logits = (
            self._verify.each(close_ups(pair, candidates)),
            logits_of(candidates.scores),
        )
        verified = judge(candidates.centres, candidates.boxes[:, 2:], logits, values)
        centres, sizes, logits, classes = (each[None] for each in verified)
        return distinct_boxes(centres, sizes, logits, shape, min_score, classes)[0]


def to_cells(pair: Grey, out: Grey | None = None) -> Grey:
    """The proposer's input, with channels in the order (picture, line, pixel)."""
    # A block's line is four bytes; moving it as one word is several times faster.
    lines = pair.view(np.int32).reshape(2, pair.shape[1] // STRIDE, STRIDE, -1)
    channels = [picture[:, line] for picture in lines for line in range(STRIDE)]
    return cv2.merge(channels, None if out is None else out.view(np.int32)).view(np.uint8)


class _Network:
    def __init__(self, weights: Path, name: str, threads: int) -> None:
        self._model, self._threads = read_export(weights, name), threads
        self._request_for = functools.lru_cache(COMPILED_SIZES)(self._compile)

    def __call__(self, one: Grey) -> Floats:
        """The output is overwritten by the next call."""
        request, inputs, outputs = self._request_for(self._input_shape(one))
        self._fill(inputs, one)
        request.infer(share_outputs=True)
        return outputs

    def each(self, batch: Sequence[Grey] | Grey) -> Floats:
        """A batch is no faster than its items, and would be one more shape to compile."""
        return np.array([self(one).copy() for one in batch])

    def _input_shape(self, one: Grey) -> tuple[int, ...]:
        return one.shape

    def _fill(self, inputs: Grey, one: Grey) -> None:
        inputs[:] = one

    def _compile(self, shape: tuple[int, ...]) -> tuple[openvino.InferRequest, Grey, Floats]:
        model = self._model.clone()
        model.reshape([1, *shape])
        request = compile_export(model, self._threads if math.prod(shape) > SHARED_BYTES else 1)
        return request, request.get_input_tensor().data[0], request.get_output_tensor().data[0]


class _Proposer(_Network):
    """It takes a pair, whose cells go straight into the network's input."""

    def _input_shape(self, one: Grey) -> tuple[int, ...]:
        return one.shape[1] // STRIDE, one.shape[2] // STRIDE, 2 * STRIDE**2

    def _fill(self, inputs: Grey, one: Grey) -> None:
        to_cells(one, inputs)
