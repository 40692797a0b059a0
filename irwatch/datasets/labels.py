"""Reads COCO, YOLO and MOTChallenge labels, for training and evaluation alike."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pydantic
from numpy.typing import NDArray

from irwatch.classes import CLASSES, DRONE
from irwatch.datasets.class_names import kinds_of
from irwatch.errors import BadInputError, NotFoundError
from irwatch.sources.images import image_size, images_in
from irwatch.sources.video import VIDEO_SUFFIXES
from irwatch.types import Floats, boxes_of
from irwatch.util.config import read_yaml, validate
from irwatch.util.files import files_in, in_natural_order, require


@dataclass(frozen=True)
class Label:
    box: tuple[float, float, float, float]
    kind: int = DRONE  # Its place in CLASSES.
    identity: int = 0
    # Polygons as x, y, x, y...
    outline: tuple[tuple[float, ...], ...] = ()

    def mask(self, shape: tuple[int, ...]) -> NDArray[np.uint8]:
        """1 inside its outline or, without one, inside its box."""
        x, y, width, height = self.box
        corners = (x, y, x + width - 1, y, x + width - 1, y + height - 1, x, y + height - 1)
        polygons = [
            np.reshape(each, (-1, 2)).astype(np.int32) for each in self.outline or [corners]
        ]
        return np.asarray(cv2.fillPoly(np.zeros(shape, np.uint8), polygons, 1), np.uint8)


@dataclass(frozen=True)
class LabelledStill:
    path: Path
    labels: list[Label]


def boxes_in(labels: list[Label]) -> Floats:
    return boxes_of([label.box for label in labels])


class _CocoImage(pydantic.BaseModel):
    id: int | str
    file_name: str


class _CocoCategory(pydantic.BaseModel):
    id: int | str
    name: str


class _CocoAnnotation(pydantic.BaseModel, allow_inf_nan=False):
    image_id: int | str
    category_id: int | str = 0
    bbox: tuple[float, float, pydantic.PositiveFloat, pydantic.PositiveFloat]
    # A run-length mask is not read; its box stands for it.
    segmentation: list[tuple[float, ...]] | dict[str, Any] | None = None


class _Coco(pydantic.BaseModel):
    images: list[_CocoImage]
    annotations: list[_CocoAnnotation]
    categories: list[_CocoCategory] = []


def read_coco(path: Path) -> list[LabelledStill]:
    """In the order of the images' names."""
    try:
        coco = validate(_Coco, json.loads(require(path).read_bytes()), path)
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"{path} is not valid JSON: {error}") from None
    names = {category.id: category.name for category in coco.categories}
    used = {each.category_id: names.get(each.category_id, "") for each in coco.annotations}
    kinds = kinds_of(used, path)
    labels: dict[int | str, list[Label]] = {image.id: [] for image in coco.images}
    for number, each in enumerate(coco.annotations):
        if each.image_id not in labels:
            raise BadInputError(f"{path}: annotations.{number}: no image {each.image_id!r}")
        outline = tuple(each.segmentation) if isinstance(each.segmentation, list) else ()
        if any(len(polygon) % 2 or not polygon for polygon in outline):
            raise BadInputError(f"{path}: annotations.{number}: a polygon is not pairs of x and y")
        if each.category_id in kinds:
            labels[each.image_id].append(Label(each.bbox, kinds[each.category_id], outline=outline))
    stills = {_find_image(path, image.file_name): labels[image.id] for image in coco.images}
    return [LabelledStill(image, stills[image]) for image in in_natural_order(stills)]


def _find_image(labels: Path, file_name: str) -> Path:
    """Looks where COCO's own layout and the common labelling tools put images."""
    root, split = labels.parent.parent, labels.stem.removeprefix("instances_")
    name = file_name.replace("\\", "/")
    beside = (labels.parent, labels.parent / "images")
    for folder in (*beside, root / split, root / "images" / split, root / "images", root):
        if (folder / name).is_file():
            return folder / name
    raise NotFoundError(
        f"{labels}: the image {file_name} is neither beside it nor in {root / split}"
    )


def yolo_labels_of(images: Path) -> Path:
    """The folder's twin, with `labels` for `images` in its path, or else the folder itself."""
    before, found, after = f"{images.absolute()}/".rpartition("/images/")
    twin = Path(f"{before}/labels/{after}")
    return twin if found and twin.is_dir() else images


def read_yolo(images: Path) -> list[LabelledStill]:
    """An image without a text file has no targets."""
    folder = yolo_labels_of(images)
    rows = {
        image: list(_read_yolo_file(text_file(folder, image.stem), image))
        for image in images_in(images)
    }
    if not any(rows.values()):
        raise NotFoundError(f"{folder} has no YOLO labels for the images in {images}")
    names = _yolo_names(folder)
    kinds = kinds_of({n: names.get(n, "") for each in rows.values() for n, _, _ in each}, folder)
    return [
        LabelledStill(image, [Label(box, kinds[n], outline=o) for n, box, o in each if n in kinds])
        for image, each in rows.items()
    ]


