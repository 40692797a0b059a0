"""The API and the client commands, against one real service."""

import itertools
import json
import shutil
import subprocess
import sys
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import cv2
import grpc
import numpy as np
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from irwatch.client import Client, Filter, TimeRange, frame_message
from irwatch.client.feeds import FileFeed
from irwatch.errors import BadInputError, DuplicateError, ForbiddenError, LimitError, NotFoundError
from irwatch.nuc.calibration import calibrate
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.images import write_image
from irwatch.sources.source import open_source
from irwatch.sources.timeline import timed
from irwatch.v1 import service_pb2 as api
from irwatch.v1 import types_pb2 as types
from tests.support.checks import SMALL, await_finished, await_progress, essence
from tests.support.commands import assert_one_line, irwatch, json_lines
from tests.support.service import Command, Recorder, Service
from tests.support.tools import IRWATCH, wait_for
from tests.support.video import make_clip
from workers.children import free_port, socket_url

GREY = np.full((64, 80), 9, np.uint8)


@pytest.fixture(scope="module")
def service(tmp_path_factory, clip):
    folder = tmp_path_factory.mktemp("api")
    shutil.copy(clip, folder)
    (folder / "site.yaml").write_text("retention: {live_results: 1000}\n")
    http_port = free_port("127.0.0.1")
    with Service(folder, "--config", folder / "site.yaml", "--http-port", http_port) as service:
        service.http_port = http_port
        yield service
        assert "Traceback" not in service.log.read_text()


@pytest.fixture
def client(service):
    yield service.client
    service.remove_cameras()


def pictures_of(source):
    with open_source(source) as opened:
        return [pixels for _, pixels in opened.pictures()]


def test_cameras_and_pushes_at_once_equal_the_single_process(service, client, clip, clip_results):
    at = ("--server", service.address)
    with ThreadPoolExecutor() as pool:
        pushes = [pool.submit(irwatch, "push", name, clip, *at) for name in ("p1", "p2")]
        assert irwatch("camera", "add", "f1", "clip.mp4", *at).returncode == 0
        assert irwatch("camera", "add", "f2", service.folder / "clip.mp4", *at).returncode == 0
        assert [push.result().returncode for push in pushes] == [0, 0]
    identities = []
    for name in ("f1", "f2", "p1", "p2"):
        camera = await_finished(service, name)
        assert (camera.frames_in, camera.frames_done, camera.frames_dropped) == (120, 120, 0)
        assert essence(client.detections(Filter(camera_ids=[name]))) == essence(clip_results)
        identities += [track.track_id for track in client.tracks(Filter(camera_ids=[name]))]
    assert len(identities) == len(set(identities)) == 8

    def boxes(frames):
        return [
            (f["frame_index"], [d["box"] for d in f["detections"]])
            for f in frames
            if f["detections"]
        ]

    assert boxes(json_lines("query", "--camera", "p1", *at)) == boxes(json_lines("track", clip))


@pytest.mark.parametrize("kind", ["raw8", "raw16", "png8", "png16", "jpeg"])
def test_each_kind_of_pushed_frame(client, pipeline, kind):
    pictures = pictures_of(f"sim:2?{SMALL}&frames=15&deep={kind.endswith('16')}")
    frames = pictures
    if not kind.startswith("raw"):
        frames = [
            cv2.imencode(".jpg" if kind == "jpeg" else ".png", each)[1].tobytes()
            for each in pictures
        ]
    results = list(client.push_frames(kind, frames))
    assert [result.frame_index for result in results] == list(range(15))
    assert len(results[-1].detections) == 2
    if kind != "jpeg":
        assert essence(results) == essence(
            pipeline.track(kind, timed((None, each) for each in pictures))
        )


def test_pushed_timestamps_become_capture_times(client):
    frames = [frame_message(GREY, stamp * 10**6) for stamp in (500, 510, 590)]
    times = [result.capture_time.ToMilliseconds() for result in client.push_frames("timed", frames)]
    assert list(np.diff(times)) == [10, 80]


