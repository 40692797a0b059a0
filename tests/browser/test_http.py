"""The console's HTTP side."""

import contextlib
import json

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from orchestrator.console.messages import MAX_REQUEST_BYTES
from orchestrator.console.streams import MAX_STREAMS
from tests.support.checks import await_progress
from tests.support.console import JSON, NORTH, fetch, next_preview, stream


def test_a_slow_browser_gets_the_newest_picture_and_no_backlog(service):
    with stream(service, "WatchPreviews", {"camera_ids": [NORTH], "detail": True}) as socket:
        header, pictures = next_preview(socket)
        assert len(pictures) == sum(header["sizes"])
        assert pictures.startswith(b"\xff\xd8") and all(header["sizes"])
        await_progress(service, NORTH, frames=12)
        with pytest.raises(TimeoutError):
            socket.recv(0)
        socket.send("")
        assert next_preview(socket)[0]["result"]["frame_index"] > (
            header["result"]["frame_index"] + 4
        )


def test_other_sites_and_foreign_names_are_refused(service):
    def add(**headers):
        body = json.dumps({"camera_id": "planted", "source": "sim:1"})
        return fetch(service, "/api/AddCamera", body, JSON | headers).status

    assert add(Host="rebound.example") == 403
    for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
        assert add(Origin=origin) == 403
        with pytest.raises(InvalidStatus), stream(service, "Subscribe", {}, origin=origin):
            pass
    assert add(**{"Sec-Fetch-Site": "same-site"}) == 403
    assert add(**{"Content-Type": "text/plain"}) == 400
    assert "planted" not in [each.camera_id for each in service.client.cameras()]

    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert fetch(service, "/export/tracks.csv", headers=link).status == 403
    assert "default-src 'none'" in fetch(service, "/", headers=link).headers.as_string()
    for host, status in (("watch.example", 200), ("[::1]:80", 200), ("localhost.example", 403)):
        assert fetch(service, "/metrics", headers={"Host": host}).status == status
    for probe in ("/healthz", "/readyz"):
        assert fetch(service, probe, headers={"Host": "pod.example"}).status == 200


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/api/GetStatus", "{", 400),
        ("/api/GetStatus", "7", 400),
        ("/api/GetStatus", b"\xff", 400),
        ("/api/GetStatus", '{"unheard_of": 1}', 400),
        ("/api/GetStatus", r'{"\ud800": 1}', 400),
        ("/api/QueryTracks", '{"filter": {"min_score": 2}}', 400),
        ("/api/RemoveCamera", '{"camera_id": "gone"}', 404),
        ("/api/Subscribe", "{}", 404),
        ("/api/Push", "{}", 404),
        ("/api/GetProblems", "{}", 404),
        pytest.param("/api/GetStatus", " " * (MAX_REQUEST_BYTES + 1), 429, id="huge"),
        ("/export/detections.mot", None, 400),
        ("/export/tracks.xml", None, 404),
        ("/export/tracks.csv?query=[", None, 400),
    ],
)
def test_a_bad_request_gets_its_status_and_a_reason(service, path, body, status):
    response = fetch(service, path, body, JSON)
    assert response.status == status
    assert json.loads(response.text)["error"]


def test_streams_are_checked_and_limited(service):
    with stream(service, "WatchPreviews", {}) as socket:
        assert json.loads(socket.recv(30))["status"] == 400
    address = f"ws://127.0.0.1:{service.http_port}/api/SubscribeAlerts"
    with contextlib.ExitStack() as stack:
        for _ in range(MAX_STREAMS + 1):
            last = stack.enter_context(connect(address, proxy=None))
        assert json.loads(last.recv(30))["status"] == 429
    with stream(service, "SubscribeAlerts", {}) as socket:
        assert json.loads(socket.recv(30))["cursor"]


def test_with_credentials_only_the_probes_need_neither_tls_nor_a_token(secured):
    read, tls = {"Authorization": f"Bearer {secured.read}"}, secured.tls
    assert fetch(secured, "/healthz").status == fetch(secured, "/healthz", tls=tls).status == 200
    plain = fetch(secured, "/metrics", headers=read | {"X-Forwarded-Proto": "https"})
    assert plain.headers["Location"] == f"https://127.0.0.1:{secured.http_port}/metrics"
    with pytest.raises(InvalidStatus), stream(secured, "Subscribe", {}, additional_headers=read):
        pass
    for path, body in (("/metrics", None), ("/export/tracks.csv", None), ("/api/GetStatus", "{}")):
        assert fetch(secured, path, body, JSON, tls).status == 401
        assert fetch(secured, path, body, JSON | read, tls).status == 200
    named = read | {"Host": "tower.example"}
    assert "irwatch_ready 1" in fetch(secured, "/metrics", headers=named, tls=tls).text
    removal = json.dumps({"camera_id": "clip"})
    assert fetch(secured, "/api/RemoveCamera", removal, JSON | read, tls).status == 403
    with connect(f"wss://127.0.0.1:{secured.http_port}/api/Subscribe", ssl=tls, proxy=None) as bare:
        assert json.loads(bare.recv(30))["status"] == 401
