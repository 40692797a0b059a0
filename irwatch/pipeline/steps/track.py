"""Links detections and spots into tracks."""

import functools
from collections.abc import Sequence

from irwatch.detect import crowding
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved, Step
from irwatch.track.follow import follow
from irwatch.track.measurements import measurements_of
from irwatch.track.tracker import Tracker


class TrackStep(Step[Tracker]):
    def restore(self, camera: CameraSettings, saved: Saved) -> Tracker:
        return Tracker(saved.snapshot)

    def process(self, batch: Sequence[tuple[Tracker, Frame]]) -> None:
        for tracker, frame in batch:
            info, shape, frame.tracker = frame.info, frame.raw.shape, tracker
            if tracker.shape not in ((), shape):
                info.tracked.notice = f"the picture is now {shape[1]}x{shape[0]}; tracks start anew"
            tracker.resize(shape)
            if frame.is_evidence:
                near = functools.partial(
                    follow,
                    picture=frame.contrast,
                    background=frame.background,
                    settings=tracker.settings,
                )
                measurements = measurements_of(frame.detections, frame.spots)
                tracker.update(measurements, info.time_ns, frame.step, None if info.fault else near)
            if tracker.stays_crowded(crowding.is_crowded(frame.detections.scores.tolist(), shape)):
                info.tracked.notice = info.tracked.notice or crowding.NOTICE

    def snapshot(self, state: Tracker) -> bytes:
        return state.snapshot()
