"""Runs a model's int8 export on the CPU."""

import functools
from collections.abc import Sequence
from pathlib import Path

import openvino

from irwatch.detect.contrast import local_contrast
from irwatch.detect.layout import to_cells
from irwatch.detect.peaks import pick_peaks
from irwatch.detect.store import checksum, export_of
from irwatch.errors import BadInputError
from irwatch.types import Detections, Pixels

CHECKSUM_KEY = "irwatch_weights_sha256"
# Fixed shapes run fastest, so the model is compiled for each picture size and this many are kept.
COMPILED_SIZES = 16


class OpenVinoDetector:
    device = "cpu"

    def __init__(self, weights: Path, threads: int) -> None:
        export = export_of(weights)
        self._core = openvino.Core()
        try:
            self._model = self._core.read_model(export)
            exported_from = self._model.get_rt_info(CHECKSUM_KEY).astype(str)
        except RuntimeError:
            raise BadInputError(f"{export} is damaged; run `irwatch export` again") from None
        if exported_from != checksum(weights):
            raise BadInputError(f"{export} is not from {weights.name}; run `irwatch export` again")
        self._config = {
            "INFERENCE_NUM_THREADS": threads,
            # Otherwise some processors use bfloat16, and results differ between machines.
            "INFERENCE_PRECISION_HINT": "f32",
            # Pinned, every worker would take the same core.
            "ENABLE_CPU_PINNING": False,
        }
        self._request_for = functools.lru_cache(COMPILED_SIZES)(self._compile)

    def detect(self, pictures: Sequence[Pixels], min_score: float) -> list[Detections]:
        return [self._detect_one(pixels, min_score) for pixels in pictures]

    def _detect_one(self, pixels: Pixels, min_score: float) -> Detections:
        cells = to_cells(local_contrast(pixels))[None]
        request = self._request_for(cells.shape)
        maps = request.infer(cells, share_inputs=True, share_outputs=True)[0]
        return pick_peaks(maps[0], pixels.shape, min_score)

    def _compile(self, shape: tuple[int, ...]) -> openvino.InferRequest:
        model = self._model.clone()
        model.reshape(list(shape))
        return self._core.compile_model(model, "CPU", self._config).create_infer_request()
