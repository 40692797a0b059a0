"""Recall, precision, MOTA and IDF1 on labelled video."""

import math
from collections.abc import Iterable, Mapping, Sequence

import motmetrics
import numpy as np

from irwatch.evaluation.matching import centres_inside
from irwatch.labels import Label
from irwatch.types import boxes_of, centres_of
from irwatch.v1.types_pb2 import FrameResult

METRICS = {
    "num_frames": "frames",
    "recall": "recall",
    "precision": "precision",
    "mota": "mota",
    "idf1": "idf1",
    "num_switches": "id_switches",
}


def match_clip(
    labels: Mapping[int, Sequence[Label]], results: Iterable[FrameResult]
) -> motmetrics.MOTAccumulator:
    """Pairs tracks with labels, one to one, where a track's centre lies in a label's box."""
    matches = motmetrics.MOTAccumulator()
    numbers: dict[str, int] = {}
    for result in results:
        truth = labels.get(result.frame_index, [])
        boxes = boxes_of([label.box for label in truth])
        found = [(d.box.x, d.box.y, d.box.width, d.box.height) for d in result.detections]
        centres = centres_of(boxes_of(found))
        distances = np.linalg.norm(centres - centres_of(boxes)[:, None], axis=2)
        matches.update(
            [label.identity for label in truth],
            [numbers.setdefault(each.track_id, len(numbers)) for each in result.detections],
            np.where(centres_inside(centres, boxes), distances, np.nan),
            frameid=result.frame_index,
        )
    return matches


def score_clips(clips: Sequence[motmetrics.MOTAccumulator]) -> list[dict[str, float | None]]:
    """Each clip's figures, then those over all frames of all clips."""
    table = motmetrics.metrics.create().compute_many(clips, list(METRICS), generate_overall=True)
    return [
        {name: row[key] if math.isfinite(row[key]) else None for key, name in METRICS.items()}
        for row in table.to_dict("records")
    ]
