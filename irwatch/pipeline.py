"""The stages chained in one process. The service runs the same objects, with the same results."""

import time
from collections.abc import Iterable, Iterator

from irwatch import defaults
from irwatch.defaults import Device
from irwatch.detect.detector import Detector, open_detector
from irwatch.nuc.blind import is_blind
from irwatch.nuc.correctors import open_corrector
from irwatch.results import make_result
from irwatch.sources.timeline import Picture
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
        open_corrector(nuc)  # A wrong name fails here rather than at the first frame.
        self._nuc = nuc
        self._detector: Detector = open_detector(model, device, threads)

    def detect(self, pixels: Pixels, min_score: float = defaults.MIN_SCORE) -> Detections:
        """The targets in one still."""
        corrected = open_corrector(self._nuc).correct(pixels, 0)
        return self._detector.detect([corrected], min_score)[0]

    def track(self, camera_id: str, pictures: Iterable[Picture]) -> Iterator[FrameResult]:
        """Each frame's result, in order. Capture times start from now."""
        corrector, tracker = open_corrector(self._nuc), Tracker()
        start_ns = time.time_ns()
        for index, (position, pixels) in enumerate(pictures):
            time_ns = start_ns + position.elapsed_ns
            corrected = corrector.correct(pixels, index)
            [found] = self._detector.detect([corrected], tracker.settings.min_score)
            tracks = tracker.update(found, time_ns)
            yield make_result(camera_id, index, time_ns, tracks, is_blind(pixels))
