"""The API's requests and failures in their HTTP form."""

import json
from typing import Any

from google.protobuf import json_format
from google.protobuf.message_factory import GetMessageClass
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from irwatch import errors
from orchestrator.frontend.api import METHODS

MAX_REQUEST_BYTES = 2**20
STATUSES: dict[type[Exception], int] = {
    errors.BadInputError: 400,
    errors.UnauthenticatedError: 401,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.DuplicateError: 409,
    errors.LimitError: 429,
    errors.UnavailableError: 503,
}


def parse_request(method: str, text: str | bytes, streaming: bool = False) -> Any:
    found = METHODS.get(method)
    if not found or found.client_streaming or found.server_streaming != streaming:
        raise errors.NotFoundError(f"no {'stream' if streaming else 'call'} is {method[:40]!r}")
    try:
        return json_format.Parse(text or "{}", GetMessageClass(found.input_type)())
    except (json_format.ParseError, UnicodeError) as error:
        raise errors.BadInputError(str(error).partition("\n")[0]) from None


async def read_body(request: Request) -> bytes:
    # No other site can send this type without asking first, even from an old browser.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise errors.BadInputError("the content type must be application/json")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_REQUEST_BYTES:
                raise errors.LimitError(f"a request has at most {MAX_REQUEST_BYTES:,} bytes")
    except ClientDisconnect:
        raise errors.BadInputError("the request was cut short") from None
    return bytes(body)


def failure(error: Exception) -> dict[str, Any]:
    return {"error": str(error)[:1000], "status": STATUSES.get(type(error), 500)}


def error_response(error: Exception) -> Response:
    body = failure(error)
    challenge = {"WWW-Authenticate": "Bearer"} if body["status"] == 401 else None
    return Response(json.dumps(body), body["status"], challenge, "application/json")