def test_a_file_in_another_codec_is_pushed_as_pixels(client, pipeline, tmp_path):
    deep = make_clip(tmp_path / "deep.mkv", f"sim:2?{SMALL}&frames=20&deep=1")
    with open_source(str(deep)) as source:
        assert essence(client.push_file("deep", deep)) == essence(
            pipeline.track("deep", source.pictures())
        )


def test_an_interrupted_push_resumes_and_a_finished_one_follows_on(
    service, client, clip, clip_results
):
    feed, stop = FileFeed(clip), threading.Event()
    feed.opening.camera_id = "twice"

    def half():
        yield api.PushRequest(open=feed.opening)
        yield from itertools.islice(feed.requests(0), 50)
        stop.wait()

    call = client.stub.Push(half())
    next(each for each in call if each.result.frame_index == 40)
    call.cancel()
    stop.set()
    wait_for(lambda: service.camera("twice").reason == "no client is pushing")

    again = client.push_file("twice", clip)
    assert [result.frame_index for result in again] == list(range(again.resumed_from, 120))
    assert again.resumed_from > 40
    assert essence(client.detections(Filter(camera_ids=["twice"]))) == essence(clip_results)
    assert essence(client.push_file("twice", clip), first_index=120) == essence(clip_results)


def test_a_camera_added_again_never_repeats_an_index(service, client):
    for expected in (range(10), range(10, 20)):
        assert [result.frame_index for result in client.push_frames("again", [GREY] * 10)] == list(
            expected
        )
        assert service.camera("again").frames_done == 10
        client.remove_camera("again")


def test_a_loop_keeps_index_and_time_rising(service, client):
    recorder = Recorder(client)
    client.add_camera("loop", f"sim:0?{SMALL}&frames=7", loop=True)
    wait_for(lambda: len(recorder.of("loop")) > 30)
    results = recorder.of("loop")[:30]
    assert [result.frame_index for result in results] == list(range(30))
    assert set(np.diff([result.capture_time.ToNanoseconds() for result in results])) == {40_000_000}


def test_a_flat_picture_is_blind_not_a_clear_sky(client):
    responses = client.subscribe(Filter(camera_ids=["blind"]))
    next(responses)
    [sky] = pictures_of(f"sim:0?{SMALL}&frames=1&drones=0")
    assert [result.blind for result in client.push_frames("blind", [sky, GREY, sky])] == [
        False,
        True,
        False,
    ]
    states = (response.camera.state for response in responses if response.HasField("camera"))
    live = types.CAMERA_STATE_LIVE
    assert list(itertools.islice(states, 4)) == [
        live,
        types.CAMERA_STATE_BLIND,
        live,
        types.CAMERA_STATE_FINISHED,
    ]


def test_queries_filter_and_page(service, client, clip):
    results = [result for result in client.push_file("paged", clip) if result.detections]
    where = Filter(camera_ids=["paged"])
    request, pages = api.QueryDetectionsRequest(filter=where, page_size=7), []
    while not pages or request.page_token:
        pages.append(client.stub.QueryDetections(request))
        request.page_token = pages[-1].next_page_token
    assert [result for page in pages for result in page.results] == results
    assert len(pages[0].results) == 7
    assert (
        list(
            client.detections(
                where, TimeRange(start=results[10].capture_time, end=results[20].capture_time)
            )
        )
        == results[10:20]
    )
    assert not list(client.detections(Filter(camera_ids=["paged"], labels=["bird"])))

    track = next(client.tracks(where))
    path = list(client.path(track.track_id))
    assert len(path) == track.detection_count
    assert (path[0].frame_index, path[-1].frame_index) == (
        track.first_frame_index,
        track.last_frame_index,
    )
    at = ("--server", service.address)
    assert len(json_lines("query", "--track", track.track_id, *at)) == len(path)
    assert (
        len(json_lines("query", "--tracks", "--camera", "paged", "--since", "2020-01-01", *at)) == 2
    )


