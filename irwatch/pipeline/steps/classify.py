"""Decides what each track is. It writes its verdicts into the tracker's tracks."""

import functools
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from irwatch.classify.engines import Classifier, open_classifier
from irwatch.classify.history import SAMPLES, Histories
from irwatch.classify.inputs import input_for
from irwatch.classify.verdict import is_due, weigh
from irwatch.models.layout import TrackInput
from irwatch.models.store import find_classifier
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, PipelineSettings, Saved, Step
from irwatch.track.track import Track

Look = tuple[Frame, Track, TrackInput]


class ClassifyState(NamedTuple):
    histories: Histories
    classifier: str  # As in CameraSettings.


class ClassifyStep(Step[ClassifyState]):
    memories = SAMPLES

    def __init__(self, settings: PipelineSettings) -> None:
        @functools.lru_cache(4)
        def engine(learnt: str) -> Classifier:
            weights = Path(learnt) if learnt else find_classifier(settings.model)
            return open_classifier(weights, settings.device)

        engine("")
        self._engine = engine
        self._lock = threading.Lock()  # The engine reuses its buffers.

    def restore(self, camera: CameraSettings, saved: Saved) -> ClassifyState:
        return ClassifyState(Histories(saved.snapshot, saved.memories), camera.classifier)

    def process(self, batch: Sequence[tuple[ClassifyState, Frame]]) -> None:
        looks: dict[str, list[Look]] = {}
        for (histories, classifier), frame in batch:
            if not frame.is_evidence:
                continue
            tracks, now = frame.tracker.tracks, frame.info.time_ns
            histories.add(tracks, frame.corrected, now)
            frame.looks = [
                (track, input_for(track, histories[track], frame.contrast, frame.background))
                for track in tracks
                if histories.is_new and is_due(track, now)
            ]
            for track, inputs in frame.looks:
                looks.setdefault(classifier, []).append((frame, track, inputs))
        for classifier, some in looks.items():
            self._judge(classifier, some)

    def snapshot(self, state: ClassifyState) -> bytes:
        return state.histories.snapshot()

    def memory(self, state: ClassifyState, frame: Frame) -> bytes:
        return state.histories.memory() if state.histories.is_new and frame.is_evidence else b""

    def _judge(self, classifier: str, looks: list[Look]) -> None:
        with self._lock:
            rows = self._engine(classifier)([inputs for _, _, inputs in looks]).tolist()
        for (frame, track, _), logits in zip(looks, rows, strict=True):
            weigh(track, logits, frame.info.time_ns)
