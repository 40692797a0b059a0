"""Takes out of the result what has been judged to be clutter."""

from collections.abc import Sequence

from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved, Step
from irwatch.site.quieting import Quieter


class QuietStep(Step[Quieter]):
    reads_setup = True

    def restore(self, camera: CameraSettings, saved: Saved) -> Quieter:
        return Quieter(camera.quieted, saved.snapshot)

    def process(self, batch: Sequence[tuple[Quieter, Frame]]) -> None:
        for quieter, frame in batch:
            quieter.apply(frame.info, frame.corrected)

    def snapshot(self, state: Quieter) -> bytes:
        return state.snapshot()
