"""The HTTP routes. docs/console.md lists them."""

import asyncio
import json
import mimetypes
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from irwatch.classes import LABELS
from irwatch.errors import BadInputError, IrwatchError, UnavailableError
from irwatch.results.json_form import as_json
from irwatch.util.numbers import parse_number
from irwatch.v1.service_pb2 import GetStatusRequest
from orchestrator.console.downloads import download, snapshot
from orchestrator.console.messages import error_response, parse_request, read_body
from orchestrator.console.metrics import CONTENT_TYPE, render_metrics
from orchestrator.console.session import authorization, session
from orchestrator.console.streams import Streams
from orchestrator.frontend.api import Api

STATIC = Path(__file__).with_name("static")


def make_app(api: Api) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Whatever the system's own table says.
    return Starlette(
        routes=[
            Route("/healthz", _health),
            Route("/readyz", partial(_readiness, api)),
            Route("/metrics", partial(_metrics, api)),
            Route("/session", partial(session, api), methods=["GET", "POST", "DELETE"]),
            Route("/labels.js", _labels),
            Route("/numbers", partial(_numbers, api), methods=["POST"]),
            Route("/api/{method}", partial(_call, api), methods=["POST"]),
            WebSocketRoute("/api/{method}", Streams(api).serve),
            Route("/export/{kind}.{format}", partial(download, api)),
            Route("/snapshots/{alert_id}.jpg", partial(snapshot, api)),
            Route("/{path:path}", StaticFiles(directory=STATIC, html=True), methods=["GET"]),
        ],
        exception_handlers={IrwatchError: _failure},
    )


async def _health(_: Request) -> Response:
    return PlainTextResponse("ok\n")


async def _readiness(api: Api, _: Request) -> Response:
    # Not in Starlette's pool of threads, which slow queries can fill.
    if await asyncio.to_thread(api.is_ready):
        return PlainTextResponse("ready\n")
    return PlainTextResponse("not ready\n", 503)


async def _labels(_: Request) -> Response:
    """A module for the pages, so that they keep no list of classes of their own."""
    return Response(f"export const LABELS = {json.dumps(LABELS)};\n", media_type="text/javascript")


async def _numbers(api: Api, request: Request) -> Response:
    """Reads the forms' numbers as files' are read. Each is given as [text, name, title]."""
    await run_in_threadpool(api.admit, authorization(request))
    numbers, title = [], "the request"
    try:
        for text, name, title in json.loads(await read_body(request)):  # noqa: B007
            numbers.append(parse_number(text, name))
        return JSONResponse(numbers)
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise BadInputError(f"{title} {error}") from None


def _metrics(api: Api, request: Request) -> Response:
    try:
        status = api.call("GetStatus", GetStatusRequest(), authorization(request))
    except UnavailableError:
        status = None
    return Response(render_metrics(status), media_type=CONTENT_TYPE)


async def _call(api: Api, request: Request) -> Response:
    method, caller = request.path_params["method"], authorization(request)
    await run_in_threadpool(api.admit, caller)  # A stranger's body is not even read.
    body = await read_body(request)

    def answer() -> Response:
        return JSONResponse(as_json(api.call(method, parse_request(method, body), caller)))

    return await run_in_threadpool(answer)


async def _failure(_: Request, error: Exception) -> Response:
    return error_response(error)
