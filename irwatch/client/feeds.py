"""What a client pushes. A feed can be sent again from any frame that has no result yet."""

from __future__ import annotations

import hashlib
import threading
import uuid
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from irwatch.errors import BadInputError, DuplicateError, IrwatchError
from irwatch.limits import check_frame_size
from irwatch.v1.service_pb2 import (
    PushFrame,
    PushOpen,
    PushPacket,
    PushRequest,
    RawImage,
    VideoFormat,
)
from irwatch.v1.types_pb2 import SourceOptions

if TYPE_CHECKING:
    from irwatch.types import Pixels

FINGERPRINT_BYTES = 2**20


class Feed(Protocol):
    opening: PushOpen

    def requests(self, start: int) -> Iterator[PushRequest]:
        """The messages that carry frame `start` and all after it."""

    def release(self, number: int) -> None:
        """Frames before `number` will not be asked for again."""


def frame_message(picture: Pixels | bytes, timestamp_ns: int | None = None) -> PushFrame:
    """From a 2-D array of uint8 or uint16, or the bytes of a JPEG or PNG file."""
    if isinstance(picture, bytes):
        return PushFrame(timestamp_ns=timestamp_ns, encoded=picture)
    if picture.ndim != 2 or picture.dtype.kind != "u" or picture.itemsize > 2:
        raise BadInputError(
            f"a frame is a 2-D array of uint8 or uint16, not {picture.dtype} {picture.shape}"
        )
    height, width = picture.shape
    check_frame_size(width, height)
    data = picture.astype(picture.dtype.newbyteorder("<"), copy=False).tobytes()
    raw = RawImage(width=width, height=height, bits=8 * picture.itemsize, data=data)
    return PushFrame(timestamp_ns=timestamp_ns, raw=raw)


class FrameFeed:
    """Frames from an iterator. Each is kept until it has its result."""

    def __init__(
        self, frames: Iterable[Pixels | bytes | PushFrame], rate: float, live: bool
    ) -> None:
        self.opening = PushOpen(recording_id=uuid.uuid4().hex, frame_rate=rate, live=live)
        self._frames = iter(frames)
        self._kept: deque[PushRequest] = deque()
        self._first_kept = 0
        # A broken call's sender may still be inside the iterator when the next one starts.
        self._reading = threading.Lock()
        self._keeping = threading.Lock()

    def requests(self, start: int) -> Iterator[PushRequest]:
        if start < self._first_kept:
            raise DuplicateError("another feed has used this camera since the break")
        number = start
        while request := self._request(number):
            yield request
            number += 1

    def release(self, number: int) -> None:
        with self._keeping:
            while self._first_kept < number and self._kept:
                self._kept.popleft()
                self._first_kept += 1

    def _request(self, number: int) -> PushRequest | None:
        with self._reading:
            with self._keeping:
                if number < self._first_kept:  # Only a broken call's sender asks for these.
                    return None
                if number < self._first_kept + len(self._kept):
                    return self._kept[number - self._first_kept]
            frame = next(self._frames, None)
            if frame is None:
                return None
            request = PushRequest(
                frame=frame if isinstance(frame, PushFrame) else frame_message(frame)
            )
            with self._keeping:
                self._kept.append(request)
            return request


class FileFeed:
    """A recording: its own packets if the server decodes that codec, and otherwise its pixels."""

    def __init__(self, path: Path, options: SourceOptions | None = None) -> None:
        # Imported here: a client that pushes no file need not load the decoders.
        try:
            from irwatch.sources.codec import CODECS
            from irwatch.sources.source import open_source
            from irwatch.sources.video import VideoFile
        except ModuleNotFoundError:
            raise IrwatchError(
                "pushing a file needs all of irwatch, and not only its client"
            ) from None

        self._path, self._options = path, options or SourceOptions()
        with open_source(str(path), options) as source:
            self.opening = PushOpen(recording_id=_fingerprint(path), frame_rate=source.rate)
            self.frame_count = source.frame_count
            if isinstance(source, VideoFile) and source.codec.name in CODECS and self._is_plain():
                video = VideoFormat(
                    codec=source.codec.name, extradata=source.codec.extradata or b""
                )
                self.opening.video.CopyFrom(video)
            next(source.pictures())  # A corrupt file fails here, before a camera is made for it.

    def requests(self, start: int) -> Iterator[PushRequest]:
        from irwatch.sources.source import open_source, profiled
        from irwatch.sources.video import VideoFile

        if self.opening.HasField("video"):
            with VideoFile(self._path) as video:
                for packet in video.packets():
                    yield PushRequest(
                        packet=PushPacket(timestamp_ns=packet.stamp_ns, data=bytes(packet.data))
                    )
            return
        with open_source(str(self._path), self._options) as source:
            for position, pixels in profiled(source.pictures(), self._options.profile):
                if position.number >= start:
                    yield PushRequest(frame=frame_message(pixels, position.elapsed_ns))

    def release(self, number: int) -> None:
        pass

    def _is_plain(self) -> bool:
        """Whether its packets say all: they hold neither a rotation nor a profile."""
        from irwatch.sources.video import is_rotated

        return not self._options.profile and not is_rotated(self._path)


def _fingerprint(path: Path) -> str:
    """The same for the same recording, so that a second run resumes an interrupted one."""
    digest = hashlib.sha256()
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        if file.is_file():
            size = file.stat().st_size
            with file.open("rb") as data:
                digest.update(b"%d:%b" % (size, data.read(FINGERPRINT_BYTES)))
                data.seek(max(data.tell(), size - FINGERPRINT_BYTES))
                digest.update(data.read())
    return digest.hexdigest()
