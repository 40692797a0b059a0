"""Streams lists, clips and evidence out as files."""

import itertools
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from irwatch.client.paging import all_pages, whole_paths
from irwatch.errors import NotFoundError
from irwatch.results import export, geographic
from irwatch.v1.review_pb2 import GetAlertRequest
from irwatch.v1.service_pb2 import GetTrackRequest
from irwatch.v1.world_pb2 import GetTargetRequest
from orchestrator.console.messages import parse_request
from orchestrator.console.session import authorization
from orchestrator.frontend.api import Api

# The method that pages through each, and its response's field.
KINDS = {
    "detections": ("QueryDetections", "results"),
    "tracks": ("QueryTracks", "tracks"),
    "paths": ("QueryTracks", "tracks"),
    "alerts": ("QueryAlerts", "alerts"),
}
FILES = {
    "clip.mp4": ("GetClip", "video/mp4"),
    "evidence.zip": ("GetEvidence", "application/zip"),
    "labels.zip": ("ExportLabels", "application/zip"),
}
# Each block costs a hop between threads.
CHUNKS_IN_BLOCK = 500
# A swarm has a page of each track's path open at once.
PATH_PAGE = 250


def download(api: Api, request: Request) -> Response:
    kind, format = request.path_params["kind"], request.path_params["format"]
    text, caller = request.query_params.get("query", ""), authorization(request)
    if (name := f"{kind}.{format}") in FILES:
        method, media_type = FILES[name]
        asked = parse_request(method, text, streaming=True)
        blocks = (each.data for each in api.stream(method, asked, caller) if each is not None)
        return _attachment(
            blocks, media_type, f"irwatch-{kind}", getattr(asked, "alert_id", ""), format
        )

    def pages(method: str, asked: Any, field: str) -> Iterator[Any]:
        return all_pages(lambda page: api.call(method, page, caller), asked, field)

    if kind == "targets" and format in geographic.MEDIA_TYPES:
        targets = pages("QueryTargets", query := parse_request("QueryTargets", text), "targets")
        paths = (
            [*pages("GetTarget", GetTargetRequest(target_id=t.target_id), "fixes")] for t in targets
        )
        written = _blocks(geographic.export_paths(paths, format))
        return _attachment(
            written, geographic.MEDIA_TYPES[format], "irwatch-targets", _period(query), format
        )
    if kind not in KINDS or format not in export.FORMATS:
        raise NotFoundError(f"an export is of {', '.join(KINDS)}, as {', '.join(export.FORMATS)}")

    def path_of(track_id: str) -> Iterator[Any]:
        return pages("GetTrack", GetTrackRequest(track_id=track_id, page_size=PATH_PAGE), "path")

    method, field = KINDS[kind]
    query = parse_request(method, text)
    for unwanted in ("page_size", "newest_first") if kind == "paths" else ("page_size",):
        query.ClearField(unwanted)
    records, cameras = pages(method, query, field), getattr(query, "filter", query).camera_ids
    if kind in ("tracks", "alerts"):
        lines = getattr(export, f"export_{kind}")(records, format)
    else:
        results = whole_paths(records, path_of) if kind == "paths" else records
        lines = export.export_results(results, format, one_camera=len(cameras) == 1)
    marked = itertools.chain([export.BYTE_ORDER_MARK] * (format == "csv"), lines)
    media_type, suffix = export.FORMATS[format]
    scope = f"{cameras[0] if len(cameras) == 1 else 'all-cameras'}-{_period(query.time_range)}"
    return _attachment(_blocks(marked), media_type, f"irwatch-{kind}", scope, suffix.lstrip("."))


def snapshot(api: Api, request: Request) -> Response:
    from irwatch.visual.render import marked_snapshot  # Few front ends ever need OpenCV.

    asked = GetAlertRequest(alert_id=request.path_params["alert_id"])
    case = api.call("GetAlert", asked, authorization(request))
    jpeg = marked_snapshot(case.snapshot) if case.HasField("snapshot") else case.track.thumbnail
    if not jpeg:
        raise NotFoundError("this alert has no picture")
    return Response(jpeg, media_type="image/jpeg")


def _attachment(
    blocks: Iterator[bytes], media_type: str, stem: str, scope: str, suffix: str
) -> Response:
    first = next(blocks, b"")  # A refusal must come before the status line does.
    name = re.sub(r"[^\w-]+", "-", f"{stem}-{scope}").strip("-") + f".{suffix}"
    plain = name.encode("ascii", "replace").decode().replace("?", "_")
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    return StreamingResponse(
        itertools.chain([first], blocks),
        media_type=media_type,
        headers={"Content-Disposition": disposition},
    )


def _period(during: Any) -> str:
    ends = [
        f"{word}-{getattr(during, name).ToDatetime():%Y%m%dT%H%M%SZ}"
        for word, name in (("from", "start"), ("to", "end"))
        if during.HasField(name)
    ]
    return "-".join(ends) or "all-time"


def _blocks(chunks: Iterator[str]) -> Iterator[bytes]:
    while block := list(itertools.islice(chunks, CHUNKS_IN_BLOCK)):
        yield "".join(block).encode()
