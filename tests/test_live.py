"""Network cameras, against real servers on loopback."""

import base64
import contextlib
import itertools
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.cameras import (
    MEDIAMTX,
    PASSWORD,
    RTSP_PASSWORD,
    USERNAME,
    RtspServer,
    broadcast,
    encode,
    mjpeg_server,
)
from benchmarks.harness import Recorder, Service, wait_for
from irwatch.errors import BadInputError, IrwatchError, UnavailableError
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources import live
from irwatch.sources.address import full_url, shown
from irwatch.sources.source import open_source
from irwatch.sources.timeline import timed
from irwatch.types import SECOND
from irwatch.v1.types_pb2 import CAMERA_STATE_DOWN, SourceOptions
from tests.support import assert_books_balance, assert_one_line, await_progress, irwatch, json_lines
from workers.children import free_port

needs_rtsp = pytest.mark.skipif(not MEDIAMTX, reason="needs mediamtx")
SCENE = Scene(SceneSettings(seed=3, width=160, height=128, drones=1, speed=0.1))
FRAMES = [SCENE.render(index) for index in range(50)]
# As typed, as in a URL, and as in a header, with or without the colon.
FORMS = ["p@ss", "p%40ss", "/#%1", "YWRtaW46cEBz"]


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


@needs_rtsp
def test_a_site_with_a_dead_camera_and_a_server_that_restarts(tmp_path, video):
    server = RtspServer(tmp_path)
    (tmp_path / "secret").write_text(f"{PASSWORD}\r\n")
    with contextlib.ExitStack() as stack:
        port = stack.enter_context(mjpeg_server(FRAMES))
        silent = stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        site = f"""cameras:
          - id: north
            source: rtsp://{USERNAME}:{RTSP_PASSWORD}@127.0.0.1:{server.port}/live
          - id: south
            source: http://127.0.0.1:{port}/private
            username: {USERNAME}
            password_file: secret
        """
        dead = f"""  - id: dead
            source: rtsp://{USERNAME}:{PASSWORD}@127.0.0.1:{silent}/live"""
        (tmp_path / "site.yaml").write_text(site + dead)
        service = stack.enter_context(
            Service(tmp_path, "--config", tmp_path / "site.yaml", "--cpus", 1)
        )
        recorder = Recorder(service.client)
        for _ in range(2):
            with server.showing(video):
                await_progress(service, "north", "south", frames=20)
            wait_for(lambda: service.camera("north").state == CAMERA_STATE_DOWN)
        wait_for(lambda: "nothing came" in service.camera("dead").reason)
        assert_books_balance(service, recorder, "north")
        lag = recorder.arrivals_ns[-1] - recorder.of("south")[-1].capture_time.ToNanoseconds()
        assert abs(lag) < 2 * SECOND
        times = [result.capture_time.ToNanoseconds() for result in recorder.of("north")]
        assert times == sorted(set(times))
        assert len([each for each in service.client.tracks() if each.camera_id == "south"]) == 1
        with pytest.raises(IrwatchError) as clash:
            list(service.client.push_frames("north", FRAMES))
        logs = [service.log, *(tmp_path / "data" / "run").resolve().glob("**/logs/*.*")]
        said = [str(service.client.status()), str(clash.value)]
        said += [path.read_text(errors="replace") for path in logs if path.is_file()]
        assert len(logs) > 9
        assert not any(form in text for form in FORMS for text in said)
        service.client.add_camera("added", "sim:0?frames=1")
        done = service.camera("south").frames_done

    (tmp_path / "site.yaml").write_text(site)
    with Service(tmp_path, "--config", tmp_path / "site.yaml", "--cpus", 0) as service:
        assert [each.camera_id for each in service.client.cameras()] == ["added", "north", "south"]
        assert service.camera("south").frames_done >= done
