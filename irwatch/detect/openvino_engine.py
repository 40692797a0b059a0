"""Runs a model's int8 export on the CPU."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import openvino

from irwatch.detect.contrast import local_contrast
from irwatch.detect.layout import STRIDE, Grey, pair_up, to_cells
from irwatch.detect.leads import Leads
from irwatch.detect.memory import Sighting, View
from irwatch.detect.peaks import distinct_boxes, local_peaks, logits_of
from irwatch.detect.verify import (
    WEAK_IN_STILLS,
    WEAK_IN_VIDEO,
    Verdicts,
    close_ups,
    judge,
    shortlist,
)
from irwatch.detect.windows import plan_windows
from irwatch.errors import BadInputError
from irwatch.models.store import checksum, export_of
from irwatch.types import Detections, Floats

CHECKSUM_KEY = "irwatch_weights_sha256"
# Fixed shapes run fastest, so a network is compiled for each input size and this many are kept.
COMPILED_SIZES = 18


class OpenVinoDetector:
    device = "cpu"
    subtracts_bias = False

    def __init__(self, weights: Path, threads: int) -> None:
        core = openvino.Core()
        self._propose = _Network(core, weights, "proposer", threads)
        self._verify = _Network(core, weights, "verifier", threads)

    def detect(self, views: Sequence[View], min_score: float) -> list[Sighting]:
        return [self._detect_one(view, min_score) for view in views]

    def _detect_one(self, view: View, min_score: float) -> Sighting:
        picture = local_contrast(view.pixels)
        pair = pair_up(picture, view.earlier, view.shift)
        least, weak = WEAK_IN_STILLS if view.earlier is None else WEAK_IN_VIDEO
        kept = picture if view.keep else None

        def judged(peaks: Floats) -> Detections:
            candidates = shortlist(peaks, picture.shape, weak)
            if not len(candidates):
                return candidates
            centres, sizes, logits, classes = (
                each[None] for each in self._verdicts(pair, candidates, view.leads)
            )
            return distinct_boxes(centres, sizes, logits, picture.shape, min_score, classes)[0]

        if view.leads and (windows := plan_windows(pair, view.leads)):
            maps = self._propose.each([to_cells(each) for each in windows.cut(pair)])
            found = judged(windows.peaks(maps, least))
            if not view.leads.has_lost(found):
                return Sighting(found, kept)
        return Sighting(judged(local_peaks(self._propose(to_cells(pair)), STRIDE, least)), kept)

    def _verdicts(self, pair: Grey, candidates: Detections, leads: Leads | None) -> Verdicts:
        parts = []
        if leads:
            trusted, rows = leads.trusted(candidates)
            parts.append(
                Verdicts(
                    candidates.centres[trusted], rows[:, 2:4], logits_of(rows[:, 4]), rows[:, 6:]
                )
            )
            candidates = candidates[~trusted]
        if len(candidates):
            values = self._verify.each(close_ups(pair, candidates))
            logits = logits_of(candidates.scores)
            parts.append(judge(candidates.centres, candidates.boxes[:, 2:], logits, values))
        return (
            parts[0]
            if len(parts) == 1
            else Verdicts(*map(np.concatenate, zip(*parts, strict=True)))
        )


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
        self._core = core
        self._config = {
            "INFERENCE_NUM_THREADS": threads,
            # Otherwise some processors use bfloat16, and results differ between machines.
            "INFERENCE_PRECISION_HINT": "f32",
            # Pinned, every worker would take the same core.
            "ENABLE_CPU_PINNING": False,
        }
        self._request_for = functools.lru_cache(COMPILED_SIZES)(self._compile)

    def __call__(self, one: Grey) -> Floats:
        """The output is overwritten by the next call."""
        request, inputs, outputs = self._request_for(one.shape)
        inputs[:] = one
        request.infer(share_outputs=True)
        return outputs

    def each(self, batch: Sequence[Grey] | Grey) -> Floats:
        """A batch is no faster than its items, and would be one more shape to compile."""
        return np.array([self(one).copy() for one in batch])

    def _compile(self, shape: tuple[int, ...]) -> tuple[openvino.InferRequest, Grey, Floats]:
        model = self._model.clone()
        model.reshape([1, *shape])
        request = self._core.compile_model(model, "CPU", self._config).create_infer_request()
        return request, request.get_input_tensor().data[0], request.get_output_tensor().data[0]
