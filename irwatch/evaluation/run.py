"""Runs the pipeline over labelled files, and scores it."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from irwatch.datasets.labels import (
    LabelledStill,
    boxes_in,
    mot_labels_of,
    read_coco,
    read_mot,
    read_yolo,
)
from irwatch.errors import BadInputError
from irwatch.evaluation.clips import ClipRecord, match_clip, score_clips
from irwatch.evaluation.contact_sheet import rows_for, write_sheet
from irwatch.evaluation.fidelity import psnr, signal_to_clutter, ssim
from irwatch.evaluation.stills import CURVE_MIN_SCORE, StillScores
from irwatch.pipeline import Pipeline
from irwatch.simulation.faults import Faults, FaultyCamera
from irwatch.site.events import TARGET
from irwatch.sources.images import IMAGE_SUFFIXES, images_in, read_image
from irwatch.sources.source import camera_id_of, open_source, profiled
from irwatch.sources.timeline import Picture
from irwatch.sources.video import VIDEO_SUFFIXES
from irwatch.types import Detections, Pixels
from irwatch.util.ahead import read_ahead
from irwatch.util.files import files_in, require
from irwatch.util.progress import with_progress

Row = dict[str, str | float | None]

NO_FAULTS = Faults()


def evaluate(
    pipeline: Pipeline,
    paths: Sequence[Path],
    backgrounds: Sequence[Path] = (),
    faults: Faults = NO_FAULTS,
    kinds: Sequence[str] = (TARGET,),
    sheet: Path | None = None,
) -> Iterator[Row]:
    """A row for each set of stills and each clip, and one for all the clips.

    Alerts of these `kinds` count, and the false and missed ones are drawn in `sheet`.
    """
    stills, clips = {}, []
    for path in paths:
        videos = files_in(path, VIDEO_SUFFIXES) if require(path).is_dir() else [path]
        if path.suffix.lower() == ".json":
            stills[path] = read_coco(path)
        elif videos or mot_labels_of(path).exists():
            clips += videos or [path]
        else:
            stills[path] = read_yolo(path)
    for clip in clips:  # Before the long part, in case one is bad.
        read_mot(clip)
    for path in backgrounds:
        videos = files_in(path, VIDEO_SUFFIXES) if require(path).is_dir() else [path]
        videos = [each for each in videos if each.suffix.lower() in VIDEO_SUFFIXES]
        clips += videos
        if not videos or (path.is_dir() and files_in(path, IMAGE_SUFFIXES)):
            stills[path] = [LabelledStill(each, []) for each in images_in(path)]

    for path, group in stills.items():
        if not group:
            raise BadInputError(f"{path} lists no images")
        scores, fidelity = run_stills(group, pipeline.correct, pipeline.find, faults)
        yield {"name": str(path), **scores.figures(), **fidelity}
    if clips:
        names = [*(camera_id_of(str(clip)) for clip in clips), "all clips"]
        records = run_clips(pipeline, clips, faults, kinds)
        for name, figures in zip(names, score_clips(records), strict=True):
            yield {"name": name, **figures}
        if sheet:
            rows = [
                rows_for(name, record.alerts.failures, pictures_in(clip, faults))
                for name, clip, record in zip(names, clips, records, strict=False)
            ]
            write_sheet(sheet, [row for each in rows for row in each])


def run_stills(
    stills: Sequence[LabelledStill],
    correct: Callable[[Pixels], Pixels],
    find: Callable[[Pixels, float], Detections] | None,
    faults: Faults = NO_FAULTS,
) -> tuple[StillScores, dict[str, float]]:
    """With a bias or stripes, also the mean PSNR and SSIM, and the median SCR gain."""
    scores, fidelity = StillScores(), defaultdict(list)
    for seed, still in enumerate(with_progress(stills, "stills", len(stills))):
        camera, clean = FaultyCamera(faults, seed), read_image(still.path)
        seen = camera(clean)
        corrected = correct(seen)
        if find:
            scores.add(still.labels, find(corrected, CURVE_MIN_SCORE), clean.shape)
        if faults.is_deep:
            truth = (~clean if faults.invert else clean).astype(np.float32)
            before, after = (
                np.asarray(each / camera.gain, np.float32) for each in (seen, corrected)
            )
            fidelity["psnr_before"].append(psnr(truth, before, camera.full_scale))
            fidelity["psnr"].append(psnr(truth, after, camera.full_scale))
            fidelity["ssim"].append(ssim(truth, after, camera.full_scale))
            for box in boxes_in(still.labels):
                ratio = signal_to_clutter(after, box) / (signal_to_clutter(before, box) + 1e-6)
                fidelity["scrg"].append(ratio)
    # A ratio's mean would be that of the few targets that the field all but hid.
    return scores, {
        name: float(np.nanmedian(values) if name == "scrg" else np.mean(values))
        for name, values in fidelity.items()
    }


def run_clips(
    pipeline: Pipeline,
    clips: Sequence[Path],
    faults: Faults = NO_FAULTS,
    kinds: Sequence[str] = (TARGET,),
) -> list[ClipRecord]:
    """A clip without labels counts as one in which nothing flies."""
    return [
        match_clip(
            read_mot(clip) if mot_labels_of(clip).exists() else {},
            pipeline.track("", pictures_in(clip, faults)),
            kinds,
        )
        for clip in with_progress(clips, "clips", len(clips))
    ]


def pictures_in(clip: Path, faults: Faults = NO_FAULTS) -> Iterator[Picture]:
    camera = FaultyCamera(faults, zlib.crc32(clip.name.encode()))
    with open_source(str(clip)) as source, read_ahead(profiled(source.pictures())) as read:
        yield from (Picture(position, camera(pixels)) for position, pixels in read)
