"""Serves HTTP on a thread of the front end."""

import functools
import socket
import ssl
import threading
from typing import Any

import uvicorn

from irwatch.errors import IrwatchError
from orchestrator.console.app import make_app
from orchestrator.console.dual_port import TlsOrPlain
from orchestrator.console.guard import Guard
from orchestrator.console.messages import MAX_REQUEST_BYTES
from orchestrator.console.timed_http import TimedHttp
from orchestrator.frontend.api import Api
from orchestrator.settings.credentials import Credentials
from orchestrator.settings.service import Settings

OPTIONS: dict[str, Any] = {
    "loop": "asyncio",
    "lifespan": "off",
    "ws": "websockets-sansio",
    "ws_max_size": MAX_REQUEST_BYTES,
    "ws_per_message_deflate": False,  # JPEGs do not shrink.
    "proxy_headers": False,  # Or a header could pass plain HTTP off as TLS.
    "access_log": False,
    "log_config": None,
    "log_level": "error",
}


def start_console(settings: Settings, api: Api) -> None:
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
        # Connections inherit it. Otherwise a response's body waits for its head's acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    except OSError as error:
        raise IrwatchError(f"cannot serve HTTP on port {settings.http_port}: {error}") from None
    app = Guard(make_app(api), settings)
    protocol: Any = functools.partial(TlsOrPlain, tls, TimedHttp) if tls else TimedHttp
    server = uvicorn.Server(uvicorn.Config(app, http=protocol, **OPTIONS))
    threading.Thread(target=server.run, args=([listener],), name="console", daemon=True).start()
