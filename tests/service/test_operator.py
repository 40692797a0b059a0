"""Poses, zones, previews, alerts, metrics and the examples, against one real service."""

import contextlib
import csv
import io
import itertools
import json
import os
import queue
import re
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from irwatch.client import CameraSetup, Filter, Pose, Rule
from irwatch.errors import BadInputError, NotFoundError
from irwatch.simulation.scene import Scene, SceneSettings
from orchestrator.console.metrics import render_metrics
from tests.support.checks import SMALL, await_finished, await_progress
from tests.support.commands import assert_one_line, irwatch, json_lines, needed
from tests.support.footage import strip
from tests.support.receivers import SECRET, broker, webhook
from tests.support.service import Service
from tests.support.tools import ROOT, wait_for
from workers.children import free_port, spawn, stop
from workers.transport.connection import connect

SITE = """
log_format: json
cameras:
  - id: declared
    source: sim:0?width=160&height=128&drones=0&frames=3
    pose: {{heading: 45, horizontal_fov: 30}}
alerts:
  camera_seconds: 1
  rules: [{{name: the site's, labels: drone}}]
  webhooks: [{{url: "http://127.0.0.1:{hook}/in?key=hidden", secret_file: hook.secret}}]
  mqtt: [{{url: "mqtt://127.0.0.1:{broker}"}}]
"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("operator")
    ports = {"hook": free_port("127.0.0.1"), "broker": free_port("127.0.0.1")}
    (folder / "hook.secret").write_text(SECRET + "\r\n")
    (folder / "site.yaml").write_text(SITE.format(**ports))
    with Service(folder, "--config", folder / "site.yaml", "--cpus", 1) as service:
        service.ports, service.at = ports, ("--server", service.address)
        yield service
    lines = [json.loads(line) for line in service.log.read_text().splitlines()]
    assert any(each.get("camera_id") == "declared" and each.get("state") for each in lines)
    assert not re.search("hidden|Traceback", service.log.read_text())


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_UNCHANGED)


def test_a_new_pose_or_mask_holds_for_the_very_next_frame(service):
    client, waiting = service.client, queue.Queue()
    scene = Scene(SceneSettings(width=160, height=128, drones=1))
    setup = CameraSetup(pose=Pose(horizontal_fov=1))
    results = iter(client.push_frames("mount", iter(waiting.get, None), setup=setup))

    def step(number):
        waiting.put(cv2.imencode(".png", scene.render(number))[1].tobytes())
        return next(results)

    seen = [step(number) for number in range(20)]
    for number in range(20, 30):
        client.set_pose("mount", Pose(heading=number * 10, tilt=20, horizontal_fov=1))
        seen.append(step(number))
        assert seen[-1].detections[0].bearing.azimuth == pytest.approx(number * 10, abs=0.6)
    client.set_zones("mount", [strip("all", 0, 1, ignore=True)])
    assert not step(30).detections
    client.set_zones("mount", [strip("all", 0, 1)])
    client.set_pose("mount", None)
    seen.append(step(31))
    [last] = seen[-1].detections
    assert (last.zones, last.HasField("bearing")) == (["all"], False)
    waiting.put(None)
    assert not list(results)
    assert list(client.path(last.track_id)) == [each for each in seen if each.detections]
    with pytest.raises(BadInputError, match="no alert zone"):
        client.set_zones("mount", [], [Rule(name="r", zones=["all"])])
    with pytest.raises(NotFoundError):
        client.set_pose("nobody", None)


def test_previews_are_in_step_and_made_only_while_watched(service):
    name = "<b>north</b> *"
    service.client.add_camera(
        name, f"sim:1?{SMALL}&drones=1&bias=0.2&deep=1&speed=3", realtime=True
    )
    await_progress(service, name, frames=20)
    durable = connect(f"unix://{(service.folder / 'data/run').readlink()}/durable.sock")
    with contextlib.closing(service.client.previews([name], detail=True)) as previews:
        for preview in itertools.islice((p for p in previews if p.result.detections), 3):
            corrected, box = decoded(preview.corrected), preview.result.detections[0].box
            assert corrected.shape == decoded(preview.raw).shape == (128, 160)
            peaks = cv2.subtract(corrected, cv2.medianBlur(corrected, 15))[:90]
            x, y = cv2.minMaxLoc(peaks)[3]
            assert box.x - 2 <= x <= box.x + box.width + 2
            assert box.y - 2 <= y <= box.y + box.height + 2
            assert preview.bias_low < -50 < 50 < preview.bias_high
    wait_for(lambda: not durable.pubsub_channels("*preview*"))

    camera = wait_for(lambda: service.camera(name).frame_rate and service.camera(name))
    assert camera.latency_seconds > 0
    [track] = service.client.tracks(Filter(camera_ids=[name]), with_thumbnails=True)
    assert decoded(track.thumbnail)[32:64, 32:64].max() > 240

    families = text_string_to_metric_families(render_metrics(service.client.status()).decode())
    samples = {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}
    assert samples["irwatch_frames_done_total", name] >= 20
    assert samples["irwatch_camera_state", name, "live"] == 1
    assert samples["irwatch_latency_seconds_count", "detect"] > 0
    deployed = "".join(p.read_text() for p in (ROOT / "deploy").glob("[gp]r*"))
    assert set() < set(re.findall(r"irwatch_\w+", deployed)) <= {key[0] for key in samples}
    service.client.remove_camera(name)


def test_the_commands(service, tmp_path):
    at, name = service.at, "=east"
    zone = {"name": "sky", "points": [[0, 0], [1, 0], [1, 1], [0, 1]]}
    setup = {"pose": {"horizontal_fov": 10, "heading": 90}, "zones": [zone]}
    (tmp_path / "setup.yaml").write_text(yaml.safe_dump(setup))
    source = (f"sim:1?{SMALL}&drones=1&frames=30", "--setup", tmp_path / "setup.yaml")
    assert irwatch("camera", "add", name, *source, *at).returncode == 0
    await_finished(service, name)
    served = json_lines("query", "--camera", name, *at)
    local = [each for each in json_lines("track", *source) if each["detections"]]
    for key in ("bearing", "alert"):
        assert [f["detections"][0][key] for f in served] == [f["detections"][0][key] for f in local]

    def export(format, *options):
        return irwatch("query", "--camera", name, "--format", format, *options, *at).stdout

    rows = list(csv.DictReader(io.StringIO(export("csv"))))
    assert len(rows) == len(served) > 10
    assert (rows[0]["camera_id"], rows[0]["zones"]) == ("'=east", "sky")
    assert float(rows[0]["azimuth"]) == served[0]["detections"][0]["bearing"]["azimuth"]
    assert len(export("csv", "--tracks").splitlines()) == 2
    first = export("mot").split(",")
    assert first[:3] == [str(served[0]["frame_index"] + 1), "1", rows[0]["x"]]
    assert_one_line(irwatch("query", "--format", "mot", *at), "one camera")

    (tmp_path / "pose.yaml").write_text("pose: {horizontal_fov: 9, heading: 90}")
    assert irwatch("camera", "zones", name, tmp_path / "pose.yaml", *at).returncode == 0
    assert service.camera(name).setup.zones[0].name == "sky"
    [pose] = json_lines("camera", "pose", name, "--tilt", 5, *at)
    assert (pose["heading"], pose["tilt"], pose["horizontal_fov"]) == (90, 5, 9)
    assert_one_line(irwatch("camera", "pose", name, "--fov", 200, *at), "horizontal_fov")
    [alert] = json_lines("alerts", "--camera", name, *at)
    assert re.fullmatch(r"Drone seen by =east in sky, at azimuth \d+°, .*", alert["summary"])
    assert "end_time" in alert
    assert alert["detection"] == next(d for f in served for d in f["detections"] if d["alert"])


def test_the_examples(service, tmp_path):
    def example(name, *arguments):
        return [sys.executable, ROOT / "examples" / name, *arguments, service.address]

    subscribe = example("subscribe.py", tmp_path / "cursor")
    first = spawn(subscribe, stdout=subprocess.DEVNULL)
    wait_for((tmp_path / "cursor").exists)
    stop(first)
    pushed = subprocess.check_output(example("push_numpy.py"), text=True).splitlines()
    assert len(pushed) > 30
    assert all(78 < float(line.split()[2]) < 102 for line in pushed)
    second = spawn(subscribe, stdout=subprocess.PIPE, text=True)
    resumed = list(itertools.islice(second.stdout, len(pushed)))
    stop(second)
    assert [line.split()[1] for line in resumed] == [line.split()[0] for line in pushed]
    path = {"PATH": f"{Path(needed('grpcurl')).parent}:{os.environ['PATH']}"}
    answer = subprocess.check_output([ROOT / "examples/query.sh", service.address], env=path)
    assert [each["detection_count"] for each in json.loads(answer)["tracks"]] == [str(len(pushed))]


def test_alerts_outlast_a_crash_and_their_receivers_outage(service):
    needed("mosquitto")
    client, name = service.client, "gate/#1"
    responses = client.subscribe_alerts([name, "covered"])
    next(responses)
    stream = (each for each in responses if each.event.event in ("raised", "ended"))
    client.add_camera(name, f"sim:0?{SMALL}&drones=1&speed=0.3", realtime=True)
    client.set_zones("declared", [strip("drawn", 0, 1)])
    start = next(stream).event
    assert (start.event, start.alert.kind, start.alert.rule) == ("raised", "target", "the site's")
    wait_for(lambda: len(client.status().problems) == 2)

    service.process.kill()
    service.process.wait()
    hooked, published = [], []
    with webhook(service.ports["hook"], hooked), broker(service.ports["broker"], published):
        service.start()
        service.await_ready()
        await_progress(service, name, frames=20)
        client.remove_camera(name)
        end = next(stream).event
        assert (end.event, end.alert.alert_id) == ("ended", start.alert.alert_id)

        np.save(service.folder / "flat.npy", np.full((3, 64, 64), 255, np.uint8))
        client.add_camera("covered", "flat.npy", realtime=True, loop=True)
        blind = next(stream).event
        assert (blind.alert.kind, "saturated" in blind.alert.summary) == ("camera_blind", True)
        wait_for(
            lambda: all(
                got and got[-1]["event_id"] == blind.event_id for got in (hooked, published)
            )
        )
        wait_for(
            lambda: [p[:25] for p in client.status().problems] == ["camera 'covered' is blind"]
        )

    sent = {each.alert_id for each in client.alerts() if not each.replay}
    for got in (hooked, published):
        ours = [
            each
            for each in got
            if each["alert"]["camera_id"] == name and each["event"] != "updated"
        ]
        assert [each["event_id"] for each in ours] == [start.event_id, end.event_id]
        assert {each["alert"]["alert_id"] for each in got} == sent
    assert (hooked[0]["path"], ours[0]["topic"]) == ("/in?key=hidden", "irwatch/alerts/gate%2F%231")
    declared = service.camera("declared").setup
    assert (declared.pose.heading, declared.zones[0].name) == (45, "drawn")
