"""Finds each frame's targets."""

import threading
from collections.abc import Sequence

import numpy as np

from irwatch.detect.detector import open_detector
from irwatch.detect.interface import DetectorInput
from irwatch.detect.regions import RegionOfInterest
from irwatch.detect.scheduler import SearchScheduler
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, PipelineSettings, Saved, Step
from irwatch.track.follow import expected_regions
from irwatch.track.settings import TrackerSettings

GPU_BATCH = 64
# In a frame that seems blind, a weaker detection is noise, and no proof that the camera sees.
BLIND_SCORE = 0.5


class DetectStep(Step[SearchScheduler]):
    def __init__(self, settings: PipelineSettings) -> None:
        self.detector = open_detector(settings.model, settings.device, settings.threads)
        self.device, self.subtracts_bias = self.detector.device, self.detector.subtracts_bias
        self._sweep_seconds = settings.sweep_seconds
        if self.device.startswith("cuda"):  # It sweeps every frame.
            self._sweep_seconds, self.batch_size, self.errors_are_fatal = 0, GPU_BATCH, True
        self._lock = threading.Lock()  # The engines reuse their buffers.

    def warm_up(self) -> None:
        """Compiles the networks for the commonest size."""
        sample = np.zeros((512, 640), np.uint8)
        sample[250:255, 300:308] = 100
        regions = [RegionOfInterest(300, 250, 8, 0.5)]
        inputs = [DetectorInput(sample), DetectorInput(sample, regions=regions)]
        self.detector.detect(inputs, TrackerSettings.min_score)

    def restore(self, camera: CameraSettings, saved: Saved) -> SearchScheduler:
        return SearchScheduler(self._sweep_seconds, saved.snapshot)

    def process(self, batch: Sequence[tuple[SearchScheduler, Frame]]) -> None:
        batch = [(state, frame) for state, frame in batch if not frame.info.repeat]
        inputs = [
            DetectorInput(
                frame.corrected,
                frame.contrast,
                frame.background.median if frame.background else None,
                frame.bias if frame.info.is_biased else None,
                state.next_search(frame.info.time_ns, frame.step),
            )
            for state, frame in batch
        ]
        with self._lock:
            outputs = self.detector.detect(inputs, TrackerSettings.min_score)
        for (_, frame), found in zip(batch, outputs, strict=True):
            is_blind = frame.info.fault
            frame.detections = found[found.scores >= BLIND_SCORE] if is_blind else found

    def feedback(self, state: SearchScheduler, frame: Frame) -> None:
        if not frame.info.repeat:
            state.expect(expected_regions(frame.tracker))

    def snapshot(self, state: SearchScheduler) -> bytes:
        return state.snapshot()
