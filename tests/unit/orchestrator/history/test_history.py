import base64
import contextlib
import json
import random
import sqlite3
import time
from collections import Counter
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.classes import CLASSES
from irwatch.client.paging import all_pages
from irwatch.errors import BadInputError, IrwatchError
from irwatch.results.build import make_detection, make_result
from irwatch.v1 import service_pb2 as api
from orchestrator.history.queries import get_timeline, get_track, query_detections, query_tracks
from orchestrator.history.store import History
from orchestrator.settings.service import Retention
from orchestrator.storage.result_stream import START, Cursor, Entry
from tests.support.tools import ROOT


def queries_of(history):
    def bound(query):
        return lambda request: history.db.read(lambda db: query(db, request))

    return SimpleNamespace(
        detections=bound(query_detections),
        tracks=bound(query_tracks),
        track=bound(get_track),
        timeline=bound(get_timeline),
    )


def result(camera, index, scores=(0.9,), track=""):
    detections = [make_detection((1, 2, 3, 4), score, [1]) for score in scores]
    for number, detection in enumerate(detections):
        detection.track_id = f"{camera}{track}{number}"
        detection.velocity.x = 5
    return make_result(camera, index, index * 1000, detections, False)


def store(history, results, days_ago=0):
    stored_ms = int((time.time() - days_ago * 86400) * 1000)
    history.consume(
        [Entry(Cursor(stored_ms, n), START, 1, each, False) for n, each in enumerate(results)]
    )


@pytest.fixture(scope="module")
def queries(tmp_path_factory):
    path = tmp_path_factory.mktemp("history") / "what? 100%.sqlite"
    with contextlib.closing(History(path, Retention())) as history:
        store(history, STORED)
        store(history, STORED[:5])  # Published again, as after a power cut.
        yield queries_of(history)


CAMERAS = ["a", "b'; DROP TABLE tracks; --", "c"]
STORED = [result(camera, index, (0.9, index / 20)) for index in range(20) for camera in CAMERAS]


@given(st.sets(st.sampled_from(CAMERAS)), st.floats(0, 1), st.integers(0, 20), st.integers(1, 70))
def test_pages_add_up_to_the_filtered_frames(queries, cameras, score, start, size):
    request = api.QueryDetectionsRequest(
        filter=api.Filter(camera_ids=cameras, min_score=score), page_size=size
    )
    request.time_range.start.FromNanoseconds(start * 1000)
    expected = [
        (each.camera_id, each.frame_index, strong)
        for each in STORED
        if (strong := [d for d in each.detections if d.score >= score])
        and each.frame_index >= start
        and each.camera_id in (cameras or CAMERAS)
    ]
    found = all_pages(queries.detections, request, "results")
    assert [(each.camera_id, each.frame_index, each.detections[:]) for each in found] == expected


def test_tracks_and_paths_are_paged(queries):
    tracks = list(all_pages(queries.tracks, api.QueryTracksRequest(page_size=4), "tracks"))
    assert [(track.detection_count, track.last_frame_index) for track in tracks] == [(20, 19)] * 6
    path = all_pages(queries.track, api.GetTrackRequest(track_id="a1", page_size=3), "path")
    assert [frame.detections[0].score for frame in path] == [index / 20 for index in range(20)]


keys = st.lists(st.integers() | st.text() | st.none(), max_size=4)


@given(
    st.text() | keys.map(lambda key: base64.urlsafe_b64encode(json.dumps(key).encode()).decode())
)
def test_any_page_token_gives_a_page_or_a_clear_error(queries, token):
    with contextlib.suppress(BadInputError):
        page = queries.detections(api.QueryDetectionsRequest(page_token=token))
        assert all(each in STORED for each in page.results)


