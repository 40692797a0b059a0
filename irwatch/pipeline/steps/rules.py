"""Marks the result's detections that are under an alert."""

from collections.abc import Sequence

from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved, Step
from irwatch.site.rules import RuleChecker


class RulesStep(Step[RuleChecker]):
    reads_setup = True

    def restore(self, camera: CameraSettings, saved: Saved) -> RuleChecker:
        return RuleChecker(camera.setup, camera.site_rules, saved.snapshot)

    def process(self, batch: Sequence[tuple[RuleChecker, Frame]]) -> None:
        for state, frame in batch:
            state.mark(frame.info.result)

    def snapshot(self, state: RuleChecker) -> bytes:
        return state.snapshot()
