"""Corrects an image, a folder of frames or a video, into another."""

from pathlib import Path

from irwatch.ahead import read_ahead
from irwatch.errors import BadInputError
from irwatch.files import require
from irwatch.nuc.camera import CameraNuc
from irwatch.progress import with_progress
from irwatch.sources.images import images_in, is_image, read_image, write_image
from irwatch.sources.profiles import apply_profile
from irwatch.sources.source import open_source, profiled
from irwatch.sources.writer import LOSSLESS, STACK_SUFFIXES, video_writer, write_stack
from irwatch.v1.types_pb2 import SourceOptions


def correct_files(source: Path, target: Path, nuc: CameraNuc, options: SourceOptions) -> None:
    if require(source).is_file() and target.is_dir():
        target /= source.name
    if target.exists() and target.samefile(source):
        raise BadInputError(f"{target} is the input; write the result elsewhere")
    with open_source(str(source), options) as frames, read_ahead(frames.pictures()) as read:
        if source.is_dir() or (is_image(source) and frames.frame_count == 1):
            paths = images_in(source)
            for index, path in enumerate(with_progress(paths, source.name, len(paths))):
                corrected = nuc.process(apply_profile(read_image(path), options.profile), index)
                write_image(target / path.name if source.is_dir() else target, corrected.pixels)
            return
        pictures = with_progress(profiled(read, options.profile), source.name, frames.frame_count)
        results = (
            (at.elapsed_ns, nuc.process(pixels, at.number).pixels) for at, pixels in pictures
        )
        if target.suffix.lower() in STACK_SUFFIXES:
            write_stack(target, [pixels for _, pixels in results])
            return
        with video_writer(target, frames.rate, LOSSLESS) as write:
            for elapsed_ns, pixels in results:
                write(elapsed_ns, pixels)
