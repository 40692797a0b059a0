"""Keeps each camera's scene model, and finds the spots that stand out from it."""

from collections.abc import Sequence

import numpy as np

from irwatch.detect.contrast import local_contrast
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved, Step
from irwatch.scene.background import KEYS, SceneModel
from irwatch.scene.spots import distinct, find_spots
from irwatch.track.settings import TrackerSettings


class BackgroundStep(Step[SceneModel]):
    memories = KEYS

    def restore(self, camera: CameraSettings, saved: Saved) -> SceneModel:
        return SceneModel(saved.snapshot, saved.memories)

    def process(self, batch: Sequence[tuple[SceneModel, Frame]]) -> None:
        for scene, frame in batch:
            info = frame.info
            if info.repeat:
                continue
            frame.contrast = picture = local_contrast(frame.corrected)
            if info.fault:  # It is not the scene, and its noise is full of spots.
                continue
            frame.background = scene.update(picture, frame.step, info.time_ns)
            spots = [frame.spots]
            if frame.background:
                spots.append(find_spots(picture, frame.background, TrackerSettings.min_strength))
            if scene.is_key:  # A dot that hovers, or creeps, is a part of the background.
                spots.append(find_spots(picture, None, TrackerSettings.sure_strength))
            frame.spots = distinct(np.concatenate(spots))

    def snapshot(self, state: SceneModel) -> bytes:
        return state.snapshot()

    def memory(self, state: SceneModel, frame: Frame) -> bytes:
        return (
            state.memory() if state.is_key and not (frame.info.repeat or frame.info.fault) else b""
        )
