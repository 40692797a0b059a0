"""With credentials, the one port speaks both TLS and, for monitors' probes, plain HTTP."""

import asyncio
import functools
import socket
import ssl
from collections.abc import Callable
from typing import Any, ClassVar, cast

TLS_HANDSHAKE = b"\x16"
FIRST_BYTE_SECONDS = 10


class TlsOrPlain(asyncio.Protocol):
    """For Uvicorn's `http` setting. It hands each connection to the `http` protocol proper."""

    _tasks: ClassVar[set[asyncio.Task[None]]] = set()  # The loop keeps no reference to them.

    def __init__(
        self, tls: ssl.SSLContext, http: Callable[..., asyncio.Protocol], **arguments: Any
    ) -> None:
        self._tls, self._new_http = tls, functools.partial(http, **arguments)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        try:
            connection = transport.get_extra_info("socket").dup()
        finally:  # Before it has read anything. The copy keeps the connection open.
            cast(asyncio.Transport, transport).abort()
        task = asyncio.create_task(self._hand_over(connection))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _hand_over(self, connection: socket.socket) -> None:
        try:
            tls = self._tls if await _first_byte(connection) == TLS_HANDSHAKE else None
            timeout = FIRST_BYTE_SECONDS if tls else None
            await asyncio.get_running_loop().connect_accepted_socket(
                self._new_http, connection, ssl=tls, ssl_handshake_timeout=timeout
            )
        except OSError:
            connection.close()


async def _first_byte(connection: socket.socket) -> bytes:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, readable.set)
    try:
        await asyncio.wait_for(readable.wait(), FIRST_BYTE_SECONDS)
    finally:
        loop.remove_reader(connection)
    return connection.recv(1, socket.MSG_PEEK)
