"""COCO average precision on stills."""

import contextlib
import io
from typing import Any

import numpy as np
from pycocotools import mask as coco_mask
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from irwatch import defaults
from irwatch.datasets.labels import Label, boxes_in
from irwatch.evaluation.matching import centres_inside
from irwatch.types import Detections

# AP needs the whole curve, down to scores that nobody would act on.
CURVE_MIN_SCORE = 0.001

Annotation = dict[str, Any]


class StillScores:
    """Add each still, and then ask for the figures."""

    def __init__(self) -> None:
        self._images: list[Annotation] = []
        self._truths: list[Annotation] = []
        self._found: list[Annotation] = []
        # Each detection's score, and whether it is the best one centred on a target.
        self._outcomes: list[tuple[float, bool]] = []
        self._has_masks = True

    def add(self, labels: list[Label], found: Detections, shape: tuple[int, ...]) -> None:
        image = len(self._images) + 1
        self._images.append({"id": image, "height": shape[0], "width": shape[1]})
        self._has_masks &= found.masks is not None and all(label.outline for label in labels)
        for label in labels:
            self._truths.append(
                _annotation(
                    image, list(label.box), 1, label.mask(shape) if self._has_masks else None
                )
            )
        free = np.ones(len(labels), bool)
        for number, inside in enumerate(centres_inside(found.centres, boxes_in(labels)).T):
            score, mask = (
                float(found.scores[number]),
                None if found.masks is None else found.masks[number],
            )
            self._found.append(_annotation(image, found.boxes[number].tolist(), score, mask))
            matches = np.flatnonzero(inside & free)[:1]
            free[matches] = False
            self._outcomes.append((score, bool(len(matches))))

    def figures(self) -> dict[str, float | None]:
        """AP; and recall, precision and false detections by centres, at the default threshold."""
        hits = [hit for score, hit in self._outcomes if score >= defaults.MIN_SCORE]
        figures: dict[str, float | None] = {"images": len(self._images)}
        if self._truths:
            figures["ap50"], figures["ap50_95"] = self._average_precision("bbox")
            if self._has_masks:
                figures["mask_ap50"], figures["mask_ap50_95"] = self._average_precision("segm")
            figures["recall"] = sum(hits) / len(self._truths)
            figures["precision"] = sum(hits) / len(hits) if hits else None
        return figures | {"false_per_image": hits.count(False) / max(1, len(self._images))}

    def curve(self) -> list[tuple[float, float]]:
        """Recall and precision, by centres, as the threshold falls."""
        hits = np.cumsum([hit for _, hit in sorted(self._outcomes, key=lambda each: -each[0])])
        return [(n / len(self._truths), n / count) for count, n in enumerate(hits.tolist(), 1)]

    def _average_precision(self, kind: str) -> tuple[float, float]:
        with contextlib.redirect_stdout(io.StringIO()):  # pycocotools prints as it goes.
            evaluation = COCOeval(self._index(self._truths), self._index(self._found), kind)
            evaluation.params.areaRng = evaluation.params.areaRng[:1]  # Of all sizes only.
            evaluation.evaluate()
            evaluation.accumulate()
        by_overlap = evaluation.eval["precision"][:, :, 0, 0, -1].mean(axis=1)
        return float(by_overlap[0]), float(by_overlap.mean())

    def _index(self, annotations: list[Annotation]) -> COCO:
        coco = COCO()
        coco.dataset = {
            "images": self._images,
            "categories": [{"id": 1}],
            # From 1: pycocotools takes an ID of 0 for "unmatched".
            "annotations": [each | {"id": number} for number, each in enumerate(annotations, 1)],
        }
        coco.createIndex()
        return coco


def _annotation(image: int, box: list[float], score: float, mask: Any) -> Annotation:
    return {
        "image_id": image,
        "category_id": 1,
        "bbox": box,
        "area": box[2] * box[3],
        "score": score,
        "iscrowd": 0,
        "segmentation": None
        if mask is None
        else coco_mask.encode(np.asfortranarray(mask, np.uint8)),
    }
