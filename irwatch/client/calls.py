"""Errors and retries of gRPC calls."""

import contextlib
import logging
import threading
import time
from collections.abc import Iterator

import grpc

from irwatch.client.rpc import error_for
from irwatch.errors import UnavailableError

log = logging.getLogger(__name__)

RETRY_PAUSE_SECONDS = 0.25


@contextlib.contextmanager
def plain_errors(server: str) -> Iterator[None]:
    """Raises a failed call's status as the matching IrwatchError."""
    try:
        yield
    except grpc.RpcError as error:
        code, details = error.code(), error.details() or ""
        # CANCELLED is what the calls of a server that shuts down get.
        lost = (
            grpc.StatusCode.UNAVAILABLE,
            grpc.StatusCode.DEADLINE_EXCEEDED,
            grpc.StatusCode.CANCELLED,
        )
        if code in lost:
            raise UnavailableError(f"the service at {server} is unavailable: {details}") from None
        raise error_for(code, details) from None


class RetryDeadline:
    """Decides whether a broken stream is tried again."""

    def __init__(self, seconds: float, closed: threading.Event) -> None:
        self._seconds, self._closed = seconds, closed
        self._deadline: float | None = 0  # A server that never answered is not waited for.

    def connected(self) -> None:
        self._deadline = None

    def wait_or_raise(self, error: UnavailableError) -> None:
        if self._closed.is_set():
            raise UnavailableError("the client was closed") from None
        if self._deadline is None:
            if self._seconds:
                log.warning("%s; trying again", error)
            self._deadline = time.monotonic() + self._seconds
        if time.monotonic() >= self._deadline:
            raise error
        if self._closed.wait(RETRY_PAUSE_SECONDS):
            raise error
