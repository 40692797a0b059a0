"""Network cameras, against real servers on loopback."""

import base64
import contextlib
import itertools
import json
import re
import socket
import socketserver
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.errors import BadInputError, UnavailableError
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources import live
from irwatch.sources.address import full_url, retry_seconds, shown
from irwatch.sources.following import newest_pictures
from irwatch.sources.source import open_source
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
from tests.support.isolation import isolated, serving
from tests.support.tools import wait_for
from tests.support.video import encode
from workers.children import free_port

needs_rtsp = pytest.mark.skipif(not MEDIAMTX, reason="needs mediamtx")

SCENE = Scene(SceneSettings(seed=3, width=160, height=128, drones=1, size=12, speed=0.1))

FRAMES = [SCENE.render(index) for index in range(50)]

NO_B_FRAMES = {"crf": "12", "g": "10", "bf": "0", "x265-params": "log-level=none:bframes=0"}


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
            options=NO_B_FRAMES,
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


@needs_rtsp
@isolated
def test_rtsp_over_udp_alone(tmp_path):
    server = RtspServer(tmp_path, "udp")
    with server.showing(encode(tmp_path / "clip.mp4", FRAMES)):
        url = f"rtsp://{USERNAME}:{RTSP_PASSWORD}@127.0.0.1:{server.port}/live"
        assert len(wait_for(lambda: first(url), 20)) == 20


@pytest.mark.parametrize("scheme", ["rtsp", "http"])
def test_a_camera_that_wants_a_sha_256_digest_is_told_from_a_wrong_password(scheme):
    class Camera(socketserver.BaseRequestHandler):
        def handle(self):
            while head := self.request.recv(9999):
                self.request.sendall(
                    f"{scheme.upper()}/1.0 401 Unauthorized\r\n".encode()
                    + b"".join(re.findall(rb"CSeq: \d+\r\n", head))
                    + b'WWW-Authenticate: Digest realm="a", nonce="1", algorithm="SHA-256"\r\n\r\n'
                )

    with serving(Camera) as port, pytest.raises(UnavailableError, match=r"SHA-256 digest.*MD5"):
        first(f"{scheme}://{USERNAME}:{PASSWORD}@127.0.0.1:{port}/live")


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


@given(st.text(min_size=1).filter(lambda text: "%" not in text))
def test_whatever_the_password_is_it_is_sent_and_never_shown(password):
    url = f"rtsp://admin:{password}@camera:554/a?channel=1&password=x"
    assert shown(url) == "rtsp://camera:554/a?***"
    assert full_url(url).startswith(f"rtsp://admin:{quote(password, safe='')}@camera:554/")


@pytest.mark.parametrize(
    "rest", ["/a?p=secret", "/a?psw=secret", "?pwd=ab&secret", "/user=a_password=secret", "#secret"]
)
def test_no_part_of_a_query_is_shown(rest):
    assert "secret" not in shown(f"rtsp://camera{rest}")
    assert shown(f"rtsp://camera{rest}").startswith("rtsp://camera")


def test_a_refused_login_is_not_tried_again_for_minutes():
    with mjpeg_server(FRAMES) as port, pytest.raises(UnavailableError) as failure:
        first(f"http://{USERNAME}:wrong@127.0.0.1:{port}/private")
    assert [retry_seconds(n, str(failure.value)) for n in (0, 1, 99)] == [120, 240, 1800]
    assert retry_seconds(99, "Connection refused") == 5


@pytest.mark.parametrize("variable", ["http_proxy", "HTTP_PROXY"])
def test_no_proxy_gets_a_cameras_password(monkeypatch, variable):
    with mjpeg_server(FRAMES, requests=(proxied := [])) as proxy, mjpeg_server(FRAMES) as port:
        monkeypatch.setenv(variable, f"http://127.0.0.1:{proxy}")
        monkeypatch.setenv("no_proxy", "")
        assert first(f"http://{USERNAME}:{PASSWORD}@127.0.0.1:{port}/private", 1)
    assert not proxied


def test_a_stream_that_changes_codec_is_given_up_and_frees_its_port(tmp_path, monkeypatch, video):
    monkeypatch.setattr(live, "NEXT_PICTURE_SECONDS", 0.5)
    monkeypatch.setattr(live, "TIMEOUT_SECONDS", 1)
    url = f"udp://127.0.0.1:{free_port('127.0.0.1')}"
    other = encode(
        tmp_path / "b.mp4", [each[:64] for each in FRAMES], "libx265", options=NO_B_FRAMES
    )
    with contextlib.closing(newest_pictures(live.LiveCamera(url, SourceOptions()))) as pictures:
        with broadcast(video, url, "mpegts"):
            assert next(pictures).pixels.shape == (128, 160)
        with broadcast(other, url, "mpegts"):
            assert (64, 160) in (each.pixels.shape for each in itertools.islice(pictures, 200))


def test_a_slow_reader_misses_frames_and_their_times_stay_true(video):
    url = f"udp://127.0.0.1:{free_port('127.0.0.1')}"
    camera = live.LiveCamera(url, SourceOptions())
    with broadcast(video, url, "mpegts"), contextlib.closing(newest_pictures(camera)) as pictures:
        start = next(pictures).position
        for _ in range(8):
            time.sleep(0.4)
            last = next(pictures).position
    assert last.number - start.number > 30
    assert last.stamp_ns - start.stamp_ns > 2 * SECOND
    assert abs(time.time_ns() - last.stamp_ns) < 2 * SECOND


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
    pictures = newest_pictures(live.LiveCamera(f"http://127.0.0.1:{port}", SourceOptions()))
    with mjpeg_server(FRAMES, port=port):
        start, _ = time.monotonic(), next(pictures)
    with mjpeg_server(FRAMES, port=port):
        *_, last = itertools.islice(pictures, 30)
    pictures.close()
    assert last.position.elapsed_ns / SECOND == pytest.approx(time.monotonic() - start, abs=0.5)