def test_retention_by_age_and_by_size(tmp_path):
    path = tmp_path / "history.sqlite"
    with contextlib.closing(History(path, Retention(days=1, gigabytes=0.001))) as history:
        store(history, [result("old", n) for n in range(10)], days_ago=2)
        store(history, [result("new", n) for n in range(10)])
        while history.prune():
            pass
        assert [
            track.camera_id for track in queries_of(history).tracks(api.QueryTracksRequest()).tracks
        ] == ["new"]
        store(history, [result("big", n, track=n // 100) for n in range(20_000)])
        while history.prune():
            pass
    assert 0.3e6 < path.stat().st_size < 1.05e6
    kept = [
        each.frame_index
        for each in all_pages(
            queries_of(history).detections, api.QueryDetectionsRequest(page_size=1000), "results"
        )
    ]
    assert kept == list(range(kept[0], 20_000))


def test_a_newer_history_is_left_untouched(tmp_path):
    with contextlib.closing(sqlite3.connect(path := tmp_path / "newer")) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(IrwatchError):
        History(path, Retention())
    assert path.read_bytes() == before


def test_a_history_of_format_1_opens_whole_and_goes_on(tmp_path):
    path = tmp_path / "history.sqlite"
    with contextlib.closing(sqlite3.connect(path)) as released:
        released.executescript((ROOT / "tests/released/history-1.sql").read_text())
    with contextlib.closing(History(path, Retention())) as history:
        assert history.cursor > START
        assert history.end_of("gone") == (7, 9)
        queries = queries_of(history)
        assert queries.detections(api.QueryDetectionsRequest()).results == STORED[:12]
        [span] = queries.timeline(api.GetTimelineRequest(spans=1)).spans
        assert span.tracks == {"drone": 6}
        store(history, STORED[12:])
        assert queries.detections(api.QueryDetectionsRequest()).results == STORED
        assert queries.track(api.GetTrackRequest(track_id="a0")).track.detection_count == 20


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """Tracks that overlap, and change their labels and scores, on cameras with equal times."""
    rng, path = random.Random(0), tmp_path_factory.mktemp("mixed") / "history.sqlite"
    results = [result(camera, index, ()) for index in range(150) for camera in CAMERAS]
    for number in range(80):
        start = rng.randrange(len(results))
        for frame in results[start :: len(CAMERAS)][: rng.choice([1, 3, 10, 60])]:
            score, label = rng.choice(SCORES), rng.choices(CLASSES, (20, 8, 2, 1))[0]
            frame.detections.add(
                track_id=f"t{number}", label=label, score=score, box={}, velocity={}
            )
    with contextlib.closing(History(path, Retention())) as history:
        store(history, results)
        yield queries_of(history), results


SCORES = [0, 0.35, 0.5, 0.8999, 0.9, 0.955, 0.99, 0.9995, 1]
filters = st.builds(
    api.Filter,
    camera_ids=st.sets(st.sampled_from(CAMERAS)),
    labels=st.sets(st.sampled_from(CLASSES)),
    min_score=st.sampled_from(SCORES),
)


@given(filters, st.integers(0, 150), st.integers(0, 150), st.integers(1, 40), st.booleans())
def test_rare_and_common_matches_equal_a_plain_scan(mixed, where, start, length, size, backward):
    (queries, results), during = mixed, api.TimeRange()
    during.start.FromNanoseconds(start := start * 1000)
    during.end.FromNanoseconds(end := start + length * 1000)

    def matches(camera_id, each):
        return (
            camera_id in (where.camera_ids or CAMERAS)
            and each.label in (where.labels or CLASSES)
            and each.score >= where.min_score
        )

    asked = {"filter": where, "time_range": during, "page_size": size}
    everything = all_pages(queries.tracks, api.QueryTracksRequest(), "tracks")
    tracks = [
        each
        for each in everything
        if matches(each.camera_id, each)
        and each.last_time.ToNanoseconds() >= start
        and each.first_time.ToNanoseconds() < end
    ]
    with mock.patch.multiple("orchestrator.history.search", SCAN_ROWS=5, SCAN_BATCHES=2):
        frames = list(all_pages(queries.detections, api.QueryDetectionsRequest(**asked), "results"))
        found = all_pages(
            queries.tracks, api.QueryTracksRequest(**asked, newest_first=backward), "tracks"
        )
        assert list(found) == (tracks[::-1] if backward else tracks)
    assert [(f.camera_id, f.frame_index, f.detections[:]) for f in frames] == [
        (f.camera_id, f.frame_index, kept)
        for f in results
        if start <= f.capture_time.ToNanoseconds() < end
        and (kept := [each for each in f.detections if matches(f.camera_id, each)])
    ]
    spans = queries.timeline(
        api.GetTimelineRequest(filter=where, time_range=during, spans=size)
    ).spans
    starting = Counter(each.label for each in tracks if each.first_time.ToNanoseconds() >= start)
    assert sum((Counter(dict(span.tracks)) for span in spans), Counter()) == starting
