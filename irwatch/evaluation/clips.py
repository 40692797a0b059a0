"""Tracking and classification figures on labelled video."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import motmetrics
import numpy as np

from irwatch.classes import CLASSES
from irwatch.datasets.labels import Label, boxes_in
from irwatch.evaluation.alerts import AlertRecord, judge_alerts
from irwatch.evaluation.matching import centres_inside, track_centres
from irwatch.site.alerts import TargetAlerts
from irwatch.site.events import RAISED, TARGET
from irwatch.types import SECOND, centres_of
from irwatch.v1.types_pb2 import FrameResult

METRICS = {
    "recall": "recall",
    "precision": "precision",
    "mota": "mota",
    "idf1": "idf1",
    "num_switches": "id_switches",
}
# A track is false if fewer than this share of its reports lie on a labelled object.
MIN_MATCHED_SHARE = 0.05


@dataclass
class ClipRecord:
    """Pairs tracks with labels, one to one, where a track's centre lies in a label's box."""

    matches: motmetrics.MOTAccumulator = field(default_factory=motmetrics.MOTAccumulator)
    frames: int = 0
    seconds: float = 0
    # For each report on a labelled object: its true class, its label and its confidence.
    calls: list[tuple[str, str, float]] = field(default_factory=list)
    # For each labelled object, from its first frame to its first report; infinite without one.
    delays: list[float] = field(default_factory=list)
    false_drone_tracks: int = 0
    false_drone_reports: int = 0  # Labelled "drone", on no labelled object.
    raised: int = 0  # The alerts of either kind, as the service would raise them.
    alerts: AlertRecord = field(default_factory=AlertRecord)


def match_clip(
    labels: Mapping[int, Sequence[Label]],
    results: Iterable[FrameResult],
    kinds: Sequence[str] = (TARGET,),
) -> ClipRecord:
    results = list(results)
    record, times, alerts = (
        ClipRecord(alerts=judge_alerts(labels, results, kinds)),
        [],
        TargetAlerts(),
    )
    numbers: dict[str, int] = {}
    appeared: dict[int, float] = {}
    reported: dict[int, float] = {}
    reports, matched, as_drone = Counter[str](), Counter[str](), set()
    for result in results:
        truth, tracks = list(labels.get(result.frame_index, [])), result.detections
        times.append(result.capture_time.ToNanoseconds() / SECOND)
        record.raised += sum(event.event == RAISED for event in alerts.update(result))
        boxes = boxes_in(truth)
        centres = track_centres(tracks)
        inside = centres_inside(centres, boxes)
        record.matches.update(
            [label.identity for label in truth],
            [numbers.setdefault(each.track_id, len(numbers)) for each in tracks],
            np.where(inside, np.linalg.norm(centres - centres_of(boxes)[:, None], axis=2), np.nan),
            frameid=result.frame_index,
        )
        reports.update(each.track_id for each in tracks)
        as_drone |= {each.track_id for each in tracks if each.label == "drone"}
        record.false_drone_reports += sum(
            each.label == "drone" and not on_any
            for each, on_any in zip(tracks, inside.sum(axis=0), strict=True)
        )
        for label, row in zip(truth, inside, strict=True):
            appeared.setdefault(label.identity, times[-1])
            for track in (tracks[each] for each in np.flatnonzero(row).tolist()):
                reported.setdefault(label.identity, times[-1])
                matched[track.track_id] += 1
                record.calls.append((CLASSES[label.kind], track.label, track.label_confidence))
    record.frames = len(times)
    record.seconds = (times[-1] - times[0]) * len(times) / max(1, len(times) - 1)
    record.delays = [reported.get(each, math.inf) - first for each, first in appeared.items()]
    record.false_drone_tracks = sum(
        matched[each] < MIN_MATCHED_SHARE * reports[each] for each in as_drone
    )
    return record


def score_clips(clips: Sequence[ClipRecord]) -> list[dict[str, float | None]]:
    """Each clip's figures, then those over all frames of all clips."""
    table = motmetrics.metrics.create().compute_many(
        [clip.matches for clip in clips], metrics=list(METRICS), generate_overall=True
    )
    rows = []
    for group, row in zip(
        [*([clip] for clip in clips), clips], table.to_dict("records"), strict=True
    ):
        calls = [call for clip in group for call in clip.calls]
        delays = [delay for clip in group for delay in clip.delays]
        figures = {
            "frames": sum(clip.frames for clip in group),
            "minutes": sum(clip.seconds for clip in group) / 60,
            **sum((clip.alerts for clip in group), AlertRecord()).figures(),
            **{name: row[key] for key, name in METRICS.items()},
            "false_drone_tracks": sum(clip.false_drone_tracks for clip in group),
            "alerts": sum(clip.raised for clip in group),
            "drone_precision": _mean(
                [truth == "drone" for truth, label, _ in calls if label == "drone"]
                + [False] * sum(clip.false_drone_reports for clip in group)
            ),
            "median_delay": sorted(delays)[len(delays) // 2] if delays else math.nan,
            "worst_delay": max(delays, default=math.nan),
            "called_drone": _mean([label == "drone" for _, label, _ in calls]),
            "class_accuracy": _mean([label == truth for truth, label, _ in calls]),
        }
        rows.append({name: each if math.isfinite(each) else None for name, each in figures.items()})
    return rows


def _mean(values: list[bool]) -> float:
    return sum(values) / len(values) if values else math.nan
