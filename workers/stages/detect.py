"""Replaces each frame's pixels with its detections."""

from typing import NamedTuple

import numpy as np

from irwatch.detect.detector import open_detector
from irwatch.detect.memory import Memory, View
from irwatch.track.settings import TrackerSettings
from irwatch.v1.streams_pb2 import Lease
from workers.connection import connect
from workers.loop import Stage, Work, WorkerConfig, is_sound_frame, mark_failed
from workers.payload import bias_of, put_detections
from workers.shelf import Shelf
from workers.transport import Outgoing

# A batch is whatever is waiting, from any cameras, and never waits to fill. So a frame's delay is
# bounded by these sizes. On a CPU a larger batch is no faster.
CPU_BATCH, GPU_BATCH = 4, 64


class Watching(NamedTuple):
    memory: Memory
    shelf: Shelf


class DetectStage(Stage[Watching]):
    def __init__(self, config: WorkerConfig) -> None:
        self._redis = connect(config.frames_url)
        self._detector = open_detector(config.model, config.device, threads=1)
        self.device, self.subtracts_bias = self._detector.device, self._detector.subtracts_bias
        self.batch_size = GPU_BATCH if self.device.startswith("cuda") else CPU_BATCH
        # Compiling for the commonest size now keeps a live camera from dropping its first frames.
        sample = np.zeros((512, 640), np.uint8)
        sample[250:255, 300:308] = 100
        self._detector.detect([View(sample)], TrackerSettings.min_score)

    def open(self, lease: Lease) -> Watching:
        shelf = Shelf(self._redis, lease, "detect")
        return Watching(Memory(shelf.take()[-2:]), shelf)

    def handle(self, batch: list[Work[Watching]]) -> Outgoing:
        new = [
            work for work in batch if is_sound_frame(work.letter) and not work.letter.frame.repeat
        ]
        self._detect([(work, _view_of(work)) for work in new])
        return [(lease.inboxes["track"], letter) for lease, _, letter, _ in batch]

    def _detect(self, batch: list[tuple[Work[Watching], View]]) -> None:
        try:
            sightings = self._detector.detect(
                [view for _, view in batch], TrackerSettings.min_score
            )
        except Exception as error:
            if self.device.startswith("cuda"):  # After an error, CUDA needs a new process.
                raise
            if len(batch) == 1:
                mark_failed(batch[0][0], "detect", error)
            else:  # Find which frame it was.
                for each in batch:
                    self._detect([each])
            return
        for (work, _), (found, picture) in zip(batch, sightings, strict=True):
            camera, frame = work.state, work.letter.frame
            put_detections(frame, found)
            if picture is not None:
                camera.memory.keep(picture, work.number, (frame.offset_x, frame.offset_y))
                camera.shelf.put(frame.index, camera.memory.save_newest())


def _view_of(work: Work[Watching]) -> View:
    frame = work.letter.frame
    bias = bias_of(frame) if work.lease.detector_subtracts_bias else None
    offset = (frame.offset_x, frame.offset_y)
    return work.state.memory.view(work.store.corrected(frame), work.number, offset, bias)
