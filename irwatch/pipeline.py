"""The stages chained in one process. The service runs the same objects, with the same results."""

import threading
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from irwatch import defaults
from irwatch.defaults import Device
from irwatch.detect.detector import Detector, open_detector
from irwatch.detect.lookout import Lookout, Moment
from irwatch.detect.memory import View
from irwatch.nuc.camera import CameraNuc
from irwatch.nuc.methods import open_method
from irwatch.nuc.sight import Sight, SightCheck
from irwatch.results import make_detection
from irwatch.sources.timeline import Picture
from irwatch.track.settings import TrackerSettings
from irwatch.track.surroundings import Surroundings
from irwatch.track.tracker import Tracker
from irwatch.track.verdict import follow
from irwatch.types import Detections, Offset, Pixels
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.types_pb2 import Detection, FrameResult


class Watched(NamedTuple):
    elapsed_ns: int
    sight: Sight
    offset: Offset
    shape: tuple[int, ...]
    found: Detections


class Pipeline:
    def __init__(
        self,
        model: str = defaults.MODEL,
        nuc: str = defaults.NUC,
        device: Device = Device.CPU,
        threads: int = 0,
        sweep_seconds: float = defaults.SWEEP_SECONDS,
    ) -> None:
        self._sweep_seconds = sweep_seconds
        self._nuc = open_method(nuc)
        self._detector: Detector = open_detector(model, device, threads)
        self._lock = threading.Lock()

    def detect(self, pixels: Pixels, min_score: float = defaults.MIN_SCORE) -> Detections:
        """The targets in one still."""
        return self.find(self.correct(pixels), min_score)

    def describe(self, pixels: Pixels, min_score: float = defaults.MIN_SCORE) -> list[Detection]:
        """The same, as the commands print them."""
        found = self.detect(pixels, min_score)
        detections = [make_detection(*row) for row in found.rows()]
        for detection, mask in zip(
            detections, [] if found.masks is None else found.masks, strict=False
        ):
            parts, _ = cv2.findContours(
                mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
            )
            if parts:
                detection.outline.extend(max(parts, key=cv2.contourArea).ravel().tolist())
        return detections

    def correct(self, pixels: Pixels) -> Pixels:
        return CameraNuc(self._nuc).process(pixels, 0).pixels

    def find(self, corrected: Pixels, min_score: float) -> Detections:
        return self._detector.detect([View(corrected)], min_score)[0].detections

    def watch(self, pictures: Iterable[Picture]) -> Iterator[Watched]:
        """What a tracker is given for each frame of a camera."""
        check, nuc, lookout = SightCheck(), CameraNuc(self._nuc), Lookout(self._sweep_seconds)
        for index, (position, pixels) in enumerate(pictures):
            sight = check.check(pixels, position.elapsed_ns, nuc.is_turning)
            found, offset = Detections(), (0.0, 0.0)
            if not sight.repeat:
                frame = nuc.process(pixels, index, with_bias=not self._detector.subtracts_bias)
                at = Moment(index, position.elapsed_ns, frame.offset)
                view = lookout.view(frame.pixels, at, frame.bias)
                with self._lock:
                    [sighting] = self._detector.detect([view], TrackerSettings.min_score)
                lookout.note(sighting, at)
                found, offset = sighting.detections, frame.offset
            yield Watched(position.elapsed_ns, sight, offset, pixels.shape, found)

    def track(
        self, camera_id: str, pictures: Iterable[Picture], setup: CameraSetup | None = None
    ) -> Iterator[FrameResult]:
        """Each frame's result, in order. Capture times start with the first frame.

        Several threads may each track a camera.
        """
        tracker, surroundings, start_ns = Tracker(), Surroundings(setup), 0
        for index, (elapsed_ns, sight, offset, shape, found) in enumerate(self.watch(pictures)):
            start_ns = start_ns or time.time_ns() - elapsed_ns
            verdict = follow(tracker, sight, found, start_ns + elapsed_ns, offset, shape)
            yield surroundings.result(camera_id, index, verdict)
