"""Sends the newest situation to each receiver of tracks. Nothing is queued for one that is slow."""

import contextlib
import logging
import socket
import ssl
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol
from urllib.parse import urlsplit

from irwatch.errors import BadInputError, IrwatchError
from irwatch.sources.address import FIRST_LOGIN_SECONDS, LOGIN_REFUSED
from irwatch.util.files import require
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.world_pb2 import Situation
from orchestrator.outputs.sender import tls_for
from orchestrator.settings.world import Stream

log = logging.getLogger(__name__)

RETRY_SECONDS, TIMEOUT_SECONDS = 2, 3
# What the system may hold for a receiver that has stopped reading. More would arrive stale.
BUFFER_BYTES = 2**15


class Picture(NamedTuple):
    """All that an output may tell."""

    situation: Situation
    poses: Mapping[str, Pose]  # Of the live cameras.
    faults: Mapping[str, str]  # Why a camera is not watched.


class Output(Protocol):
    """It connects when it has to. Every failure is an OSError or an IrwatchError."""

    name: str
    rate: float
    settings: object  # While this stays the same, it need not be replaced.

    def update(self, picture: Picture) -> None: ...

    def close(self) -> None: ...


class TrackOutputs(contextlib.AbstractContextManager["TrackOutputs"]):
    def __init__(self, picture: Callable[[], Picture]) -> None:
        self._picture, self._runners = picture, list[_Runner]()

    def __exit__(self, *_: object) -> None:
        self.configure([])

    def configure(self, outputs: Sequence[Output]) -> None:
        wanted = [each.settings for each in outputs]
        for runner in self._runners:
            if runner.output.settings not in wanted:
                runner.stopping.set()
        kept = [each for each in self._runners if not each.stopping.is_set()]
        running = [each.output.settings for each in kept]
        self._runners = kept + [
            _Runner(o, self._picture) for o in outputs if o.settings not in running
        ]

    def problems(self) -> dict[str, str]:
        return {each.output.name: each.failure for each in self._runners if each.failure}


class _Runner:
    def __init__(self, output: Output, picture: Callable[[], Picture]) -> None:
        self.output, self._picture, self.failure = output, picture, ""
        self.stopping = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        due = time.monotonic()
        while not self.stopping.wait(due - time.monotonic()):
            due = time.monotonic() + 1 / self.output.rate
            try:
                self.output.update(self._picture())
                self.failure = ""
            except Exception as error:  # Whatever it is, it must not end the output.
                if (failure := f"{self.output.name} fails: {error}") != self.failure:
                    log.warning(
                        "%s", failure, exc_info=not isinstance(error, OSError | IrwatchError)
                    )
                pause = FIRST_LOGIN_SECONDS if LOGIN_REFUSED in failure else RETRY_SECONDS
                self.failure, due = failure, time.monotonic() + pause
                self.output.close()
        self.output.close()


class Dialler:
    """Opens connections to one receiver. It has read its files, but connects to nothing yet."""

    def __init__(self, settings: Stream) -> None:
        self._url, self._tls = urlsplit(settings.url.get_secret_value()), tls_for(settings)
        if settings.cert_file:
            if self._tls is None:
                raise BadInputError(
                    f"{settings.name} has a cert_file, so its URL starts with tls://"
                )
            key = settings.key_file and require(settings.key_file)
            try:
                self._tls.load_cert_chain(require(settings.cert_file), key, password="")
            except ssl.SSLError:
                raise BadInputError(
                    f"{settings.cert_file} and its key must be PEM files, without a password"
                ) from None

    def connect(self) -> "Link":
        plain = socket.create_connection((self._url.hostname, self._url.port), TIMEOUT_SECONDS)
        plain.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BUFFER_BYTES)
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # A peer that has vanished, or has stopped reading, ends the connection.
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * TIMEOUT_SECONDS)
        return Link(
            self._tls.wrap_socket(plain, server_hostname=self._url.hostname) if self._tls else plain
        )


class Link:
    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection

    def send(self, data: bytes) -> None:
        self._socket.settimeout(TIMEOUT_SECONDS)
        self._socket.sendall(data)

    def receive(self, most: int = 2**20) -> bytes:
        """What has come, without waiting."""
        received = b""
        self._socket.settimeout(0)
        with contextlib.suppress(BlockingIOError, ssl.SSLWantReadError):
            while len(received) < most:
                if not (data := self._socket.recv(2**16)):
                    raise ConnectionError("it hung up")
                received += data
        return received

    def close(self) -> None:
        self._socket.close()
