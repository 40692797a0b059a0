"""Streams the history out as a file, a page at a time."""

import itertools
from collections.abc import Iterator
from typing import Any

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from irwatch.errors import BadInputError, NotFoundError
from irwatch.export import FORMATS, export_results, export_tracks
from irwatch.limits import MAX_PAGE_SIZE
from orchestrator.console.messages import parse_request
from orchestrator.console.session import authorization
from orchestrator.frontend.api import Api

# The method that pages through each, its response's field, and what writes it.
KINDS: dict[str, tuple[str, str, Any]] = {
    "detections": ("QueryDetections", "results", export_results),
    "tracks": ("QueryTracks", "tracks", export_tracks),
}
# Each block costs a hop between threads.
CHUNKS_IN_BLOCK = 500


def download(api: Api, request: Request) -> Response:
    kind, format = request.path_params["kind"], request.path_params["format"]
    if kind not in KINDS or format not in FORMATS:
        raise NotFoundError(f"an export is of {' or '.join(KINDS)}, as {', '.join(FORMATS)}")
    method, field, export = KINDS[kind]
    query = parse_request(method, request.query_params.get("query", ""))
    query.page_size = MAX_PAGE_SIZE
    if format == "mot" and len(query.filter.camera_ids) != 1:
        raise BadInputError("MOTChallenge text holds one camera: name it in the filter")

    def records() -> Iterator[Any]:
        while True:
            page = api.call(method, query, authorization(request))
            yield from getattr(page, field)
            if not page.next_page_token:
                return
            query.page_token = page.next_page_token

    blocks = _blocks(export(records(), format))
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
