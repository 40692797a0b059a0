"""Measures the camera's motion."""

from collections.abc import Sequence

from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved, Step
from irwatch.scene.motion import MotionEstimator


class MotionStep(Step[MotionEstimator]):
    memories = 1

    def restore(self, camera: CameraSettings, saved: Saved) -> MotionEstimator:
        return MotionEstimator(saved.snapshot, *saved.memories)

    def process(self, batch: Sequence[tuple[MotionEstimator, Frame]]) -> None:
        for state, frame in batch:
            info = frame.info
            if not info.repeat:
                info.motion.CopyFrom(state.update(frame.pyramid, info.number))

    def snapshot(self, state: MotionEstimator) -> bytes:
        return state.snapshot()

    def memory(self, state: MotionEstimator, frame: Frame) -> bytes:
        return state.memory() if state.is_key and not frame.info.repeat else b""