def _read_yolo_file(path: Path, image: Path) -> Iterator[tuple[int, Any, Any]]:
    expected = "class, centre x and y, width and height (or a polygon's points), each from 0 to 1"
    rows = list(_rows(path, expected)) if path.exists() else []
    scale = image_size(image) if rows else (1, 1)
    for line, values in rows:
        number, *shares = values
        is_polygon = len(shares) >= 6 and len(shares) % 2 == 0
        if not (len(shares) in (4, 5) or is_polygon) or min(shares) < -0.05 or max(shares) > 1.05:
            raise BadInputError(f"{path}:{line}: expected {expected}")
        points = np.reshape(shares[: len(shares) // 2 * 2], (-1, 2)) * scale
        size = np.ptp(points, axis=0) if is_polygon else points[1]
        corner = points.min(axis=0) if is_polygon else points[0] - size / 2
        if size.min() <= 0 or number < 0 or number % 1:
            raise BadInputError(f"{path}:{line}: expected a whole class number and a positive size")
        outline = (tuple(points.ravel().tolist()),) if is_polygon else ()
        yield int(number), (*corner.tolist(), *size.tolist()), outline


def _yolo_names(labels: Path) -> dict[int, str]:
    for folder in (labels, *labels.absolute().parents[:2]):
        for file in (text_file(folder, "classes"), folder / "obj.names"):
            if file.is_file():
                return dict(enumerate(_names_in(file)))
        for file in (folder / "data.yaml", folder / "dataset.yaml"):
            if file.is_file() and isinstance(names := read_yaml(file).get("names"), list | dict):
                pairs = enumerate(names) if isinstance(names, list) else names.items()
                return {int(number): name for number, name in pairs if str(number).isdecimal()}
    return {}


def text_file(folder: Path, stem: str) -> Path:
    """STEM.txt, or what Windows would take for it."""
    spellings = [folder / f"{stem}.{suffix}" for suffix in ("txt", "TXT", "Txt")]
    return next((each for each in spellings if each.exists()), spellings[0])


def mot_labels_of(clip: Path) -> Path:
    """Beside a video or a folder of frames, or in the layout of MOTChallenge and CVAT."""
    beside = text_file(clip.parent, clip.name if clip.is_dir() else clip.stem)
    own = text_file(clip.parent / "gt", "gt")
    if not own.exists():
        return beside
    is_only_video = not beside.exists() and files_in(clip.parent, VIDEO_SUFFIXES) == [clip]
    return own if clip.is_dir() or is_only_video else beside


def read_mot(clip: Path) -> dict[int, list[Label]]:
    """The labels by frame index from 0. Classes count from 1; none, 0 or -1 is a drone.

    They are those of CLASSES, unless a labels.txt beside the file names them.
    """
    path, rows = require(mot_labels_of(clip)), []
    listed = text_file(path.parent, "labels")
    names = _names_in(listed) if listed != path and listed.is_file() else CLASSES
    expected = "frame,id,x,y,width,height with frames from 1 and a positive size"
    for line, values in _rows(path, expected):
        if len(values) < 6 or values[0] < 1 or min(values[4:6]) <= 0:
            raise BadInputError(f"{path}:{line}: expected {expected}")
        frame, identity, x, y, width, height, confidence, number = [*values, 1, 0][:8]
        # A row of ten ends in world coordinates, not in a class.
        number = int(number) if 8 <= len(values) < 10 else 0
        if number > len(names):
            known = ", ".join(f"{n} {name}" for n, name in enumerate(names, 1))
            raise BadInputError(f"{path}:{line}: the class is {number}, and not one of {known}")
        if confidence:  # MOTChallenge marks rows to leave out with a confidence of 0.
            name = names[number - 1] if number > 0 else CLASSES[DRONE]
            rows.append((int(frame) - 1, (x, y, width, height), name, int(identity)))
    kinds, labels = kinds_of({name: name for _, _, name, _ in rows}, path), defaultdict(list)
    for index, box, name, track in rows:
        if name in kinds:
            labels[index].append(Label(box, kinds[name], track))
    return dict(labels)


def _names_in(path: Path) -> Sequence[str]:
    return [line.strip() for line in _text_of(path).splitlines() if line.strip()]


def _rows(path: Path, expected: str) -> Iterator[tuple[int, list[float]]]:
    """Each line's number and values. Blank lines and comments are skipped."""
    for number, line in enumerate(_text_of(path).splitlines(), 1):
        row = line.partition("#")[0].strip().rstrip(",; \t")
        if ";" in row or re.search(r"\d\s+\d", row):  # Then its commas are decimal ones.
            row = re.sub(r"(?<=\d),(?=\d)", ".", row)
        words = re.split(r"\s*[,;]\s*|\s+", row)
        try:
            values = [float(word.strip('"')) for word in words if words != [""]]
        except ValueError:
            values = [math.nan]
        if not math.isfinite(sum(values)):
            raise BadInputError(f"{path}:{number}: expected {expected}, not {line[:60]!r}")
        if values:
            yield number, values


def _text_of(path: Path) -> str:
    return path.read_text("utf-8-sig", "replace")
