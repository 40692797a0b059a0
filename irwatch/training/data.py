"""Finds and loads a recipe's pictures."""

import functools
import glob
import itertools
import os
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from irwatch.datasets.labels import (
    Label,
    LabelledStill,
    boxes_in,
    mot_labels_of,
    read_coco,
    read_mot,
    read_yolo,
    text_file,
    yolo_labels_of,
)
from irwatch.errors import NotFoundError
from irwatch.geometry.similarity import IDENTITY
from irwatch.scene.flow import Reference, texture_of
from irwatch.scene.pyramid import Pyramid
from irwatch.sources.images import IMAGE_SUFFIXES, is_image, read_image
from irwatch.sources.source import open_source, profiled
from irwatch.sources.video import VIDEO_SUFFIXES
from irwatch.training.crops import Example
from irwatch.training.recipe import DataSet
from irwatch.types import Floats, Pixels
from irwatch.util.files import files_in, require
from irwatch.util.machine import usable_cores
from irwatch.util.progress import with_progress

# Gives the (height, width, planes) that a model learns from.
Prepare = Callable[[Pixels, list[Label]], Floats]
# Reads some pictures that may follow each other in time.
Run = Callable[[], Iterator[tuple[Pixels, list[Label]]]]

NOT_FOR_TRAINING = re.compile(r"(^|[^a-z])(test|testing|val|valid|validation)([^a-z]|$)")
STILLS_IN_A_RUN = 64
# About as far apart as the frames that the detector compares.
VIDEO_STEP = 8


def discover_sets(root: Path, for_tracks: bool = False, validation: bool = False) -> list[DataSet]:
    """Every labelled set under `root` that is for training, or else for `validation`."""
    sets = []

    def add(kind: str, path: Path, **options: int) -> None:
        name = path.relative_to(root).as_posix()
        found = NOT_FOR_TRAINING.search(name.lower())
        if (found and found[2].startswith("val")) if validation else not found:
            sets.append(
                DataSet.model_validate({"kind": kind, "files": glob.escape(name), **options})
            )

    for folder in sorted(Path(name) for name, _, _ in os.walk(require(root))):
        is_background = "background" in str(folder.relative_to(root)).lower()
        for path in files_in(folder, VIDEO_SUFFIXES | {".json"}):
            if path.suffix.lower() == ".json" and b'"annotations"' in path.read_bytes():
                add("coco", path)
            elif path.suffix.lower() != ".json" and mot_labels_of(path).exists():
                add("mot", path, every=VIDEO_STEP)
            elif path.suffix.lower() != ".json" and is_background and for_tracks:
                add("backgrounds", path)
        images = files_in(folder, IMAGE_SUFFIXES)
        labels = yolo_labels_of(folder)
        if images and mot_labels_of(folder.absolute()).exists() and labels == folder:
            add("mot", folder, every=VIDEO_STEP)
        elif any(text_file(labels, image.stem).exists() for image in images):
            add("yolo", folder)
        elif images and is_background:
            add("backgrounds", folder)
    if not sets and not validation:
        raise NotFoundError(f"{root} holds no COCO, YOLO or MOTChallenge labels to train on")
    return sets


def paths_of(root: Path, data_set: DataSet) -> list[Path]:
    return sorted(root / name for name in glob.glob(data_set.files, root_dir=root, recursive=True))  # noqa: PTH207


def runs_of(root: Path, data_set: DataSet, held_out: bool = False) -> list[Run]:
    """The pictures for training, or else those that are held out."""
    runs: list[Run] = []
    stills: list[LabelledStill] = []
    for path in paths_of(root, data_set):
        if data_set.kind == "backgrounds":
            images = files_in(path, IMAGE_SUFFIXES) if path.is_dir() else filter(is_image, [path])
            stills += [LabelledStill(image, []) for image in images]
        elif data_set.kind != "mot":
            stills += read_coco(path) if data_set.kind == "coco" else read_yolo(path)
        elif data_set.holds_out(path) == held_out:
            runs.append(functools.partial(_frames, path, read_mot(path), data_set.every))
    stills = [still for still in stills if data_set.holds_out(still.path) == held_out]
    return runs + [
        functools.partial(_stills, stills[start : start + STILLS_IN_A_RUN])
        for start in range(0, len(stills), STILLS_IN_A_RUN)
    ]


def _stills(stills: list[LabelledStill]) -> Iterator[tuple[Pixels, list[Label]]]:
    return ((read_image(still.path), still.labels) for still in stills)


def _frames(
    clip: Path, labels: dict[int, list[Label]], every: int
) -> Iterator[tuple[Pixels, list[Label]]]:
    with open_source(str(clip)) as source:
        for position, pixels in itertools.islice(profiled(source.pictures()), 0, None, every):
            yield pixels, labels.get(position.number, [])


def load_examples(root: Path, data_set: DataSet, prepare: Prepare) -> list[Example]:
    def load(run: Run) -> list[Example]:
        examples, before = [], None
        for pixels, labels in run():
            kinds = np.array([label.kind for label in labels], np.int64)
            planes = prepare(pixels, labels).astype(np.float16)
            examples.append(Example(planes, boxes_in(labels), kinds, data_set.tight_boxes))
            if data_set.sequence or data_set.kind == "mot":
                texture = texture_of(Pyramid(pixels).thumbnail)
                if before is not None and before.shape == texture.shape:
                    motion = Reference(before).motion_to(texture) or IDENTITY
                    middle = complex(*texture.shape[::-1]) / 2
                    shift = np.array([motion(middle) - middle]).view(float)
                    examples[-1].shift = shift * pixels.shape[::-1] / texture.shape[::-1]
                before = texture
        return examples

    runs = runs_of(root, data_set)
    with ThreadPoolExecutor(usable_cores()) as pool:
        loaded = with_progress(pool.map(load, runs), data_set.files, len(runs))
        examples = [example for each in loaded for example in each]
    if not examples:
        raise NotFoundError(f"{root / data_set.files} matches no pictures to train on")
    for example in examples:
        example.weight = data_set.weight / len(examples)
    return examples
