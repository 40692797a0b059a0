"""Whatever stops a real service from watching is recorded, and everyone is told."""

import contextlib
import json
import resource
import socket
import sqlite3
import time

import grpc
import numpy as np
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from irwatch.client import CameraSetup, Point, Zone, frame_message
from irwatch.client.feeds import FrameFeed
from irwatch.errors import BadInputError
from irwatch.limits import MAX_ZONE_POINTS, MAX_ZONES
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.v1 import service_pb2 as api
from irwatch.v1.service_pb2_grpc import IrwatchServiceStub
from irwatch.v1.types_pb2 import CAMERA_STATE_FINISHED
from orchestrator.supervisor.leases import MAX_RECORDINGS
from tests.support.cameras import USERNAME, mjpeg_server
from tests.support.checks import SMALL, await_finished, await_progress
from tests.support.commands import irwatch, json_lines, needed
from tests.support.console import fetch
from tests.support.receivers import SECRET, broker, webhook
from tests.support.service import Service
from tests.support.tools import wait_for
from workers.children import allow_many_files, free_port

SCENE = Scene(SceneSettings(seed=1, width=160, height=128, drones=1, speed=0.3))
FRAMES = [SCENE.render(number) for number in range(40)]
SKY = f"sim:0?{SMALL}&drones=0&fps=10"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    needed("mosquitto")
    folder = tmp_path_factory.mktemp("coverage")
    hook, mqtt, http = (free_port("127.0.0.1") for _ in range(3))
    alerts = {
        "camera_seconds": 2,
        "webhooks": [{"url": f"http://127.0.0.1:{hook}/", "secret": SECRET}],
        "mqtt": [{"url": f"mqtt://127.0.0.1:{mqtt}"}],
    }
    (folder / "site.yaml").write_text(json.dumps({"alerts": alerts, "http_port": http}))
    usual_limit = ["prlimit", f"--nofile=1024:{resource.getrlimit(resource.RLIMIT_NOFILE)[1]}"]
    with (
        webhook(hook, hooked := []),
        broker(mqtt, [], availability := []),
        Service(folder, "--config", folder / "site.yaml", "--cpus", 1, prefix=usual_limit) as site,
    ):
        site.hooked, site.availability, site.http_port = hooked, availability, http
        yield site
    assert "Traceback" not in site.log.read_text()


@pytest.fixture
def site(running):
    yield running
    running.remove_cameras()


def causes(site, name):
    return [each.cause for each in site.client.coverage([name])]


def await_watched(site, name):
    wait_for(lambda: causes(site, name)[:1] == ["watched"])


def told(site, name):
    return [
        (e["event"], e["alert"]["kind"]) for e in site.hooked if e["alert"]["camera_id"] == name
    ]


def test_a_killed_worker_is_a_gap_in_every_interface(site):
    at = ("--server", site.address)
    site.client.add_camera("north", SKY, realtime=True)
    await_watched(site, "north")
    psutil.Process(site.worker("detect", "north").pid).kill()
    wait_for(lambda: causes(site, "north")[:2] == ["watched", "worker_fault"])
    gap = json_lines("coverage", "--gaps", "--camera", "north", *at)[0]
    assert (gap["cause"], gap["start_time"] < gap["end_time"]) == ("worker_fault", True)
    table = irwatch("status", *at).stdout
    assert "worker_fault" in table and "a detect worker on" in table
    families = text_string_to_metric_families(fetch(site, "/metrics").text)
    samples = {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}
    assert 0 < samples["irwatch_camera_watched_ratio", "north"] < 1
    lost = samples["irwatch_camera_coverage_seconds", "north", "worker_fault"]
    request = api.GetTimelineRequest(whole_coverage=True, filter={"camera_ids": ["north"]})
    spans = site.client.stub.GetTimeline(request).spans
    assert sum(each.coverage["worker_fault"] for each in spans) == pytest.approx(lost, abs=0.1)


def test_a_camera_that_is_black_most_of_the_time_alerts_once(site):
    np.save(site.folder / "black.npy", FRAMES[:15] + [np.zeros_like(FRAMES[0])] * 35)
    start = time.time()
    site.client.add_camera("flicker", "black.npy", realtime=True, loop=True)
    wait_for(lambda: ("raised", "camera_blind") in told(site, "flicker"))
    await_progress(site, "flicker", frames=110)
    [alert] = [each for each in site.client.alerts(["flicker"]) if each.kind == "camera_blind"]
    first = [each for each in site.client.coverage(["flicker"]) if each.cause == "blind"][-1]
    assert not alert.HasField("end_time")
    assert start < alert.start_time.ToMilliseconds() / 1000
    assert abs(alert.start_time.ToMilliseconds() - first.start_time.ToMilliseconds()) < 100


