import base64
import contextlib
import json
import sqlite3
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.errors import BadInputError, IrwatchError
from irwatch.results import make_detection, make_result
from irwatch.v1 import service_pb2 as api
from orchestrator.head.history import History
from orchestrator.head.queries import Queries
from orchestrator.result_stream import START, Cursor, Entry
from orchestrator.settings import Retention


def result(camera, index, scores=(0.9,), track=""):
    detections = [make_detection((1, 2, 3, 4), score, [1]) for score in scores]
    for number, detection in enumerate(detections):
        detection.track_id = f"{camera}{track}{number}"
        detection.velocity.x = 5
    return make_result(camera, index, index * 1000, detections, False)


def store(history, results, days_ago=0):
    stored_ms = int((time.time() - days_ago * 86400) * 1000)
    history.append(
        [Entry(Cursor(stored_ms, n), START, 1, each, False) for n, each in enumerate(results)]
    )


def pages(method, request, field):
    while True:
        page = method(request)
        yield from getattr(page, field)
        request.page_token = page.next_page_token
        if not request.page_token:
            return


@pytest.fixture(scope="module")
def queries(tmp_path_factory):
    path = tmp_path_factory.mktemp("history") / "what? 100%.sqlite"
    with contextlib.closing(History(path, Retention())) as history:
        store(history, STORED)
        store(history, STORED[:5])  # Published again, as after a power cut.
        yield Queries(path)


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
    found = pages(queries.detections, request, "results")
    assert [(each.camera_id, each.frame_index, each.detections[:]) for each in found] == expected


def test_tracks_and_paths_are_paged(queries):
    tracks = list(pages(queries.tracks, api.QueryTracksRequest(page_size=4), "tracks"))
    assert [(track.detection_count, track.last_frame_index) for track in tracks] == [(20, 19)] * 6
    path = pages(queries.track, api.GetTrackRequest(track_id="a1", page_size=3), "path")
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
            track.camera_id for track in Queries(path).tracks(api.QueryTracksRequest()).tracks
        ] == ["new"]
        store(history, [result("big", n, track=n // 100) for n in range(20_000)])
        while history.prune():
            pass
    assert 0.3e6 < path.stat().st_size < 1.05e6
    kept = [
        each.frame_index
        for each in pages(
            Queries(path).detections, api.QueryDetectionsRequest(page_size=1000), "results"
        )
    ]
    assert kept == list(range(kept[0], 20_000))


def test_a_newer_or_damaged_history_is_left_untouched(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "newer")) as newer:
        newer.execute("PRAGMA user_version = 99")
    (tmp_path / "damaged").write_bytes(b"x" * 5000)
    for path in (tmp_path / "newer", tmp_path / "damaged"):
        before = path.read_bytes()
        with pytest.raises(IrwatchError):
            History(path, Retention())
        assert path.read_bytes() == before
