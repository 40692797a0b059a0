"""Says why a frame shows nothing."""

from collections.abc import Sequence

from irwatch.nuc.field import bias_field
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved, Step
from irwatch.scene.health import GRID, FrameHealth


class HealthStep(Step[FrameHealth]):
    def restore(self, camera: CameraSettings, saved: Saved) -> FrameHealth:
        return FrameHealth(saved.snapshot)

    def process(self, batch: Sequence[tuple[FrameHealth, Frame]]) -> None:
        for state, frame in batch:
            info = frame.info
            if info.HasField("change") and state.is_due(info.change):
                bias = None if info.is_biased else frame.bias
                removed = bias_field(bias, *GRID) if bias is not None and bias.any() else 0
                state.examine(frame.raw, frame.pyramid, removed, info.motion.was_turning)
            info.fault = state.fault or info.fault

    def snapshot(self, state: FrameHealth) -> bytes:
        return state.snapshot()