def test_a_wrong_password_is_tried_once_and_is_a_problem(site):
    with mjpeg_server(FRAMES, requests=(requests := [])) as port:
        site.client.add_camera("locked", f"http://{USERNAME}:wrong@127.0.0.1:{port}/private")
        wait_for(lambda: "refused the login" in site.camera("locked").reason)
        tries = len(requests)
        wait_for(lambda: ("raised", "camera_down") in told(site, "locked"))
        assert len(requests) == tries
    assert "camera 'locked' is down" in " ".join(site.client.status().problems)


def test_a_replay_is_stored_and_marked_but_only_a_live_push_is_sent(site):
    responses = site.client.subscribe_alerts(["old", "now"])
    next(responses)
    list(site.client.push_frames("old", FRAMES))
    paced = (time.sleep(0.04) or each for each in FRAMES)
    list(site.client.push_frames("now", paced, live=True))
    assert next(each for each in responses if each.event.event).event.alert.camera_id == "now"
    wait_for(lambda: ("ended", "target") in told(site, "now"))
    assert told(site, "old") == causes(site, "old") == []
    assert [each.replay for each in site.client.alerts(["old"])] == [True]
    assert "Replay: Drone seen by old" in irwatch("alerts", "--server", site.address).stdout


@pytest.mark.parametrize("step", [40, 40_000])
def test_timestamps_in_the_wrong_unit_are_refused(site, step):
    frames = [frame_message(each, number * step) for number, each in enumerate(FRAMES)]
    with pytest.raises(BadInputError, match="timestamp_ns is in nanoseconds"):
        list(site.client.push_frames("units", frames))


@pytest.mark.parametrize("is_removed", [False, True])
@pytest.mark.parametrize("ahead", [7200, 73 * 365 * 86_400])
def test_a_dated_push_dates_no_later_one(site, is_removed, ahead):
    feed = FrameFeed(FRAMES[:2], 25, live=False)
    feed.opening.start_time.seconds = int(time.time() + ahead)
    list(site.client.push("dated", feed))
    if is_removed:
        site.client.remove_camera("dated")
    later, _ = site.client.push_frames("dated", FRAMES[:2])
    assert later.capture_time.seconds < time.time() + 60


def test_an_alert_store_that_cannot_be_written_is_not_ready(site):
    wait_for(lambda: site.availability[-1:] == ["online"] and fetch(site, "/readyz").status == 200)
    with contextlib.closing(sqlite3.connect(site.folder / "data/alerts.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        wait_for(lambda: fetch(site, "/readyz").status == 503)
        wait_for(lambda: "alerts are held up" in " ".join(site.client.status().problems))
        wait_for(lambda: site.availability[-1] == "offline")
    wait_for(lambda: site.availability[-1] == "online" and site.client.status().ready)


def test_connections_that_say_nothing_keep_nobody_out(site):
    allow_many_files()
    with contextlib.ExitStack() as stack:
        for port, start in ((site.port, b""), (site.http_port, b"GET /readyz HTTP/1.1\r\nHo")):
            idle = [socket.create_connection(("127.0.0.1", port)) for _ in range(1100)]
            for each in idle:
                stack.enter_context(each).sendall(start)
        assert json_lines("status", "--server", site.address)[0]["workers"]
        assert fetch(site, "/healthz").status == 200
        idle[-1].settimeout(60)
        assert idle[-1].recv(1) == b""


def test_large_setups_leave_the_status_small(site):
    turns = np.linspace(0, 6, MAX_ZONE_POINTS)
    points = [Point(x=0.5 + np.cos(each) / 3, y=0.5 + np.sin(each) / 3) for each in turns]
    setup = CameraSetup(zones=[Zone(name=f"z{n}", points=points) for n in range(MAX_ZONES)])
    for number in range(14):
        site.client.add_camera(f"large {number}", f"{SKY}&frames=1", setup=setup)
    with grpc.insecure_channel(site.address) as channel:  # It takes 4 MiB.
        cameras = IrwatchServiceStub(channel).GetStatus(api.GetStatusRequest()).cameras
    assert sum(each.HasField("omitted_setup") for each in cameras) == 13
    assert all(each.setup == setup for each in site.client.cameras())


def test_recordings_take_turns(site):
    names = [f"clip {number:02}" for number in range(MAX_RECORDINGS + 2)]
    for name in names[:-2]:
        site.client.add_camera(name, f"{SKY}&frames=1000000")
    for name in names[-2:]:
        site.client.add_camera(name, f"{SKY}&frames=3")
    wait_for(lambda: "waiting for other recordings" in site.camera(names[-1]).reason)
    site.client.remove_camera(names[0])
    assert await_finished(site, names[-1]).frames_done == 3
    assert site.camera(names[-2]).state == CAMERA_STATE_FINISHED
