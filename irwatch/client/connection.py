"""A channel to the service, and the three shapes that calls on it have."""

import contextlib
import functools
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Self, TypeVar

import grpc

from irwatch import defaults
from irwatch.client.calls import RetryDeadline, plain_errors
from irwatch.client.paging import all_pages
from irwatch.client.rpc import CLIENT_OPTIONS
from irwatch.errors import UnavailableError
from irwatch.v1.service_pb2_grpc import IrwatchServiceStub

T = TypeVar("T")

CALL_SECONDS = 60


class Connection:
    def __init__(
        self,
        server: str = defaults.SERVER,
        token: str | None = None,
        ca_file: Path | None = None,
        retry_seconds: float = 60,
    ) -> None:
        """With a token or a certificate authority the connection uses TLS."""
        self._server, self._retry_seconds = server, retry_seconds
        if token or ca_file:
            credentials = grpc.ssl_channel_credentials(ca_file.read_bytes() if ca_file else None)
            if token:
                bearer = grpc.access_token_call_credentials(next(iter(token.split()), ""))
                credentials = grpc.composite_channel_credentials(credentials, bearer)
            self._channel = grpc.secure_channel(server, credentials, CLIENT_OPTIONS)
        else:
            self._channel = grpc.insecure_channel(server, CLIENT_OPTIONS)
        self.stub = IrwatchServiceStub(self._channel)
        self._closed = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed.set()
        self._channel.close()

    def _errors(self) -> contextlib.AbstractContextManager[None]:
        return plain_errors(self._server)

    def _stream(self, method: Callable[..., Any], request: Any) -> Iterator[Any]:
        """The responses of one call after another, each made with the request as it then is."""
        retry = RetryDeadline(self._retry_seconds, self._closed)
        while True:
            call = method(request)
            try:
                with self._errors():
                    for response in call:
                        retry.connected()
                        yield response
            except UnavailableError as error:
                if self._closed.is_set():
                    return
                retry.wait_or_raise(error)
            finally:
                call.cancel()

    def _call(self, method: Callable[..., T], request: object) -> T:
        with self._errors():
            return method(request, timeout=CALL_SECONDS)

    def _pages(self, method: Callable[..., Any], request: Any, field: str) -> Iterator[Any]:
        return all_pages(functools.partial(self._call, method), request, field)


def names_in(camera_ids: Iterable[str]) -> list[str]:
    return [camera_ids] if isinstance(camera_ids, str) else list(camera_ids)
