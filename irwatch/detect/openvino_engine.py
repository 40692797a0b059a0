"""Runs a model's int8 export on the CPU."""

import functools
import math
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import openvino

from irwatch.detect.contrast import local_contrast
from irwatch.detect.interface import DetectorInput, DetectorOutput
from irwatch.detect.regions import RegionOfInterest, has_lost, trusted
from irwatch.detect.verify import (
    WEAK_IN_STILLS,
    WEAK_IN_VIDEO,
    Verified,
    close_ups,
    judge,
    shortlist,
)
from irwatch.detect.windows import Windows, plan_windows
from irwatch.errors import BadInputError
from irwatch.models.layout import STRIDE, Grey, empty_pair, put_earlier
from irwatch.models.peaks import distinct_boxes, local_peaks, logits_of
from irwatch.models.store import checksum, export_of
from irwatch.types import Detections, Floats

CHECKSUM_KEY = "irwatch_weights_sha256"
# Fixed shapes run fastest, so a network is compiled for each input size and this many are kept.
COMPILED_SIZES = 20
# A smaller input is done sooner by one thread than by several.
SHARED_BYTES = 100_000


class OpenVinoDetector:
    device = "cpu"
    subtracts_bias = False

    def __init__(self, weights: Path, threads: int) -> None:
        core = openvino.Core()
        self._propose = _Proposer(core, weights, "proposer", threads)
        self._verify = _Network(core, weights, "verifier", threads)
        # Used again for every frame, it stays in the cache.
        self._pair_for = functools.lru_cache(4)(empty_pair)
        self._earlier: Grey | None = None  # What the last pair holds, and how it was moved.
        self._shift = (0, 0)

    def detect(self, items: Sequence[DetectorInput], min_score: float) -> list[DetectorOutput]:
        return [self._detect_one(item, min_score) for item in items]

    def _detect_one(self, item: DetectorInput, min_score: float) -> DetectorOutput:
        pair, picture, then = self._pair_for(item.pixels.shape)
        local_contrast(item.pixels, picture)
        if item.earlier is None or item.earlier is not self._earlier or item.shift != self._shift:
            put_earlier(then, item.earlier, item.shift)
        self._earlier, self._shift = item.earlier, item.shift
        least, weak = WEAK_IN_STILLS if item.earlier is None else WEAK_IN_VIDEO
        kept, shape = picture.copy() if item.keep else None, picture.shape
        regions = item.regions or ()
        if item.regions is not None and (plan := plan_windows(pair, regions)):
            candidates = shortlist(self._peaks_in(pair, plan, least), shape, weak)
            found = self._judged(pair, candidates, regions, shape, min_score)
            if not has_lost(regions, found):
                return DetectorOutput(found, kept)
        peaks = local_peaks(self._propose(pair), STRIDE, least)
        candidates = shortlist(peaks, shape, weak)
        return DetectorOutput(self._judged(pair, candidates, regions, shape, min_score), kept)

    def _peaks_in(self, pair: Grey, plan: list[Windows], least: float) -> Floats:
        found = [windows.peaks(self._propose.each(windows.cut(pair)), least) for windows in plan]
        peaks = np.concatenate(found)
        return peaks[(-peaks[:, 0]).argsort(kind="stable")]

    def _judged(
        self,
        pair: Grey,
        candidates: Detections,
        regions: Sequence[RegionOfInterest],
        shape: tuple[int, ...],
        min_score: float,
    ) -> Detections:
        """Each candidate is verified, or else is a steady target again."""
        known, parts = trusted(regions, candidates), []
        if known:
            rows = np.array([(*each[:5], *each.classes) for each in known.values()], np.float32)
            parts.append(Verified(rows[:, :2], rows[:, 2:4], logits_of(rows[:, 4]), rows[:, 5:]))
        if len(known) < len(candidates):
            doubtful = candidates[np.array([n not in known for n in range(len(candidates))])]
            values = self._verify.each(close_ups(pair, doubtful))
            logits = logits_of(doubtful.scores)
            parts.append(judge(doubtful.centres, doubtful.boxes[:, 2:], logits, values))
        if not parts:
            return candidates
        merged = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
        centres, sizes, logits, classes = (each[None] for each in merged)
        return distinct_boxes(centres, sizes, logits, shape, min_score, classes)[0]


def to_cells(pair: Grey, out: Grey | None = None) -> Grey:
    """The proposer's input, with channels in the order (picture, line, pixel)."""
    # A block's line is four bytes; moving it as one word is several times faster.
    lines = pair.view(np.int32).reshape(2, pair.shape[1] // STRIDE, STRIDE, -1)
    channels = [picture[:, line] for picture in lines for line in range(STRIDE)]
    return cv2.merge(channels, None if out is None else out.view(np.int32)).view(np.uint8)


class _Network:
    def __init__(self, core: openvino.Core, weights: Path, name: str, threads: int) -> None:
        export = export_of(weights, name)
        try:
            self._model = core.read_model(export)
            exported_from = self._model.get_rt_info(CHECKSUM_KEY).astype(str)
        except RuntimeError:
            raise BadInputError(f"{export} is damaged; run `irwatch export` again") from None
        if exported_from != checksum(weights):
            raise BadInputError(f"{export} is not from {weights.name}; run `irwatch export` again")
        self._core, self._threads = core, threads
        self._config = {
            # Otherwise some processors use bfloat16, and results differ between machines.
            "INFERENCE_PRECISION_HINT": "f32",
            # Pinned, every worker would take the same core.
            "ENABLE_CPU_PINNING": False,
        }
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
        threads = {"INFERENCE_NUM_THREADS": self._threads if math.prod(shape) > SHARED_BYTES else 1}
        request = self._core.compile_model(
            model, "CPU", self._config | threads
        ).create_infer_request()
        return request, request.get_input_tensor().data[0], request.get_output_tensor().data[0]


class _Proposer(_Network):
    """It takes a pair, whose cells go straight into the network's input."""

    def _input_shape(self, one: Grey) -> tuple[int, ...]:
        return one.shape[1] // STRIDE, one.shape[2] // STRIDE, 2 * STRIDE**2

    def _fill(self, inputs: Grey, one: Grey) -> None:
        to_cells(one, inputs)
