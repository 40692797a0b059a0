"""Streams the history out as a file, a page at a time."""

import itertools
from collections.abc import Iterator

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from irwatch.client.paging import all_pages
from irwatch.errors import NotFoundError
from irwatch.results.export import FORMATS, export_results, export_tracks
from orchestrator.console.messages import parse_request
from orchestrator.console.session import authorization
from orchestrator.frontend.api import Api

# The method that pages through each, and its response's field.
KINDS = {"detections": ("QueryDetections", "results"), "tracks": ("QueryTracks", "tracks")}
# Each block costs a hop between threads.
CHUNKS_IN_BLOCK = 500


def download(api: Api, request: Request) -> Response:
    kind, format = request.path_params["kind"], request.path_params["format"]
    if kind not in KINDS or format not in FORMATS:
        raise NotFoundError(f"an export is of {' or '.join(KINDS)}, as {', '.join(FORMATS)}")
    method, field = KINDS[kind]
    query = parse_request(method, request.query_params.get("query", ""))
    query.ClearField("page_size")
    records = all_pages(lambda asked: api.call(method, asked, authorization(request)), query, field)
    blocks = _blocks(
        export_tracks(records, format)
        if kind == "tracks"
        else export_results(records, format, one_camera=len(query.filter.camera_ids) == 1)
    )
    first = next(blocks, "")  # A refusal must come before the status line does.
    media_type, suffix = FORMATS[format]
    name = f"irwatch-{kind}.{suffix.lstrip('.')}"
    return StreamingResponse(
        itertools.chain([first], blocks),
        media_type=media_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _blocks(chunks: Iterator[str]) -> Iterator[str]:
    while block := list(itertools.islice(chunks, CHUNKS_IN_BLOCK)):
        yield "".join(block)
