"""Keeps other sites out. Even on loopback, any page in the operator's browser can aim at us."""

import fnmatch
import re
from collections.abc import Iterator
from urllib.parse import quote

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from irwatch.errors import ForbiddenError
from orchestrator.console.messages import error_response
from orchestrator.settings.credentials import Credentials
from orchestrator.settings.service import Settings

PROBES = ("/healthz", "/readyz")
HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "media-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # After an upgrade, no browser may mix old modules with new ones.
    "Cache-Control": "private, no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._needs_tls = app, bool(settings.credentials)
        self._names = [name.lower() for name in _own_names(settings)]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = None if scope["path"] in PROBES else self._refusal(scope)
        if refusal and scope["type"] == "websocket":
            refusal = WebSocketClose()
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_own(host, scope["server"][0]):
            reason = "the console does not go by this name; add it to the http_hosts setting"
            return error_response(ForbiddenError(reason))
        if self._needs_tls and scope["scheme"] not in ("https", "wss"):
            return RedirectResponse(f"https://{host}{quote(scope['path'])}")
        if _is_from_elsewhere(scope, headers, host):
            return error_response(ForbiddenError("requests from other sites are refused"))
        return None

    def _is_own(self, host: str, local_address: str) -> bool:
        """A foreign name that leads here is DNS rebinding."""
        parts = HOST.fullmatch(host)
        if not parts:
            return False
        name = parts["address"] or parts["name"]
        return name == local_address.removeprefix("::ffff:") or any(
            fnmatch.fnmatchcase(name, pattern) for pattern in self._names
        )


def _is_from_elsewhere(scope: Scope, headers: Headers, host: str) -> bool:
    if headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
        return True
    is_linked = scope["path"] == "/" or scope["path"].startswith("/snapshots/")
    follows_link = is_linked and headers.get("sec-fetch-dest") == "document"
    return headers.get("sec-fetch-site", "none") not in ("same-origin", "none") and not follows_link


def _own_names(settings: Settings) -> Iterator[str]:
    yield from ("localhost", "127.0.0.1", "::1", settings.host, *settings.http_hosts)
    if settings.credentials:
        yield from Credentials(settings.credentials).hosts()
