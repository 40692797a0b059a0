"""Runs the steps in one process. The service runs the same ones, with the same results."""

import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, cast

import cv2
import numpy as np

from irwatch import defaults
from irwatch.detect.interface import DetectorInput
from irwatch.nuc.camera import CameraNuc
from irwatch.pipeline.chain import STEPS, Chain
from irwatch.pipeline.corrections import open_method
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, PipelineSettings
from irwatch.results.build import make_detection
from irwatch.sources.timeline import Picture
from irwatch.types import Detections, Pixels
from irwatch.v1.frame_pb2 import FrameInfo
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.types_pb2 import Detection, FrameResult

if TYPE_CHECKING:
    from irwatch.pipeline.steps.detect import DetectStep


def run_chain(
    chain: Chain, pictures: Iterable[Picture], camera: CameraSettings | None = None
) -> Iterator[Frame]:
    """One camera's frames, after the chain's steps. A recording starts now."""
    states, start_ns = chain.restore(camera or CameraSettings()), 0
    for number, (position, pixels) in enumerate(pictures):
        start_ns = start_ns or time.time_ns() - position.elapsed_ns
        info = FrameInfo(index=number, number=number, time_ns=start_ns + position.elapsed_ns)
        if position.is_live:  # As in the service, a dropped frame's index is skipped.
            info.index, info.time_ns = position.number, position.stamp_ns
        frame = Frame(info, pixels)
        chain.process([(states, frame)])
        yield frame


class Pipeline:
    def __init__(
        self,
        model: str = defaults.MODEL,
        nuc: str = defaults.NUC,
        device: defaults.Device = defaults.Device.CPU,
        threads: int = 0,
        sweep_seconds: float = defaults.SWEEP_SECONDS,
    ) -> None:
        self.chain = Chain.load(STEPS, PipelineSettings(model, nuc, device, threads, sweep_seconds))
        self._method = open_method(nuc)
        self._detector = cast("DetectStep", self.chain.steps["detect"]).detector

    def track(
        self, camera_id: str, pictures: Iterable[Picture], setup: CameraSetup | None = None
    ) -> Iterator[FrameResult]:
        """Each frame's result, in order. Several threads may each track a camera."""
        return (frame.info.result for frame in self.frames(camera_id, pictures, setup))

    def frames(
        self, camera_id: str, pictures: Iterable[Picture], setup: CameraSetup | None = None
    ) -> Iterator[Frame]:
        """The same, with all that the steps have found on the way."""
        camera = CameraSettings(
            camera_id,
            detector_subtracts_bias=self._detector.subtracts_bias,
            setup=setup or CameraSetup(),
        )
        return run_chain(self.chain, pictures, camera)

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
        return CameraNuc(self._method).correct(pixels)

    def find(self, corrected: Pixels, min_score: float) -> Detections:
        return self._detector.detect([DetectorInput(corrected)], min_score)[0]
