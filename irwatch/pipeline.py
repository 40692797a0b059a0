"""The stages chained in one process. The service runs the same objects, with the same results."""

import time
from collections.abc import Iterable, Iterator

from irwatch import defaults
from irwatch.defaults import Device
from irwatch.detect.detector import Detector, open_detector
from irwatch.detect.memory import Memory, View
from irwatch.nuc.camera import CameraNuc, Corrected
from irwatch.nuc.methods import open_method
from irwatch.results import make_result
from irwatch.sources.timeline import Picture
from irwatch.track.settings import TrackerSettings
from irwatch.track.tracker import Tracker
from irwatch.types import Detections, Pixels
from irwatch.v1.types_pb2 import FrameResult


class Pipeline:
    def __init__(
        self,
        model: str = defaults.MODEL,
        nuc: str = defaults.NUC,
        device: Device = Device.CPU,
        threads: int = 0,
    ) -> None:
        self._nuc = open_method(nuc)
        self._detector: Detector = open_detector(model, device, threads)

    def detect(self, pixels: Pixels, min_score: float = defaults.MIN_SCORE) -> Detections:
        """The targets in one still."""
        return self.find(self.correct(pixels), min_score)

    def correct(self, pixels: Pixels) -> Pixels:
        return CameraNuc(self._nuc).process(pixels, 0).pixels

    def find(self, corrected: Pixels, min_score: float) -> Detections:
        return self._detector.detect([View(corrected)], min_score)[0].detections

    def watch(self, pictures: Iterable[Picture]) -> Iterator[tuple[int, Corrected, Detections]]:
        """What a tracker is given for each frame of a camera, and its time since the first."""
        nuc, memory = CameraNuc(self._nuc), Memory()
        for index, (position, pixels) in enumerate(pictures):
            frame = nuc.process(pixels, index, with_bias=not self._detector.subtracts_bias)
            view = memory.view(frame.pixels, index, frame.offset, frame.bias)
            [(found, picture)] = self._detector.detect([view], TrackerSettings.min_score)
            if picture is not None:
                memory.keep(picture, index, frame.offset)
            yield position.elapsed_ns, frame, found

    def track(self, camera_id: str, pictures: Iterable[Picture]) -> Iterator[FrameResult]:
        """Each frame's result, in order. Capture times start from now."""
        tracker, start_ns = Tracker(), time.time_ns()
        for index, (elapsed_ns, frame, found) in enumerate(self.watch(pictures)):
            tracks = tracker.update(found, start_ns + elapsed_ns, frame.offset, frame.pixels.shape)
            yield make_result(camera_id, index, start_ns + elapsed_ns, tracks, frame.blind)