def test_a_subscription_resumes_from_its_cursor_or_says_what_it_missed(service, client):
    def subscribe(cursor):
        return client.subscribe(Filter(camera_ids=["resumed"]), cursor, include_empty=True)

    def indices(responses, count):
        results = (each.result.frame_index for each in responses if each.HasField("result"))
        return list(itertools.islice(results, count))

    start = next(subscribe("")).cursor
    list(client.push_frames("resumed", [GREY] * 20))
    tenth = next(each for each in subscribe(start) if each.result.frame_index == 9).cursor
    assert indices(subscribe(tenth), 10) == list(range(10, 20))
    with subprocess.Popen(
        [
            IRWATCH,
            "watch",
            "--json",
            "--all-frames",
            "--cursor",
            tenth,
            "--server",
            service.address,
        ],
        stdout=subprocess.PIPE,
    ) as watch:
        assert json.loads(watch.stdout.readline())["frame_index"] == 10
        watch.terminate()

    list(client.push_frames("resumed", [GREY] * 1500))
    wait_for(lambda: list(itertools.islice(subscribe(tenth), 2))[1].HasField("gap"))
    [first] = indices(subscribe(tenth), 1)
    assert indices(subscribe(tenth), 1520 - first)[-1] == 1519


def test_a_second_front_end_serves_the_same_cluster(service, client, clip, clip_results):
    url = socket_url((service.folder / "data" / "run").readlink(), "durable")
    port = free_port("127.0.0.1")
    with (
        Command(service.log, "frontend", "--redis-url", url, "--port", port),
        Client(f"127.0.0.1:{port}") as other,
    ):
        wait_for(other.status)
        assert essence(other.push_file("other", clip)) == essence(clip_results)
        assert list(other.detections(Filter(camera_ids=["other"]))) == list(
            client.detections(Filter(camera_ids=["other"]))
        )


def test_status_health_and_reflection(service, client):
    name = "<b>north</b> */ 'é' {x}"
    client.add_camera(name, f"sim:0?{SMALL}", realtime=True)
    await_progress(service, name)
    [status] = json_lines("status", "--server", service.address)
    assert [(each["camera_id"], each["state"]) for each in status["cameras"]] == [(name, "live")]
    assert sorted(each["stage"] for each in status["workers"] if each["cameras"] == [name]) == [
        "decode",
        "detect",
        "nuc",
        "track",
    ]
    assert {each["pid"] for each in status["workers"]} <= {each.pid for each in service.family()}
    assert name in irwatch("camera", "list", "--server", service.address).stdout

    with grpc.insecure_channel(service.address) as channel:
        check = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        assert check.status == health_pb2.HealthCheckResponse.SERVING
        assert (
            "irwatch.v1.IrwatchService" in ProtoReflectionDescriptorDatabase(channel).get_services()
        )
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert opener.open(f"http://127.0.0.1:{service.http_port}/readyz").status == 200


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (
            api.PushFrame(raw=api.RawImage(width=80, height=64, bits=8, data=b"x")),
            "5120 bytes, not 1",
        ),
        (api.PushFrame(raw=api.RawImage(width=1, height=1, bits=12, data=b"xx")), "8 or 16"),
        (api.PushFrame(raw=api.RawImage(width=60_000, height=60_000, bits=8)), "limit"),
        (api.PushFrame(encoded=b"not a picture"), "not a PNG"),
        (api.PushFrame(), "expected a frame"),
    ],
)
def test_a_bad_frame_ends_its_feed_after_the_good_ones(client, frame, words):
    results = []
    with pytest.raises(BadInputError, match=f"frame 2: .*{words}"):
        results.extend(client.push_frames("bad", [GREY, GREY, frame, GREY]))
    assert len(results) == 2


