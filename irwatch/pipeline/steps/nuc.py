"""Corrects each frame. It learns from the motion step, so the two share a process."""

from collections.abc import Sequence
from typing import NamedTuple

from irwatch.nuc.camera import CameraNuc
from irwatch.pipeline.corrections import open_method
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, PipelineSettings, Saved, Step


class NucState(NamedTuple):
    nuc: CameraNuc
    leaves_bias: bool


class NucStep(Step[NucState]):
    memories = 1

    def __init__(self, settings: PipelineSettings) -> None:
        self._name = settings.nuc
        open_method(self._name)  # A bad one fails here, and not with each camera.

    def restore(self, camera: CameraSettings, saved: Saved) -> NucState:
        nuc = CameraNuc(open_method(camera.calibration or self._name), *saved.memories)
        return NucState(nuc, camera.detector_subtracts_bias)

    def process(self, batch: Sequence[tuple[NucState, Frame]]) -> None:
        for (nuc, leaves_bias), frame in batch:
            info = frame.info
            if not info.repeat:
                frame.corrected = nuc.correct(frame.raw, info.number, not leaves_bias, frame.buffer)
            info.bias, info.is_biased = nuc.bias.tobytes(), leaves_bias

    def feedback(self, state: NucState, frame: Frame) -> None:
        state.nuc.follow(frame.offset, frame.info.motion.lost)

    def memory(self, state: NucState, frame: Frame) -> bytes:
        return state.nuc.memory() if state.nuc.is_key and not frame.info.repeat else b""
