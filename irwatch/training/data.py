"""Loads a recipe's pictures."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from irwatch.detect.contrast import clutter_level, detail_of
from irwatch.errors import NotFoundError
from irwatch.files import require
from irwatch.labels import boxes_of, read_coco, read_mot
from irwatch.progress import with_progress
from irwatch.sources.images import is_image, read_image
from irwatch.sources.video import VideoFile
from irwatch.training.recipe import DataSet
from irwatch.types import Detections, Floats, Pixels


@dataclass
class Example:
    detail: NDArray[np.int16]
    clutter: float
    boxes: Floats
    tight: bool
    # Where the proposer last saw a target that is not there.
    false_alarms: Detections = field(default_factory=Detections)


def load_examples(root: Path, data_set: DataSet) -> list[Example]:
    examples = []
    for pixels, boxes in with_progress(labelled_pictures(root, data_set), data_set.files):
        detail = detail_of(pixels)
        examples.append(Example(detail, clutter_level(detail), boxes, data_set.tight_boxes))
    if not examples:
        raise NotFoundError(f"{root / data_set.files} matches no pictures to train on")
    return examples


def labelled_pictures(
    root: Path, data_set: DataSet, held_out: bool = False
) -> Iterator[tuple[Pixels, Floats]]:
    """The pictures for training or, with `held_out`, those for validation."""

    def wanted(path: Path) -> bool:
        return any(path.match(pattern) for pattern in data_set.hold_out) == held_out

    for path in sorted(require(root).glob(data_set.files)):
        if data_set.kind == "coco":
            for still in read_coco(path):
                if wanted(still.path):
                    yield read_image(still.path), still.boxes
        elif data_set.kind == "backgrounds":
            if wanted(path) and is_image(path):
                yield read_image(path), boxes_of([])
        elif wanted(path):
            labels = read_mot(path)
            with VideoFile(path) as video:
                for index, (_, pixels) in enumerate(video.pictures()):
                    if index % data_set.every == 0:
                        yield pixels, boxes_of([label.box for label in labels.get(index, [])])
