"""The measures that count: which drones alert in time, and what else does.

docs/training.md defines them.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from irwatch.classes import CLASSES, DRONE, UNKNOWN
from irwatch.datasets.labels import Label, boxes_in
from irwatch.evaluation.matching import centres_inside, one_to_one, track_centres
from irwatch.site.events import TARGET, UNIDENTIFIED
from irwatch.types import SECOND
from irwatch.v1.types_pb2 import FrameResult

# An object counts once it is labelled for this long.
MIN_SECONDS = 3
# A drone is in time if it alerts within these seconds, by the quietest kind that counts.
IN_TIME = {TARGET: 2, UNIDENTIFIED: 3}
# An alerting track is false if under this share of those reports lie on a labelled object.
MIN_MATCHED_SHARE = 0.25

Box = tuple[float, float, float, float]


class Failure(NamedTuple):
    what: str
    boxes: dict[int, Box]  # By frame.


@dataclass
class AlertRecord:
    """Of one clip. Records add up."""

    counts: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    failures: list[Failure] = field(default_factory=list)

    def __add__(self, other: "AlertRecord") -> "AlertRecord":
        failures = self.failures + other.failures
        return AlertRecord(self.counts + other.counts, self.seconds + other.seconds, failures)

    def figures(self) -> dict[str, float]:
        counts = self.counts

        def share(part: str, whole: str) -> float:
            return counts[part] / counts[whole] if counts[whole] else math.nan

        return {
            "drones": counts["drones"],
            "in_time": counts["in_time"],
            "cover": share("covered", "drone_frames"),
            "miscalled": share("miscalled", "drone_reports"),
            "others": counts["others"],
            "others_alerted": counts["others_alerted"],
            "false_alerts": counts["false_alerts"],
            "false_an_hour": counts["false_alerts"] * 3600 / self.seconds
            if self.seconds
            else math.nan,
        }


def judge_alerts(
    labels: Mapping[int, Sequence[Label]],
    results: Sequence[FrameResult],
    kinds: Collection[str] = (TARGET,),
) -> AlertRecord:
    """Only alerts of these `kinds` count."""
    times = {each.frame_index: each.capture_time.ToNanoseconds() / SECOND for each in results}
    span = max(times.values(), default=0) - min(times.values(), default=0)
    interval = span / max(1, len(times) - 1)
    record = AlertRecord(seconds=span + interval)
    objects: dict[tuple[int, int], dict[int, Box]] = defaultdict(dict)
    alerted: dict[tuple[int, int], list[int]] = defaultdict(list)
    alerting: dict[str, dict[int, Box]] = defaultdict(dict)
    matched = Counter[str]()
    for result in results:
        frame, truth, tracks = (
            result.frame_index,
            list(labels.get(result.frame_index, [])),
            result.detections,
        )
        inside = centres_inside(track_centres(tracks), boxes_in(truth))
        is_alerting = np.array([each.alert in kinds for each in tracks], np.bool_)
        for label in truth:
            objects[label.kind, label.identity][frame] = label.box
        for track, on_any in zip(tracks, inside.sum(axis=0), strict=True):
            if track.alert in kinds:
                box = track.box
                alerting[track.track_id][frame] = box.x, box.y, box.width, box.height
                matched[track.track_id] += bool(on_any)
        for row, _ in one_to_one(inside & is_alerting):
            alerted[truth[row].kind, truth[row].identity].append(frame)
        for row, column in one_to_one(inside):
            if truth[row].kind == DRONE:
                record.counts["drone_reports"] += 1
                record.counts["miscalled"] += tracks[column].label not in ("drone", UNKNOWN)

    allowed = max(IN_TIME[each] for each in kinds)
    for key, boxes in objects.items():
        delay = times[alerted[key][0]] - times[min(boxes)] if alerted[key] else math.inf
        if key[0] == DRONE:
            record.counts.update(drone_frames=len(boxes), covered=len(alerted[key]))
        if len(boxes) * interval < MIN_SECONDS:
            continue
        if key[0] == DRONE:
            record.counts.update(drones=1, in_time=int(delay <= allowed))
            if delay > allowed:
                what = f"late by {delay - allowed:.1f} s" if alerted[key] else "missed"
                record.failures.append(Failure(f"drone {what}", boxes))
        else:
            record.counts.update(others=1, others_alerted=int(bool(alerted[key])))
            if alerted[key]:
                record.failures.append(Failure(f"{CLASSES[key[0]]} alerted", boxes))
    for track_id, boxes in alerting.items():
        if matched[track_id] < MIN_MATCHED_SHARE * len(boxes):
            record.counts["false_alerts"] += 1
            record.failures.append(Failure("false alert", boxes))
    return record
