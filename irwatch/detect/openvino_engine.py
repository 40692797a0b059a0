"""Runs a model's int8 export on the CPU."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import openvino

from irwatch.detect.contrast import local_contrast
from irwatch.detect.layout import Grey, pair_up, to_cells
from irwatch.detect.memory import Sighting, View
from irwatch.detect.peaks import distinct_boxes
from irwatch.detect.verify import close_ups, judge, shortlist
from irwatch.errors import BadInputError
from irwatch.models.store import checksum, export_of
from irwatch.types import Floats

CHECKSUM_KEY = "irwatch_weights_sha256"
# Fixed shapes run fastest, so a network is compiled for each input size and this many are kept.
COMPILED_SIZES = 16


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
        maps = self._propose(to_cells(pair)[None])[0]
        found = shortlist(maps, picture.shape, view.earlier is None)
        if len(found):
            values = np.vstack([self._verify(each[None]).copy() for each in close_ups(pair, found)])
            logits = np.log(found.scores / np.maximum(1 - found.scores, 1e-6))
            centres, sizes, logits, classes = (
                each[None] for each in judge(found.centres, found.boxes[:, 2:], logits, values)
            )
            [found] = distinct_boxes(centres, sizes, logits, picture.shape, min_score, classes)
        return Sighting(found, picture if view.keep else None)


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

    def __call__(self, inputs: Grey) -> Floats:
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
