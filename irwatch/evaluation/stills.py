"""COCO average precision on stills."""

import contextlib
import io
from collections.abc import Iterable
from typing import Any

from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from irwatch import defaults
from irwatch.evaluation.matching import centres_inside
from irwatch.types import Detections, Floats

# AP needs the whole curve, down to scores that nobody would act on.
CURVE_MIN_SCORE = 0.01


def score_stills(stills: Iterable[tuple[Floats, Detections]]) -> dict[str, float | None]:
    """Box AP from each still's true boxes and detections; also errors at the default threshold."""
    truths: list[dict[str, Any]] = []
    found: list[dict[str, Any]] = []
    count = hits = false = 0
    for count, (boxes, detections) in enumerate(stills, 1):
        truths += [_annotation(count, box, 1) for box in boxes.tolist()]
        scored = zip(detections.boxes.tolist(), detections.scores.tolist(), strict=True)
        found += [_annotation(count, box, score) for box, score in scored]
        inside = centres_inside(detections[detections.scores >= defaults.MIN_SCORE].centres, boxes)
        hits += int(inside.any(axis=1).sum())
        false += int((~inside.any(axis=0)).sum())
    figures: dict[str, float | None] = {
        "images": count,
        "ap50": None,
        "ap50_95": None,
        "recall": None,
    }
    if truths:
        with contextlib.redirect_stdout(io.StringIO()):  # pycocotools prints as it goes.
            evaluation = COCOeval(_index(truths, count), _index(found, count), "bbox")
            evaluation.evaluate()
            evaluation.accumulate()
            evaluation.summarize()
        figures |= {
            "ap50": float(evaluation.stats[1]),
            "ap50_95": float(evaluation.stats[0]),
            "recall": hits / len(truths),
        }
    return figures | {"false_per_image": false / max(1, count)}


def _annotation(image: int, box: list[float], score: float) -> dict[str, Any]:
    area = box[2] * box[3]
    return {
        "image_id": image,
        "category_id": 1,
        "bbox": box,
        "area": area,
        "score": score,
        "iscrowd": 0,
    }


def _index(annotations: list[dict[str, Any]], images: int) -> COCO:
    coco = COCO()
    coco.dataset = {
        "images": [{"id": number} for number in range(1, images + 1)],
        "categories": [{"id": 1}],
        # From 1: pycocotools takes an ID of 0 for "unmatched".
        "annotations": [each | {"id": number} for number, each in enumerate(annotations, 1)],
    }
    coco.createIndex()
    return coco
