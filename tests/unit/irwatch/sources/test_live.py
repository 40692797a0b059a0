"""Network cameras, against real servers on loopback."""

import base64
import itertools
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.errors import BadInputError, UnavailableError
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources import live
from irwatch.sources.address import full_url, shown
from irwatch.sources.source import open_source
from irwatch.sources.timeline import timed
from irwatch.types import SECOND
from irwatch.v1.types_pb2 import SourceOptions
from tests.support.cameras import (
    FORMS,
    MEDIAMTX,
    PASSWORD,
    RTSP_PASSWORD,
    USERNAME,
    RtspServer,
    broadcast,
    mjpeg_server,
)
from tests.support.commands import assert_one_line, irwatch, json_lines
from tests.support.tools import wait_for
from tests.support.video import encode
from workers.children import free_port

needs_rtsp = pytest.mark.skipif(not MEDIAMTX, reason="needs mediamtx")

SCENE = Scene(SceneSettings(seed=3, width=160, height=128, drones=1, speed=0.1))

FRAMES = [SCENE.render(index) for index in range(50)]


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return encode(tmp_path_factory.mktemp("live") / "clip.mp4", FRAMES)


def first(url, count=20, **options):
    with open_source(url, SourceOptions(**options)) as source:
        return list(itertools.islice(source.pictures(), count))


def assert_tracked(pipeline, pictures):
    *_, last = pipeline.track("", pictures)
    assert len(last.detections) == 1
    assert 0.1 < pictures[-1].position.elapsed_ns / SECOND < 2.5


@needs_rtsp
@pytest.mark.parametrize("codec", ["libx264", "libx265"])
def test_rtsp_with_an_awkward_password_however_it_is_given(tmp_path, pipeline, codec):
    server = RtspServer(tmp_path)
    with server.showing(
        encode(
            tmp_path / "clip.mp4",
            FRAMES,
            codec,
            options={"crf": "12", "g": "10", "bf": "0", "x265-params": "log-level=none:bframes=0"},
        )
    ):
        place = f"127.0.0.1:{server.port}/live"
        assert_tracked(
            pipeline, wait_for(lambda: first(f"rtsp://{USERNAME}:{RTSP_PASSWORD}@{place}"), 10)
        )
        assert first(f"rtsp://{USERNAME}:{quote(RTSP_PASSWORD, safe='')}@{place}", 1)
        assert first(f"rtsp://{place}", 1, username=USERNAME, password=RTSP_PASSWORD)
        with pytest.raises(UnavailableError, match="401") as failure:
            first(f"rtsp://nobody:{RTSP_PASSWORD}@{place}")
        assert not any(form in str(failure.value) for form in FORMS)


def test_an_rtsp_password_keeps_its_colon():
    def challenge(server):
        connection, _ = server.accept()
        with connection:
            connection.recv(9999)
            connection.sendall(
                b'RTSP/1.0 401 No\r\nCSeq: 1\r\nWWW-Authenticate: Basic realm="a"\r\n\r\n'
            )
            return connection.recv(9999)

    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor() as pool:
        request = pool.submit(challenge, server)
        with pytest.raises(UnavailableError):
            first(f"rtsp://{USERNAME}:{PASSWORD}@127.0.0.1:{server.getsockname()[1]}/live")
    assert base64.b64encode(f"{USERNAME}:{PASSWORD}".encode()) in request.result()


@needs_rtsp
def test_rtsps_checks_the_certificate(tmp_path, video):
    server = RtspServer(tmp_path)
    url = f"rtsps://{USERNAME}:{RTSP_PASSWORD}@localhost:{server.tls_port}/live"
    with server.showing(video):
        assert wait_for(lambda: first(url, 1, ca_file=str(server.keys / "ca.pem")), 10)
        assert first(url, 1, ca_file="none")
        with pytest.raises(UnavailableError, match="--camera-ca"):
            first(url)


def test_mjpeg_is_timed_by_its_arrival_and_leads_to_no_file(pipeline, video):
    with mjpeg_server(FRAMES, rate=12) as port:
        pictures = first(f"http://{USERNAME}:{PASSWORD}@127.0.0.1:{port}/private")
        assert_tracked(pipeline, pictures)
        assert pictures[-1].position.elapsed_ns - pictures[-5].position.elapsed_ns > 0.25 * SECOND
        with pytest.raises(UnavailableError):
            first(f"http://127.0.0.1:{port}/away{video}")


def test_mpeg_ts_over_udp(pipeline, video):
    url = f"udp://127.0.0.1:{free_port('127.0.0.1')}"
    with broadcast(video, url, "mpegts"):
        assert_tracked(pipeline, first(url))


@pytest.mark.parametrize("scheme", ["rtsp", "http", "udp"])
def test_a_server_that_sends_nothing_meets_a_deadline(monkeypatch, scheme):
    monkeypatch.setattr(live, "TIMEOUT_SECONDS", 0.3)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(UnavailableError, match="nothing came"),
    ):
        first(f"{scheme}://127.0.0.1:{silent.getsockname()[1]}")


def test_a_missing_device_and_other_schemes_are_named():
    with pytest.raises(UnavailableError, match="/dev/video987: No such file"):
        first("/dev/video987")
    for url in ("file:///etc/hostname", "concat://a|b", "rtsp:///x"):
        with pytest.raises(BadInputError, match="URL"):
            first(url)


def test_a_drifting_or_reset_camera_clock_stays_near_ours(monkeypatch):
    arrivals = [n * 40_000_000 for n in range(20_000)]
    monkeypatch.setattr(live.time, "time_ns", iter(arrivals).__next__)
    stamps = [(round(each * 1.001) % (300 * SECOND), None) for each in arrivals]
    times = [each.position.elapsed_ns for each in timed(live._on_our_clock(stamps, trusted=True))]
    assert max(abs(a - b) for a, b in zip(times, arrivals, strict=True)) < 0.1 * SECOND


@given(st.text(min_size=1).filter(lambda text: "%" not in text))
def test_whatever_the_password_is_it_is_sent_and_never_shown(password):
    url = f"rtsp://admin:{password}@camera:554/a?channel=1&password=x"
    assert shown(url) == "rtsp://camera:554/a?channel=1&password=***"
    assert full_url(url).startswith(f"rtsp://admin:{quote(password, safe='')}@camera:554/")


def test_track_and_probe_with_one_dead_camera_of_three(monkeypatch):
    monkeypatch.setenv("IRWATCH_CAMERA_PASSWORD", PASSWORD)
    with mjpeg_server(FRAMES) as port:
        urls = [
            f"http://127.0.0.1:{each}" for each in (f"{port}/private", free_port("127.0.0.1"), port)
        ]
        run = irwatch("track", *urls, "--username", USERNAME, "--frames", 20, "--json")
        [report] = json_lines("probe", urls[2])
    assert_one_line(run, "Connection refused")
    cameras = [json.loads(line)["camera_id"] for line in run.stdout.splitlines()]
    assert sorted(cameras) == sorted(urls[::2] * 20) != cameras
    assert (report["kind"], report["width"], report["bits"]) == ("http, mjpeg", 160, 8)


def test_one_process_reconnects_and_keeps_time():
    port = free_port("127.0.0.1")
    pictures = live.reconnecting(live.LiveCamera(f"http://127.0.0.1:{port}", SourceOptions()))
    with mjpeg_server(FRAMES, port=port):
        start, _ = time.monotonic(), next(pictures)
    with mjpeg_server(FRAMES, port=port):
        *_, last = itertools.islice(pictures, 30)
    assert last.position.elapsed_ns / SECOND == pytest.approx(time.monotonic() - start, abs=0.5)
