"""Serves HTTP on a thread of the front end.

With credentials, the one port speaks both TLS and, for monitors' probes, plain HTTP. Uvicorn cannot
listen that way, so connections are accepted here and handed to it.
"""

import asyncio
import contextlib
import functools
import socket
import ssl
import threading
from collections.abc import Callable

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from irwatch.errors import IrwatchError
from orchestrator.console.app import make_app
from orchestrator.console.guard import Guard
from orchestrator.console.messages import MAX_REQUEST_BYTES
from orchestrator.credentials import Credentials
from orchestrator.frontend.access import Access
from orchestrator.frontend.api import Api
from orchestrator.settings import Settings

TLS_HANDSHAKE = b"\x16"
FIRST_BYTE_SECONDS = 10


def start_console(settings: Settings, api: Api, access: Access) -> None:
    """Returns once the port is open. The thread ends with the process."""
    tls = None
    try:
        if settings.credentials:
            files = Credentials(settings.credentials).tls
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            tls.load_cert_chain(files.certificate, files.key)
        place = socket.getaddrinfo(settings.host, settings.http_port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(
            place[4], family=place[0], dualstack_ipv6=settings.host == "::"
        )
    except OSError as error:
        raise IrwatchError(f"cannot serve HTTP on port {settings.http_port}: {error}") from None
    config = uvicorn.Config(
        Guard(make_app(api, access), settings),
        ws="websockets-sansio",
        ws_max_size=MAX_REQUEST_BYTES,
        ws_per_message_deflate=False,  # JPEGs do not shrink.
        proxy_headers=False,  # Or a header could pass plain HTTP off as TLS.
        access_log=False,
        log_config=None,
        log_level="error",
    )
    protocol = functools.partial(H11Protocol, config, ServerState(), {})
    accepting = _accept(listener, tls, protocol)
    threading.Thread(target=asyncio.run, args=(accepting,), name="console", daemon=True).start()


async def _accept(
    listener: socket.socket, tls: ssl.SSLContext | None, protocol: Callable[[], asyncio.Protocol]
) -> None:
    loop = asyncio.get_running_loop()

    async def hand_over(connection: socket.socket) -> None:
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            secure = await _first_byte(connection) == TLS_HANDSHAKE
            await loop.connect_accepted_socket(protocol, connection, ssl=tls if secure else None)
        except OSError:
            connection.close()

    listener.setblocking(False)
    async with asyncio.TaskGroup() as tasks:
        while True:
            with contextlib.suppress(OSError):
                connection, _ = await loop.sock_accept(listener)
                tasks.create_task(hand_over(connection))
                continue
            await asyncio.sleep(0.1)  # Out of file descriptors, for now.


async def _first_byte(connection: socket.socket) -> bytes:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, readable.set)
    try:
        await asyncio.wait_for(readable.wait(), FIRST_BYTE_SECONDS)
    finally:
        loop.remove_reader(connection)
    return connection.recv(1, socket.MSG_PEEK)
