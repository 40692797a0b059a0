"""Reads COCO and MOTChallenge labels, for training and evaluation alike."""

import json
import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pydantic

from irwatch.config import validate
from irwatch.errors import BadInputError, NotFoundError
from irwatch.files import require
from irwatch.types import Floats


@dataclass(frozen=True)
class LabelledStill:
    path: Path
    boxes: Floats


@dataclass(frozen=True)
class Label:
    """One object in one frame of a clip."""

    identity: int
    box: tuple[float, float, float, float]


class _CocoImage(pydantic.BaseModel):
    id: int | str
    file_name: str


class _CocoAnnotation(pydantic.BaseModel, allow_inf_nan=False):
    image_id: int | str
    bbox: tuple[float, float, pydantic.PositiveFloat, pydantic.PositiveFloat]


class _Coco(pydantic.BaseModel):
    images: list[_CocoImage]
    annotations: list[_CocoAnnotation]


def boxes_of(boxes: object) -> Floats:
    return np.array(boxes, np.float32).reshape(-1, 4)


def read_coco(path: Path) -> list[LabelledStill]:
    """Every category counts as a target."""
    try:
        coco = validate(_Coco, json.loads(require(path).read_bytes()), path)
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"{path} is not valid JSON: {error}") from None
    boxes: dict[int | str, list[object]] = {image.id: [] for image in coco.images}
    for number, annotation in enumerate(coco.annotations):
        if annotation.image_id not in boxes:
            raise BadInputError(f"{path}: annotations.{number}: no image {annotation.image_id!r}")
        boxes[annotation.image_id].append(annotation.bbox)
    return [
        LabelledStill(_find_image(path, image.file_name), boxes_of(boxes[image.id]))
        for image in coco.images
    ]


def _find_image(labels: Path, file_name: str) -> Path:
    """Looks where COCO's own layout and the common labelling tools put images."""
    root, split = labels.parent.parent, labels.stem.removeprefix("instances_")
    name = file_name.replace("\\", "/")
    for folder in (labels.parent, root / split, root / "images" / split, root / "images", root):
        if (folder / name).is_file():
            return folder / name
    raise NotFoundError(
        f"{labels}: the image {file_name} is neither beside it nor in {root / split}"
    )


def read_mot(video: Path) -> dict[int, list[Label]]:
    """The labels in the text file beside `video`, by frame index from 0."""
    path = require(video.with_suffix(".txt"))
    labels = defaultdict(list)
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        if not line.replace(",", "").strip():
            continue
        try:
            frame, identity, x, y, width, height, *rest = map(float, line.rstrip(", \t").split(","))
            if not math.isfinite(x + y + width + height) or min(width, height) <= 0 or frame < 1:
                raise ValueError
            if rest[:1] != [0]:  # MOTChallenge marks rows to leave out with a confidence of 0.
                labels[int(frame) - 1].append(Label(int(identity), (x, y, width, height)))
        except (ValueError, OverflowError):
            raise BadInputError(
                f"{path}:{number}: expected frame,id,x,y,width,height with frames from 1 "
                f"and a positive size, not {line[:60]!r}"
            ) from None
    return dict(labels)
