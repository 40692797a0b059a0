"""Decides what each track is. It writes its verdicts into the tracker's tracks."""

import threading
from collections.abc import Sequence

from irwatch.classify.engines import open_classifier
from irwatch.classify.history import SAMPLES, Histories
from irwatch.classify.inputs import input_for
from irwatch.classify.verdict import is_due, weigh
from irwatch.models.layout import TrackInput
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, PipelineSettings, Saved, Step
from irwatch.track.track import Track

Look = tuple[Frame, Track, TrackInput]


class ClassifyStep(Step[Histories]):
    memories = SAMPLES

    def __init__(self, settings: PipelineSettings) -> None:
        self._classify = open_classifier(settings.model, settings.device)
        self._lock = threading.Lock()  # The engine reuses its buffers.

    def restore(self, camera: CameraSettings, saved: Saved) -> Histories:
        return Histories(saved.snapshot, saved.memories)

    def process(self, batch: Sequence[tuple[Histories, Frame]]) -> None:
        looks: list[Look] = []
        for histories, frame in batch:
            if not frame.is_evidence:
                continue
            tracks, now = frame.tracker.tracks, frame.info.time_ns
            histories.add(tracks, frame.corrected, now)
            looks += [
                (frame, track, input_for(track, histories[track], frame.contrast, frame.background))
                for track in tracks
                if histories.is_new and is_due(track, now)
            ]
        if looks:
            self._judge(looks)

    def snapshot(self, state: Histories) -> bytes:
        return state.snapshot()

    def memory(self, state: Histories, frame: Frame) -> bytes:
        return state.memory() if state.is_new and frame.is_evidence else b""

    def _judge(self, looks: list[Look]) -> None:
        with self._lock:
            rows = self._classify([inputs for _, _, inputs in looks]).tolist()
        for (frame, track, _), logits in zip(looks, rows, strict=True):
            weigh(track, logits, frame.info.time_ns)
