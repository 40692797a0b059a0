"""Replaces each frame's pixels with its detections."""

from typing import TYPE_CHECKING, cast

import numpy as np

from irwatch.detect.detector import open_detector
from irwatch.track.settings import TrackerSettings
from irwatch.types import Detections
from irwatch.v1.streams_pb2 import Lease
from workers.loop import Outgoing, Stage, Work, WorkerConfig, is_sound_frame, mark_failed

if TYPE_CHECKING:
    from irwatch.detect.torch_engine import TorchDetector

MIN_SCORE = TrackerSettings().min_score
# A batch is whatever is waiting, from any cameras, and never waits to fill. So a frame's delay is
# bounded by these sizes. On a CPU a larger batch is no faster.
CPU_BATCH, GPU_BATCH = 4, 64


class DetectStage(Stage[None]):
    def __init__(self, config: WorkerConfig) -> None:
        self._detector = open_detector(config.model, config.device, threads=1)
        self.device = self._detector.device
        self.subtracts_bias = self.device != "cpu"
        self.batch_size = GPU_BATCH if self.device.startswith("cuda") else CPU_BATCH
        # Compiling for the commonest size now keeps a live camera from dropping its first frames.
        sample = np.zeros((512, 640), np.uint8)
        sample[250:255, 300:308] = 100
        self._detector.detect([sample], MIN_SCORE)

    def open(self, lease: Lease) -> None:
        return None

    def handle(self, batch: list[Work[None]]) -> Outgoing:
        self._detect([work for work in batch if is_sound_frame(work.letter)])
        return [(lease.inboxes["track"], letter) for lease, _, letter in batch]

    def _detect(self, batch: list[Work[None]]) -> None:
        try:
            found = self._run(batch)
        except Exception as error:
            if self.device.startswith("cuda"):  # After an error, CUDA needs a new process.
                raise
            if len(batch) == 1:
                mark_failed(batch[0], "detect", error)
            else:  # Find which frame it was.
                for work in batch:
                    self._detect([work])
            return
        for (_, _, letter), detections in zip(batch, found, strict=True):
            letter.envelope.frame.boxes.extend(detections.boxes.ravel().tolist())
            letter.envelope.frame.scores.extend(detections.scores.tolist())
            letter.data = b""

    def _run(self, batch: list[Work[None]]) -> list[Detections]:
        pictures = [work.letter.pixels for work in batch]
        if not self.subtracts_bias:
            return self._detector.detect(pictures, MIN_SCORE)
        weights = [work.letter.envelope.frame.bias[:] or [0] * 16 for work in batch]
        biases = list(np.array(weights, np.float32).reshape(-1, 4, 4))
        return cast("TorchDetector", self._detector).detect(pictures, MIN_SCORE, biases)
