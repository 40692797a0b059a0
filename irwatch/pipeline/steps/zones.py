"""Makes each frame's result: its tracks outside the masks, with their zones and bearings."""

from collections.abc import Sequence
from typing import NamedTuple

from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved, Step
from irwatch.site.zones import ZonesAndPose


class ZonesState(NamedTuple):
    camera_id: str
    zones: ZonesAndPose


class ZonesStep(Step[ZonesState]):
    reads_setup = True

    def restore(self, camera: CameraSettings, saved: Saved) -> ZonesState:
        return ZonesState(camera.camera_id, ZonesAndPose(camera.setup, saved.snapshot))

    def process(self, batch: Sequence[tuple[ZonesState, Frame]]) -> None:
        for (camera_id, zones), frame in batch:
            frame.info.result.CopyFrom(zones.result(camera_id, frame.info, frame.raw.shape))

    def snapshot(self, state: ZonesState) -> bytes:
        return state.zones.snapshot()
