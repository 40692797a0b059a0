"""Reports the tracks that fly, and decides whether the camera is blind."""

import functools
import math
from collections.abc import Sequence

from irwatch.models.store import model_id
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, PipelineSettings, Saved, Step
from irwatch.track.reports import report, sigmas
from irwatch.v1.types_pb2 import Detection

# In pixels a second.
MIN_SPEED = 1


class ReportStep(Step[str]):
    def __init__(self, settings: PipelineSettings) -> None:
        self._model_id = functools.lru_cache(4)(functools.partial(model_id, settings.model))

    def restore(self, camera: CameraSettings, saved: Saved) -> str:
        return self._model_id(camera.classifier)

    def process(self, batch: Sequence[tuple[str, Frame]]) -> None:
        for model, frame in batch:
            info, tracker, tracked = frame.info, frame.tracker, frame.info.tracked
            info.model = model
            tracks = report(tracker) if frame.is_evidence or not info.fault else []
            if info.fault and all(each.coasting for each in tracks):
                tracked.blindness = info.fault
            elif info.is_stale and not any(map(_moves, tracks)):
                tracked.blindness = "the picture is frozen, but for a small part"
            else:
                tracked.tracks.extend(tracks)
                tracked.sigmas.update(sigmas(tracker))
                tracked.pan_x, tracked.pan_y = tracker.pan.real, tracker.pan.imag


def _moves(track: Detection) -> bool:
    return not track.coasting and math.hypot(track.velocity.x, track.velocity.y) > MIN_SPEED
