"""Links detections into tracks, and decides whether the camera is blind."""

from collections.abc import Sequence

from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved, Step
from irwatch.track.tracker import Tracker


class TrackStep(Step[Tracker]):
    def restore(self, camera: CameraSettings, saved: Saved) -> Tracker:
        return Tracker(saved.snapshot)

    def process(self, batch: Sequence[tuple[Tracker, Frame]]) -> None:
        for state, frame in batch:
            _track(state, frame)

    def snapshot(self, state: Tracker) -> bytes:
        return state.snapshot()


def _track(tracker: Tracker, frame: Frame) -> None:
    info, tracked, shape, found = frame.info, frame.info.tracked, frame.raw.shape, frame.detections
    if tracker.shape not in ((), shape):
        tracked.notice = f"the picture is now {shape[1]}x{shape[0]}; tracks start anew"
    tracker.resize(shape)
    # A repeat, or a blind frame, is no look at the sky: it neither confirms a track nor ends one.
    if info.fault and not len(found):
        tracks = []
    elif info.repeat:
        tracks = tracker.current()
    else:
        tracks = tracker.update(found, info.time_ns, frame.offset, shape)
    if info.fault and all(each.coasting for each in tracks):
        tracked.blindness = info.fault
    else:
        tracked.tracks.extend(tracks)
        tracked.sigmas.update(tracker.sigmas())
        tracked.pan_x, tracked.pan_y = tracker.pan
