"""Corrects an image, a folder of frames or a video, into another."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

from irwatch.errors import BadInputError
from irwatch.pipeline.chain import Chain
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, PipelineSettings
from irwatch.sources.images import images_in, is_image, read_values, write_image
from irwatch.sources.scale import as_counts
from irwatch.sources.source import open_source, profiled
from irwatch.sources.stacks import Stack
from irwatch.sources.timeline import Picture, timed
from irwatch.sources.writer import LOSSLESS, STACK_SUFFIXES, video_writer, write_stack
from irwatch.util.ahead import read_ahead
from irwatch.util.files import require
from irwatch.util.progress import with_progress
from irwatch.v1.frame_pb2 import FrameInfo
from irwatch.v1.types_pb2 import SourceOptions


def correct_pictures(pictures: Iterable[Picture], nuc: str) -> Iterator[Picture]:
    """One camera's, each corrected with what the earlier ones have taught."""
    chain = Chain.load(["nuc", "motion"], PipelineSettings(nuc=nuc))
    states = chain.restore(CameraSettings())
    for position, pixels in pictures:
        frame = Frame(FrameInfo(number=position.number), pixels)
        chain.process([(states, frame)])
        yield Picture(position, frame.corrected)


def correct_files(source: Path, target: Path, nuc: str, options: SourceOptions) -> None:
    if require(source).is_file() and target.is_dir():
        target /= source.name
    if target.exists() and target.samefile(source):
        raise BadInputError(f"{target} is the input; write the result elsewhere")
    with open_source(str(source), options) as frames, read_ahead(frames.pictures()) as read:
        if source.is_dir() or (is_image(source) and frames.frame_count == 1):
            paths = images_in(source)
            scale = cast(Stack, frames).scale or as_counts
            stills = ((None, scale(read_values(path)[1](0))) for path in paths)
            images = profiled(timed(stills), options.profile)
            corrected = with_progress(correct_pictures(images, nuc), source.name, len(paths))
            for path, (_, pixels) in zip(paths, corrected, strict=True):
                write_image(target / path.name if source.is_dir() else target, pixels)
            return
        pictures = with_progress(profiled(read, options.profile), source.name, frames.frame_count)
        results = correct_pictures(pictures, nuc)
        if target.suffix.lower() in STACK_SUFFIXES:
            write_stack(target, [pixels for _, pixels in results])
            return
        with video_writer(target, frames.rate, LOSSLESS) as write:
            for position, pixels in results:
                write(position.elapsed_ns, pixels)
