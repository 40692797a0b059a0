"""Corrects an image, a folder of frames or a video, into another."""

from pathlib import Path

from irwatch.errors import BadInputError
from irwatch.files import require
from irwatch.nuc.camera import CameraNuc
from irwatch.progress import with_progress
from irwatch.sources.images import images_in, is_image, read_image, write_image
from irwatch.sources.video import VideoFile
from irwatch.sources.writer import LOSSLESS, video_writer


def correct_files(source: Path, target: Path, nuc: CameraNuc) -> None:
    if require(source).is_file() and target.is_dir():
        target /= source.name
    if target.exists() and target.samefile(source):
        raise BadInputError(f"{target} is the input; write the result elsewhere")
    if source.is_dir() or is_image(source):
        paths = images_in(source)
        for index, path in enumerate(with_progress(paths, source.name, len(paths))):
            corrected = nuc.process(read_image(path), index).pixels
            write_image(target / path.name if source.is_dir() else target, corrected)
        return
    with VideoFile(source) as video, video_writer(target, video.rate, LOSSLESS) as write:
        for position, pixels in with_progress(video.pictures(), source.name, video.frame_count):
            write(position.elapsed_ns, nuc.process(pixels, position.number).pixels)
