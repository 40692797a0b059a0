"""Signing in. A cookie that scripts cannot read names the session, to downloads and sockets too."""

import logging

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response

from orchestrator.frontend.access import SESSION, Role
from orchestrator.frontend.api import Api

log = logging.getLogger(__name__)

# The page sets a second cookie, with this after the name, when its user signs out. So that holds at
# once even while the service is out of reach, and the session ends at the next contact.
SIGNED_OUT = "-out"


def authorization(connection: HTTPConnection) -> str:
    name, cookies = _cookie_name(connection), connection.cookies
    cookie = "" if name + SIGNED_OUT in cookies else cookies.get(name, "")
    return connection.headers.get("authorization") or f"{SESSION} {cookie}"


def session(api: Api, request: Request) -> Response:
    """GET tells the caller's role, POST begins a session for its token, and DELETE ends it."""
    name, access = _cookie_name(request), api.access
    with api.redis_errors():
        if request.method != "GET" or name + SIGNED_OUT in request.cookies:
            access.sessions.end(request.cookies.get(name, ""))
        if request.method == "DELETE":
            response = JSONResponse({})
            response.delete_cookie(name, secure=True, httponly=True, samesite="strict")
            return response
        caller = access.check(authorization(request))
        role: dict[str, object] = {
            "admin": caller.role >= Role.ADMIN,
            "guard": caller.role >= Role.GUARD,
        }
        role |= {"signed_in": bool(access.tls), "name": caller.name}
        response = JSONResponse(role)
        if request.method == "POST" and access.tls:
            cookie = access.sessions.begin(caller.token_digest)
            response.set_cookie(name, cookie, secure=True, httponly=True, samesite="strict")
            response.delete_cookie(name + SIGNED_OUT, secure=True, samesite="strict")
            log.info("%s signed in", repr(caller.name) if caller.name else "somebody")
    return response


def _cookie_name(connection: HTTPConnection) -> str:
    """Cookies ignore ports, so two services on one host would otherwise sign each other out."""
    port = connection.headers["host"].rpartition(":")[2]
    return f"__Host-irwatch-{port if port.isdigit() else 443}"