def test_bad_requests_get_their_status(service, client, clip):
    (service.folder / "empty.mp4").touch()
    (service.folder / "junk.mp4").write_bytes(b"junk" * 500)
    (service.folder / "link.mp4").symlink_to(clip)
    (service.folder / "list.mp4").write_text("ffconcat version 1.0\nfile link.mp4\n")
    (service.folder / "list.m3u8").write_text(
        f"#EXTM3U\n#EXT-X-TARGETDURATION:5\n#EXTINF:5,\n{clip}\n#EXT-X-ENDLIST\n"
    )
    (service.folder / "frames").mkdir()
    (service.folder / "frames" / "1.png").symlink_to(clip)
    client.add_camera("good", f"sim:0?{SMALL}", realtime=True)
    sources = {
        NotFoundError: ["missing.mp4", f"file:{clip}", f"concat:{clip}"],
        BadInputError: [
            "empty.mp4",
            "junk.mp4",
            "list.mp4",
            "list.m3u8",
            "",
            "a\0b",
            "sim:x",
            f"file://{clip}",
            "x" * 300,
        ],
        ForbiddenError: [str(clip), "link.mp4", "../clip.mp4", "frames"],
        LimitError: ["x" * 5000],
    }
    for error, names in sources.items():
        for name in names:
            with pytest.raises(error):
                client.add_camera("new", name)
    for error, request in [
        (DuplicateError, lambda: client.add_camera("good", "clip.mp4")),
        (DuplicateError, lambda: list(client.push_frames("good", [GREY]))),
        (BadInputError, lambda: client.add_camera("", "clip.mp4")),
        (BadInputError, lambda: client.add_camera("a\nb", "clip.mp4")),
        (BadInputError, lambda: list(client.push_frames("new", [GREY], frame_rate=-1))),
        (BadInputError, lambda: next(client.subscribe(cursor="yesterday"))),
        (BadInputError, lambda: next(client.subscribe(cursor="99999999999999-0"))),
        (BadInputError, lambda: next(client.detections(Filter(min_score=float("nan"))))),
        (BadInputError, lambda: client.scale("detect", 0)),
        (BadInputError, lambda: client.scale("paint", 1)),
        (NotFoundError, lambda: client.remove_camera("nobody")),
        (NotFoundError, lambda: next(client.path("nothing"))),
    ]:
        with pytest.raises(error):
            request()
    for call in (
        lambda: client.stub.QueryTracks(api.QueryTracksRequest(page_token="junk")),
        lambda: list(client.stub.Push(iter([api.PushRequest(frame=frame_message(GREY))]))),
    ):
        with pytest.raises(grpc.RpcError) as failure:
            call()
        assert failure.value.code() == grpc.StatusCode.INVALID_ARGUMENT

    at = ("--server", service.address)
    assert_one_line(irwatch("camera", "remove", "nobody", *at), "no camera 'nobody'")
    assert_one_line(
        irwatch("push", "new", service.folder / "junk.mp4", *at), "not a readable video"
    )
    assert [camera.camera_id for camera in client.cameras()] == ["good"]
    await_progress(service, "good")


def test_the_client_imports_neither_ray_nor_torch():
    code = "import sys, irwatch.client; print({'ray', 'torch', 'redis', 'cv2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_camera_has_its_own_calibration(service, client):
    noise = np.random.default_rng(0).integers(0, 4000, (128, 160), np.uint16)
    scene = Scene(SceneSettings(seed=3, width=160, height=128, drones=1, deep=True))
    for index in range(10):
        write_image(service.folder / "raw" / f"{index}.png", scene.render(index) + noise)
    calibrate([noise + 7000], [noise + 8000]).save(service.folder / "raw.nuc")
    with pytest.raises(BadInputError, match="calibration is for 160x128"):
        client.add_camera("raw", "sim:0", calibration="raw.nuc")
    with pytest.raises(ForbiddenError):
        client.add_camera("raw", "raw", calibration="../raw.nuc")
    client.add_camera("raw", "raw", calibration="raw.nuc")
    await_finished(service, "raw")
    assert [each.detection_count for each in client.tracks(Filter(camera_ids=["raw"]))] == [8]
