"""Marks the frames that only repeat the last one, which later steps then pass over."""

from collections.abc import Sequence

from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved, Step
from irwatch.scene.repeats import RepeatCheck


class RepeatsStep(Step[RepeatCheck]):
    def restore(self, camera: CameraSettings, saved: Saved) -> RepeatCheck:
        return RepeatCheck(saved.snapshot)

    def process(self, batch: Sequence[tuple[RepeatCheck, Frame]]) -> None:
        for state, frame in batch:
            info = frame.info
            info.repeat, frozen, change = state.check(frame.raw, info.time_ns)
            info.is_stale = state.is_stale(frame.raw, info.time_ns, info.repeat)
            if change is not None:
                info.change = change
            if frozen:
                info.fault = "the picture is frozen"

    def snapshot(self, state: RepeatCheck) -> bytes:
        return state.snapshot()
