"""Adds each frame's detections to its letter."""

from typing import NamedTuple

import numpy as np

from irwatch.detect.detector import open_detector
from irwatch.detect.leads import Lead
from irwatch.detect.lookout import Lookout, Moment
from irwatch.detect.memory import View
from irwatch.track.settings import TrackerSettings
from irwatch.v1.streams_pb2 import Lease
from workers.connection import Line, connect
from workers.loop import Stage, Work, WorkerConfig, is_sound_frame, mark_failed
from workers.payload import bias_of, put_detections
from workers.shelf import Shelf
from workers.transport import Outgoing

# A batch is whatever is waiting, from any cameras, and never waits to fill. So a frame's delay is
# bounded by these sizes. On a CPU a larger batch only saves round trips.
CPU_BATCH, GPU_BATCH = 6, 64


class Watching(NamedTuple):
    lookout: Lookout
    shelf: Shelf


class DetectStage(Stage[Watching]):
    def __init__(self, config: WorkerConfig) -> None:
        self._line = Line(connect(config.frames_url))
        self._detector = open_detector(config.model, config.device, threads=1)
        self.device, self.subtracts_bias = self._detector.device, self._detector.subtracts_bias
        self._on_gpu = self.device.startswith("cuda")
        self._sweep_seconds = 0 if self._on_gpu else config.sweep_seconds
        self.batch_size = GPU_BATCH if self._on_gpu else CPU_BATCH
        # Compiling for the commonest size now keeps a live camera from dropping its first frames.
        sample = np.zeros((512, 640), np.uint8)
        sample[250:255, 300:308] = 100
        self._detector.detect(
            [View(sample), View(sample, leads=[Lead(300, 250, 8, 5, 0.5, 0, ())])],
            TrackerSettings.min_score,
        )

    def open(self, lease: Lease) -> Watching:
        shelf = Shelf(self._line, lease, "detect")
        snapshot = lease.checkpoint.snapshots.get("detect", b"")
        return Watching(Lookout(self._sweep_seconds, snapshot, shelf.take()[-2:]), shelf)

    def handle(self, batch: list[Work[Watching]]) -> Outgoing:
        frames = [work for work in batch if work.letter.HasField("frame")]
        # A GPU sweeps every frame, all at once. On a CPU each frame needs the last one's leads.
        for works in [frames] if self._on_gpu else [[work] for work in frames]:
            self._detect(
                [w for w in works if is_sound_frame(w.letter) and not w.letter.frame.repeat]
            )
            for _, camera, letter, _ in works:
                letter.frame.checkpoint.snapshots["detect"] = camera.lookout.snapshot()
        return [(lease.inboxes["track"], letter) for lease, _, letter, _ in batch]

    def _detect(self, works: list[Work[Watching]]) -> None:
        try:
            sightings = self._detector.detect(list(map(_view_of, works)), TrackerSettings.min_score)
        except Exception as error:
            if self._on_gpu:  # After an error, CUDA needs a new process.
                raise
            mark_failed(works[0], "detect", error)
            return
        for work, sighting in zip(works, sightings, strict=True):
            (lookout, shelf), frame = work.state, work.letter.frame
            put_detections(frame, sighting.detections)
            lookout.note(sighting, _moment_of(work))
            if sighting.picture is not None:
                shelf.put(frame.index, lookout.memory.save_newest())


def _moment_of(work: Work[Watching]) -> Moment:
    frame = work.letter.frame
    return Moment(work.number, frame.time_ns, (frame.offset_x, frame.offset_y))


def _view_of(work: Work[Watching]) -> View:
    frame = work.letter.frame
    bias = bias_of(frame) if work.lease.detector_subtracts_bias else None
    return work.state.lookout.view(work.store.corrected(frame), _moment_of(work), bias)
