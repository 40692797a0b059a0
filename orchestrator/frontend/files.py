"""Serves the files that are made from clips.

Each is made by a process of its own, which gives way to the cameras and takes its memory with it.
"""

import contextlib
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

from google.protobuf.message import Message

from irwatch import errors
from irwatch.v1 import review_pb2

FILE_METHODS = ("GetClip", "GetEvidence", "ExportLabels")
MAX_JOBS, MAX_WAIT_SECONDS = 2, 60
BLOCK_BYTES = 2**18
TICK_SECONDS = 0.5
# In the job's folder.
REQUEST, OUTPUT, FAILURE = "request.pb", "output", "failure.json"


class FileJobs:
    def __init__(self, redis_url: str) -> None:
        self._redis_url, self._places = redis_url, threading.Semaphore(MAX_JOBS)

    def responses(self, method: str, request: Message) -> Generator[Any, None, None]:
        """None while the file is being made. One thread must take all of those."""
        response = getattr(review_pb2, f"{method}Response")
        with tempfile.TemporaryDirectory(prefix="irwatch-export-") as name:
            folder, deadline = Path(name), time.monotonic() + MAX_WAIT_SECONDS
            (folder / REQUEST).write_bytes(request.SerializeToString())
            while not self._places.acquire(timeout=TICK_SECONDS):
                if time.monotonic() > deadline:
                    raise errors.LimitError("other videos are being made; try again later")
                yield None
            try:
                yield from self._run(method, folder)
            finally:
                self._places.release()
            with (folder / OUTPUT).open("rb") as file:
                while data := file.read(BLOCK_BYTES):
                    yield response(data=data)

    def _run(self, method: str, folder: Path) -> Iterator[None]:
        command = [sys.executable, "-P", "-m", "orchestrator.exports", method, str(folder)]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as job:
            try:
                given: bytes | None = self._redis_url.encode()  # It may hold a password.
                while job.returncode is None:
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        job.communicate(given, TICK_SECONDS)
                    given = None
                    yield None
            finally:
                job.kill()
        if (folder / FAILURE).exists():
            kind, text = json.loads((folder / FAILURE).read_text())
            raise getattr(errors, kind)(text)
        if job.returncode:
            raise errors.IrwatchError("the file could not be made; the service's log has the cause")
