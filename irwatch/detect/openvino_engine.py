"""Runs a model's int8 export on the CPU."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import openvino
from numpy.typing import NDArray

from irwatch.detect.contrast import local_contrast
from irwatch.detect.layout import to_cells
from irwatch.detect.peaks import pick_peaks
from irwatch.detect.store import checksum, export_of
from irwatch.detect.verify import WEAK_SCORE, close_ups, judge, shortlist, verdicts, windows
from irwatch.errors import BadInputError
from irwatch.types import Detections, Floats, Pixels

CHECKSUM_KEY = "irwatch_weights_sha256"
# Fixed shapes run fastest, so a network is compiled for each input size and this many are kept.
COMPILED_SIZES = 16


class OpenVinoDetector:
    device = "cpu"

    def __init__(self, weights: Path, threads: int) -> None:
        core = openvino.Core()
        self._propose = _Network(core, weights, "proposer", threads)
        self._verify = _Network(core, weights, "verifier", threads)

    def detect(self, pictures: Sequence[Pixels], min_score: float) -> list[Detections]:
        return [self._detect_one(pixels, min_score) for pixels in pictures]

    def _detect_one(self, pixels: Pixels, min_score: float) -> Detections:
        picture = local_contrast(pixels)
        maps = self._propose(to_cells(picture)[None])[0]
        candidates = shortlist(pick_peaks(maps, pixels.shape, WEAK_SCORE))
        if not len(candidates):
            return candidates
        centres, sizes, scores = candidates.centres, candidates.boxes[:, 2:], candidates.scores
        views = close_ups(picture, *windows(centres, sizes))
        values = np.vstack([self._verify(view[None]).copy() for view in views])
        logits = np.log(scores / np.maximum(1 - scores, 1e-6))
        return verdicts(*judge(centres, sizes, logits, values), pixels.shape, min_score)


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

    def __call__(self, inputs: NDArray[np.uint8]) -> Floats:
        """The output is overwritten by the next call."""
        request = self._request_for(inputs.shape)
        request.set_input_tensor(openvino.Tensor(inputs, shared_memory=True))
        request.infer(share_outputs=True)
        output: Floats = request.get_output_tensor().data
        return output

    def _compile(self, shape: tuple[int, ...]) -> openvino.InferRequest:
        model = self._model.clone()
        model.reshape(list(shape))
        return self._core.compile_model(model, "CPU", self._config).create_infer_request()
