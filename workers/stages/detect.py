"""Replaces each frame's pixels with its detections."""

import numpy as np

from irwatch.detect.detector import open_detector
from irwatch.track.settings import TrackerSettings
from irwatch.v1.streams_pb2 import Lease
from workers.loop import Outgoing, Stage, Work, WorkerConfig, is_sound_frame, mark_failed

MIN_SCORE = TrackerSettings().min_score


class DetectStage(Stage[None]):
    # Results wait for their whole batch, and on a CPU a larger one is no faster.
    batch_size = 4

    def __init__(self, config: WorkerConfig) -> None:
        self._detector = open_detector(config.model, threads=1)
        self.device = self._detector.device
        # Compiling for the commonest size now keeps a live camera from dropping its first frames.
        self._detector.detect([np.zeros((512, 640), np.uint8)], MIN_SCORE)

    def open(self, lease: Lease) -> None:
        return None

    def handle(self, batch: list[Work[None]]) -> Outgoing:
        self._detect([work for work in batch if is_sound_frame(work.letter)])
        return [(lease.inboxes["track"], letter) for lease, _, letter in batch]

    def _detect(self, batch: list[Work[None]]) -> None:
        try:
            found = self._detector.detect([work.letter.pixels for work in batch], MIN_SCORE)
        except Exception as error:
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
