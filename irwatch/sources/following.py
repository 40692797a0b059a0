"""Follows a live camera in one process. The service does this with its leases and windows."""

import itertools
import logging
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator

from irwatch.errors import IrwatchError
from irwatch.sources.address import retry_seconds
from irwatch.sources.live import LiveCamera
from irwatch.sources.timeline import Picture

log = logging.getLogger(__name__)

# A picture that has waited this long, or behind this many, gives way to newer ones.
MAX_WAIT_SECONDS, MAX_WAITING = 0.3, 16
WARNING_SECONDS = 60


def newest_pictures(camera: LiveCamera) -> Generator[Picture, None, None]:
    """For ever, once it has connected. A slow reader misses some, and is told how many."""
    waiting = deque[tuple[float, Picture | BaseException]](maxlen=MAX_WAITING)
    arrived = threading.Condition()

    def add(item: Picture | BaseException) -> None:
        with arrived:
            waiting.append((time.monotonic(), item))
            arrived.notify()

    def read() -> None:
        try:
            for picture in _reconnecting(camera):
                add(picture)
        except BaseException as error:
            add(error)

    threading.Thread(target=read, daemon=True).start()
    dropped, told, warning_due = 0, 0, time.monotonic() + 2
    try:
        for given in itertools.count():
            with arrived:
                arrived.wait_for(lambda: waiting)
                while len(waiting) > 1 and time.monotonic() - waiting[0][0] > MAX_WAIT_SECONDS:
                    waiting.popleft()
                _, picture = waiting.popleft()
            if isinstance(picture, BaseException):
                raise picture
            dropped = picture.position.number - given
            if dropped > told and time.monotonic() > warning_due:
                told, warning_due = dropped, time.monotonic() + WARNING_SECONDS
                log.warning("%s: %d frames dropped so far, to keep up", camera.name, dropped)
            yield picture
    finally:
        camera.stop.set()
        if dropped > told > 0:
            log.warning("%s: %d frames dropped in all", camera.name, dropped)


def _reconnecting(camera: LiveCamera) -> Iterator[Picture]:
    last, failures = None, 0
    while not camera.stop.is_set():
        try:
            for picture in camera.pictures(last):
                last, failures = picture.position, 0
                yield picture
        except IrwatchError as error:
            if last is None:
                raise
            if not camera.stop.is_set():
                log.warning("down, and trying again: %s", error)
            camera.stop.wait(retry_seconds(failures, str(error)))
            failures += 1
