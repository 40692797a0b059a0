"""What 20 verdicts teach: `python -m benchmarks.learning DATA [SITE...]`.

The labels of a site's first half stand in for a guard. Its second half is then watched with the
model's own classifier, and with the learnt one and the quieted things.
"""

import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
import torch

from benchmarks.report import report
from benchmarks.sites import Site, sites
from irwatch.classes import CLASSES, CLUTTER, DRONE
from irwatch.classify.looks import with_newest_crop_only
from irwatch.datasets.labels import boxes_in
from irwatch.defaults import MODEL
from irwatch.evaluation.alerts import MIN_MATCHED_SHARE
from irwatch.evaluation.matching import centres_inside, track_centres
from irwatch.models.store import CLASSIFIER, find_classifier
from irwatch.models.weights import save_model
from irwatch.pipeline import Pipeline
from irwatch.pipeline.runner import run_chain
from irwatch.pipeline.step import CameraSettings
from irwatch.site.events import TARGET
from irwatch.training.export import export_classifier
from irwatch.training.refit import learn
from irwatch.v1.looks_pb2 import JudgedTracks, QuietedThings, TrackLooks

VERDICTS = 20
# Each turn is 10 s. The refit's settings were chosen on the turns before these.
FIRST_HALF, SECOND_HALF = range(200, 240), range(240, 280)


@dataclass
class Watched:
    """A track, with the objects that it was on while it alerted."""

    looks: TrackLooks = field(default_factory=TrackLooks)
    alerts: set[str] = field(default_factory=set)
    objects: Counter[tuple[str, int]] = field(default_factory=Counter)
    frames: int = 0

    @property
    def truth(self) -> tuple[str, int]:
        is_false = self.objects.total() < MIN_MATCHED_SHARE * self.frames
        return (CLUTTER, 0) if is_false else self.objects.most_common(1)[0][0]


def watch(site: Site, turns: range, camera: CameraSettings) -> list[Watched]:
    """The tracks that alert."""
    labels, pictures = site.footage(turns)
    tracks = defaultdict[str, Watched](Watched)
    for frame in run_chain(Pipeline(threads=1).chain, pictures, camera):
        for track_id, look in frame.info.looks.items():
            tracks[track_id].looks.track_id = track_id
            tracks[track_id].looks.looks.append(look)
        truth, alerting = (
            labels[frame.info.index],
            [d for d in frame.info.result.detections if d.alert],
        )
        inside = centres_inside(
            track_centres(alerting), boxes_in(truth) + np.array([-2, -2, 4, 4], np.float32)
        )
        for detection, column in zip(alerting, inside.T, strict=True):
            track = tracks[detection.track_id]
            track.alerts.add(detection.alert)
            track.frames += 1
            track.objects.update(
                (CLASSES[truth[n].kind], truth[n].identity) for n in np.flatnonzero(column)
            )
    return [each for each in tracks.values() if each.alerts]


def judge(tracks: list[Watched]) -> tuple[JudgedTracks, QuietedThings]:
    """The first alerts, whatever they turn out to be."""
    first = tracks[:VERDICTS]
    clutter = (each.looks for each in first if each.truth[0] == CLUTTER)
    return (
        JudgedTracks(
            tracks=[each.looks for each in first], verdicts=[each.truth[0] for each in first]
        ),
        QuietedThings(
            things=[TrackLooks(looks=map(with_newest_crop_only, each.looks)) for each in clutter]
        ),
    )


def measure(name: str, make: Callable[[], Site]) -> None:
    site, base = make(), find_classifier(MODEL)
    judged, quieted = judge(watch(site, FIRST_HALF, CameraSettings()))
    start = time.monotonic()
    outcome = learn(base, base, judged)
    seconds = time.monotonic() - start
    with tempfile.TemporaryDirectory() as folder:
        if outcome.model:
            save_model(outcome.model, learnt := Path(folder, CLASSIFIER))
            export_classifier(learnt)
        taught = CameraSettings(classifier=str(learnt) if outcome.model else "", quieted=quieted)
        before, after = (watch(site, SECOND_HALF, each) for each in (CameraSettings(), taught))
    report(
        name=name, verdicts=dict(Counter(judged.verdicts)), outcome=outcome.reason, seconds=seconds
    )
    report(name=name, **compare(before, after))


def compare(before: list[Watched], after: list[Watched]) -> dict[str, object]:
    def wrong(tracks: list[Watched], kind: str = "") -> int:
        return sum(
            each.truth[0] != CLASSES[DRONE] and (not kind or kind in each.alerts) for each in tracks
        )

    def drones(tracks: list[Watched], kind: str = "") -> set[int]:
        alerted = (each.truth for each in tracks if not kind or kind in each.alerts)
        return {identity for label, identity in alerted if label == CLASSES[DRONE]}

    return {
        "wrong_alerts": [wrong(before), wrong(after)],
        "wrong_targets": [wrong(before, TARGET), wrong(after, TARGET)],
        "drones": [len(drones(before)), len(drones(after))],
        "drones_as_targets": [len(drones(before, TARGET)), len(drones(after, TARGET))],
        "lost": len(drones(before) - drones(after)),
        "only_unidentified_now": len(
            (drones(before, TARGET) - drones(after, TARGET)) & drones(after)
        ),
    }


if __name__ == "__main__":
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    for site_name, make_site in sites(Path(sys.argv[1])).items():
        if site_name in sys.argv[2:] or not sys.argv[2:]:
            measure(site_name, make_site)
