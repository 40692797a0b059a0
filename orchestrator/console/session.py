"""Signing in. A cookie that scripts cannot read carries the token, to downloads and sockets too."""

from urllib.parse import quote, unquote

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response

from orchestrator.frontend.access import Access


def authorization(connection: HTTPConnection) -> str:
    return connection.headers.get("authorization") or unquote(
        connection.cookies.get(_cookie_name(connection), "")
    )


async def session(access: Access, request: Request) -> Response:
    """GET tells the caller's role, POST keeps its token in the cookie, and DELETE forgets it."""
    name, given = _cookie_name(request), authorization(request)
    if request.method == "DELETE":
        response = JSONResponse({})
        response.delete_cookie(name, secure=True, httponly=True, samesite="strict")
        return response
    response = JSONResponse({"admin": access.is_admin(given), "signed_in": bool(access.tls)})
    if request.method == "POST" and access.tls:
        response.set_cookie(name, quote(given, ""), secure=True, httponly=True, samesite="strict")
    return response


def _cookie_name(connection: HTTPConnection) -> str:
    """Cookies ignore ports, so two services on one host would otherwise sign each other out."""
    port = connection.headers["host"].rpartition(":")[2]
    return f"__Host-irwatch-{port if port.isdigit() else 443}"
