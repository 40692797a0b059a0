"""Pages of the history."""

import itertools
import operator
import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer

from irwatch.limits import MAX_PAGE_SIZE
from irwatch.v1 import service_pb2 as api
from irwatch.v1.types_pb2 import FrameResult, Track
from orchestrator.history.attachments import setup_at, thumbnail_of
from orchestrator.history.search import DETECTIONS, TRACKS, Search
from orchestrator.history.store import BEARING_COLUMNS
from orchestrator.storage.filters import full_id
from orchestrator.storage.paging import INT64, make_token, page_size, parse_token

# Keeps a page of a swarm quick, and under the 4 MiB that gRPC clients accept by default.
MAX_PAGE_DETECTIONS = 1000
MAX_PAGE_THUMBNAILS = 200
DEFAULT_SPANS = 60


def query_detections(
    db: sqlite3.Connection, request: api.QueryDetectionsRequest
) -> api.QueryDetectionsResponse:
    page, size = api.QueryDetectionsResponse(), page_size(request.page_size)
    after = _after(request.page_token, DETECTIONS.order)
    search = Search(db, DETECTIONS, request.filter, request.time_range)
    rows = search.rows(after, size + 2)
    page.next_page_token = _fill(page.results, rows, DETECTIONS.order, size)
    return page


def query_tracks(
    db: sqlite3.Connection, request: api.QueryTracksRequest
) -> api.QueryTracksResponse:
    page, size = api.QueryTracksResponse(), page_size(request.page_size)
    size = min(size, MAX_PAGE_THUMBNAILS) if request.with_thumbnails else size
    after = _after(request.page_token, TRACKS.order)
    search = Search(db, TRACKS, request.filter, request.time_range)
    rows = list(itertools.islice(search.rows(after, size + 1, request.newest_first), size + 1))
    for row in rows[:size]:
        _read_track(page.tracks.add(), row, db if request.with_thumbnails else None)
    if len(rows) > size:
        page.next_page_token = make_token(rows[size - 1][name] for name in TRACKS.order)
    return page


def get_track(db: sqlite3.Connection, request: api.GetTrackRequest) -> api.GetTrackResponse:
    order: dict[str, type] = {"frame_index": int}
    [after] = _after(request.page_token, order) or [-1]
    track = find_track(db, request.track_id)
    setup = None if request.page_token else setup_at(db, track.camera_id, track.first_frame_index)
    page = api.GetTrackResponse(track=track, setup=setup)
    rows = db.execute(
        "SELECT * FROM detections WHERE track_id = ? AND frame_index > ? ORDER BY frame_index",
        [track.track_id, after],
    )
    page.next_page_token = _fill(page.path, rows, order, page_size(request.page_size))
    return page


def find_track(db: sqlite3.Connection, track_id: str) -> Track:
    track, whole = Track(), full_id(db, "tracks", "track_id", track_id)
    _read_track(
        track, db.execute("SELECT * FROM tracks WHERE track_id = ?", [whole]).fetchone(), db
    )
    return track


def path_between(
    db: sqlite3.Connection, track_id: str, start_ns: int, end_ns: int
) -> Iterator[FrameResult]:
    for row in db.execute(
        "SELECT * FROM detections WHERE track_id = ? AND +time_ns >= ? AND +time_ns < ?"
        " ORDER BY frame_index",
        [track_id, start_ns, end_ns],
    ):
        _read_frame(result := FrameResult(), [row])
        yield result


def get_timeline(
    db: sqlite3.Connection, request: api.GetTimelineRequest, covered: Sequence[int] = ()
) -> api.GetTimelineResponse:
    """An open end also reaches as far as these times."""
    count, timeline = (
        min(request.spans or DEFAULT_SPANS, MAX_PAGE_SIZE),
        api.GetTimelineResponse(),
    )
    search = Search(db, TRACKS, request.filter, request.time_range)
    start, end = search.start, search.end
    if start == -INT64 or end == INT64:
        ends = (next(search.rows([], 1, newest), None) for newest in (False, True))
        times = [*(row[each] for row in ends if row for each in ("first_ns", "last_ns")), *covered]
        if not times:
            return timeline
        start = min(times) if start == -INT64 else start
        end = max(start, *times) + 1 if end == INT64 else end
    width = max(1, -((start - end) // count))
    for begin in range(start, end, width):
        span = timeline.spans.add().time_range
        span.start.FromNanoseconds(begin)
        span.end.FromNanoseconds(min(begin + width, end))
    first, last = (
        f"iif({each} < {start}, -1, CAST(({each} - {start}) / {width} AS INTEGER))"
        for each in ("first_ns", "last_ns")
    )
    groups = search.by_kind(
        f"{first}, {last}, label, count(*)", -INT64, end - 1, "GROUP BY 1, 2, 3"
    )
    for begins, ends_in, label, tracks in groups if timeline.spans else ():
        timeline.tracks[label] += tracks
        if begins >= 0:
            timeline.spans[begins].tracks[label] += tracks
        for each in timeline.spans[max(0, begins) : ends_in + 1]:
            each.present[label] += tracks
    return timeline


def _after(token: str, order: dict[str, type]) -> list[int | str]:
    return parse_token(token, list(order.values())) if token else []


def _fill(
    results: RepeatedCompositeFieldContainer[FrameResult],
    rows: Iterable[sqlite3.Row],
    order: dict[str, type],
    size: int,
) -> str:
    """Adds whole frames, for a page never ends inside one. Returns the next page's token."""
    count, last = 0, None
    for _, group in itertools.groupby(rows, operator.itemgetter(*order)):
        if last and (len(results) == size or count >= MAX_PAGE_DETECTIONS):
            return make_token(last[name] for name in order)
        frame = sorted(group, key=operator.itemgetter(0))
        count, last = count + len(frame), frame[0]
        _read_frame(results.add(), frame)
    return ""


def _read_frame(result: FrameResult, rows: list[sqlite3.Row]) -> None:
    """By position, and in place: both are several times faster."""
    for row in rows:
        each = result.detections.add()
        box, velocity = each.box, each.velocity
        (
            each.track_id, each.label, each.score, box.x, box.y, box.width, box.height,
            velocity.x, velocity.y, each.coasting, each.label_confidence,
        ) = row[6:17]  # fmt: skip
        if zones := row[19]:
            each.zones.extend(zones.split("\n"))
        if alert := row[27]:
            each.alert = alert
        if rule := row[28]:
            each.rule = rule
        if row[20] is not None:
            for name, degrees in zip(BEARING_COLUMNS, row[20:], strict=False):
                setattr(each.bearing, name, degrees)
    time_ns, result.camera_id, result.frame_index, result.blind = row[2:6]
    result.width, result.height = row[17:19]
    if model := row[29]:
        result.model = model
    result.capture_time.seconds, result.capture_time.nanos = divmod(time_ns, 10**9)


def _read_track(track: Track, row: sqlite3.Row, thumbnails: sqlite3.Connection | None) -> None:
    (
        track.track_id, track.camera_id, _, track.score, first_ns, last_ns,
        track.first_frame_index, track.last_frame_index, track.detection_count,
    ) = row[:9]  # fmt: skip
    first, last = track.first_time, track.last_time
    first.seconds, first.nanos = divmod(first_ns, 10**9)
    last.seconds, last.nanos = divmod(last_ns, 10**9)
    is_alerted, track.label, confidence = row[10:13]
    if is_alerted:
        track.alerted_as_drone = True
    if confidence is not None:
        track.label_confidence = confidence
    if thumbnails and (jpeg := thumbnail_of(thumbnails, track.track_id)):
        track.thumbnail = jpeg
