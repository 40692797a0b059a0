"""Runs the pipeline over labelled files, and scores it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from irwatch.errors import BadInputError
from irwatch.evaluation.clips import match_clip, score_clips
from irwatch.evaluation.stills import CURVE_MIN_SCORE, StillScores
from irwatch.files import files_in, require
from irwatch.labels import LabelledStill, read_coco, read_mot
from irwatch.pipeline import Pipeline
from irwatch.progress import with_progress
from irwatch.sources.images import images_in, read_image
from irwatch.sources.video import VIDEO_SUFFIXES, VideoFile

Row = dict[str, str | float | None]


def evaluate(
    pipeline: Pipeline, paths: Sequence[Path], backgrounds: Sequence[Path] = ()
) -> Iterator[Row]:
    """A row for each COCO file, folder of backgrounds and clip, and one for all the clips."""
    stills = {path: read_coco(path) for path in paths if path.suffix.lower() == ".json"}
    videos = [video for path in paths if path not in stills for video in _videos_in(path)]
    labels = [read_mot(video) for video in videos]  # Before the long part, in case one is bad.
    stills |= {path: [LabelledStill(each, []) for each in images_in(path)] for path in backgrounds}

    for path, group in stills.items():
        scores = StillScores()
        for still in with_progress(group, path.name, len(group)):
            pixels = read_image(still.path)
            scores.add(still.labels, pipeline.detect(pixels, CURVE_MIN_SCORE), pixels.shape)
        yield {"name": str(path), **scores.figures()}
    matches = []
    for path, truth in with_progress(zip(videos, labels, strict=True), "clips", len(videos)):
        with VideoFile(path) as video:
            matches.append(match_clip(truth, pipeline.track(path.stem, video.pictures())))
    if matches:
        names = [*(video.stem for video in videos), "all clips"]
        for name, figures in zip(names, score_clips(matches), strict=True):
            yield {"name": name, **figures}


def _videos_in(path: Path) -> list[Path]:
    videos = files_in(path, VIDEO_SUFFIXES) if require(path).is_dir() else [path]
    if not videos:
        raise BadInputError(f"{path} holds no videos; for stills, name their COCO file")
    return videos
