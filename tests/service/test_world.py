"""Three cameras on one drone: its fixes, its incident, and the systems that hear of it."""

import contextlib
import itertools
import json
import math
import re
import signal
import time
import uuid
import zipfile
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest

from irwatch.geometry import earth
from irwatch.simulation.world import ORIGIN, World
from irwatch.types import SECOND
from irwatch.v1.setup_pb2 import Place
from irwatch.v1.world_pb2 import GetMapRequest
from tests.support.commands import json_lines, output
from tests.support.onvif import PASSWORD, USERNAME, onvif_camera
from tests.support.peers import TASK, sapient_node, tak_server
from tests.support.receivers import SECRET, broker, webhook
from tests.support.service import Service, kill_family
from tests.support.tools import wait_for
from tests.support.worlds import world_cameras
from workers.children import free_port

CAMERAS = world_cameras()
MOUNT = {"latitude": ORIGIN.latitude - 0.001, "longitude": ORIGIN.longitude, "altitude": 12}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    heard = {name: [] for name in ("tcp", "tls", "sapient", "mqtt", "hooked")}
    mqtt_port, hook_port, dead_port = (free_port("127.0.0.1") for _ in range(3))
    with contextlib.ExitStack() as stack:
        stack.enter_context(broker(mqtt_port, heard["mqtt"]))
        stack.enter_context(webhook(hook_port, heard["hooked"]))
        mount = stack.enter_context(onvif_camera())
        servers = [
            stack.enter_context(
                tak_server(tmp_path_factory.mktemp(name), heard[name], name == "tls")
            )
            for name in ("tcp", "tls")
        ]
        follower = {"url": f"onvif://127.0.0.1:{mount.port}", "place": MOUNT, "follow": True}
        outputs = {
            "cot": [*servers, {"url": f"tcp://127.0.0.1:{dead_port}"}],
            "sapient": [stack.enter_context(sapient_node(heard["sapient"])) | {"rate": 10}],
            "mqtt": [{"url": f"mqtt://127.0.0.1:{mqtt_port}", "topic": "irwatch/alerts/tracks"}],
            "onvif": [
                follower | {"username": USERNAME, "password": PASSWORD, "fov_range": [50, 3]}
            ],
        }
        hook = {"url": f"http://127.0.0.1:{hook_port}/", "secret": SECRET}
        settings = {"cameras": CAMERAS, "outputs": outputs, "alerts": {"webhooks": [hook]}}
        (folder / "site.yaml").write_text(json.dumps(settings))
        service = stack.enter_context(
            Service(folder, "--config", folder / "site.yaml", "--cpus", 1)
        )
        service.heard, service.mount, service.dead_port = heard, mount, dead_port
        yield service
    assert "Traceback" not in service.log.read_text()


def next_fix(site):
    def fixes():
        for situation in itertools.islice(site.client.situations(fixes_only=True), 20):
            yield from (each for each in situation.fixes if len(each.sources) == 3)

    return wait_for(lambda: next(fixes(), None))


def miss(latitude, longitude, altitude, seconds):
    found = earth.local_points(ORIGIN, earth.points_at(latitude, longitude, altitude))
    return np.linalg.norm(found - World(1, 1).at(seconds)[0])


def test_the_drone_is_located_stored_and_exported(site):
    fix, at = next_fix(site), ("--server", site.address)
    assert miss(fix.latitude, fix.longitude, fix.altitude, fix.time.ToNanoseconds() / SECOND) < 5
    assert fix in site.client.fixes(fix.target_id)
    assert fix.target_id in [each["target_id"] for each in json_lines("targets", *at)]
    [path] = json.loads(output("targets", fix.target_id[:8], "--format", "geojson", *at))[
        "features"
    ]
    assert [fix.longitude, fix.latitude] in [each[:2] for each in path["geometry"]["coordinates"]]
    kml = ElementTree.fromstring(output("targets", "--format", "kml", *at))
    assert kml.find(".//{http://www.opengis.net/kml/2.2}Placemark") is not None


def test_three_cameras_make_one_incident_and_its_evidence_has_the_path(site):
    def lasting():
        found = [
            each for each in site.client.alerts(kinds=["target"]) if not each.HasField("end_time")
        ]
        is_one = len({each.incident_id for each in found}) == 1
        return is_one and sorted(each.follows for each in found) == [False, True, True] and found

    alert = next(each for each in wait_for(lasting) if not each.follows)
    wait_for(lambda: alert.alert_id in [each["alert"]["alert_id"] for each in site.heard["hooked"]])
    assert not any(each["alert"].get("follows") for each in site.heard["hooked"])
    site.client.review(alert.alert_id)
    assert all(each.HasField("review") for each in site.client.alert(alert.alert_id).related)
    wait_for(lambda: site.client.alert(alert.alert_id).fixes)
    site.client.save_evidence(alert.alert_id, site.folder / "evidence.zip")
    kinds = {
        name.rpartition(".")[2] for name in zipfile.ZipFile(site.folder / "evidence.zip").namelist()
    }
    assert {"geojson", "kml"} <= kinds


@pytest.mark.parametrize("transport", ["tcp", "tls"])
def test_a_tak_server_passes_on_the_target_and_the_sensors(site, transport):
    events = site.heard[transport]
    event = wait_for(lambda: [each for each in events if each.get("type") == "a-u-A-M-H-Q"])[-1]
    point = event.find("point")
    assert float(point.get("lat")) == pytest.approx(ORIGIN.latitude, abs=0.001)
    assert 20 < float(point.get("hae")) < 60
    sensors = {
        e.find("*/contact").get("callsign") for e in events if e.find("*/sensor") is not None
    }
    assert {each["id"] for each in CAMERAS} <= sensors


def test_sapient_messages_keep_the_rules_of_the_reference_middleware(site):
    def located():
        return [m for _, m in site.heard["sapient"] if m.detection_report.HasField("location")]

    wait_for(lambda: len(located()) > 10)
    place, seconds = located()[-1].detection_report.location, located()[-1].timestamp.seconds
    assert miss(place.y, place.x, place.z, seconds) < 25
    nodes = {}
    for arrival_ns, message in list(site.heard["sapient"]):
        nodes.setdefault(message.node_id, []).append(message)
        assert message.timestamp.ToNanoseconds() <= arrival_ns
    assert len(nodes) == len(CAMERAS) + 1
    for name, own in nodes.items():
        assert str(uuid.UUID(name, version=4)) == name
        assert own[0].HasField("registration")
        assert any(each.HasField("status_report") for each in own)
        assert any(each.task_ack.task_id == TASK for each in own)
        reports = [each for each in own if each.HasField("detection_report")]
        for each in reports:
            assert re.fullmatch("[0-7][0-9A-HJKMNP-TV-Z]{25}", each.detection_report.object_id)
        times = sorted({each.timestamp.ToNanoseconds() for each in reports})
        assert all(b - a >= 0.08 * SECOND for a, b in itertools.pairwise(times))


def test_a_broker_follows_the_target_and_a_dead_receiver_is_a_problem(site):
    wait_for(lambda: len({json.dumps(each["fixes"]) for each in site.heard["mqtt"]}) > 5)
    assert any(f"{site.dead_port} fails" in each for each in site.client.status().problems)


def test_a_mount_is_pointed_at_the_drone(site):
    def is_aimed():
        point = earth.point_of(next_fix(site))
        azimuth, elevation = earth.angles_of(earth.local_points(Place(**MOUNT), point))
        turn = math.remainder(180 * site.mount.pan - azimuth, 360)
        return math.hypot(turn, 90 * site.mount.tilt - elevation) < 4 and site.mount.zoom > 0

    assert wait_for(is_aimed)


def test_a_cameras_pose_follows_its_mount_and_a_reload_brings_a_picture(site):
    settings = json.loads((site.folder / "site.yaml").read_text())
    cv2.imwrite(str(site.folder / "ground.png"), np.zeros((8, 8), np.uint8))
    corners = {"north_west": [54.51, 3.49], "south_east": [54.49, 3.51]}
    with onvif_camera() as dome:
        dome.pan, dome.tilt, dome.zoom = 0.25, 0.1, 1
        site.client.add_camera("dome", "sim:1?width=64&height=64&fps=2&drones=0", realtime=True)
        login = {
            "url": f"onvif://127.0.0.1:{dome.port}",
            "username": USERNAME,
            "password": PASSWORD,
        }
        mount = {"camera": "dome", "heading": 90, "fov_range": [50, 5]} | login
        changed = settings | {
            "outputs": {"onvif": [mount]},
            "map": {"picture": "ground.png"} | corners,
        }
        (site.folder / "site.yaml").write_text(json.dumps(changed))
        site.process.send_signal(signal.SIGHUP)
        wait_for(lambda: site.camera("dome").setup.pose.heading == 135)
        pose = site.camera("dome").setup.pose
    assert (pose.tilt, pose.horizontal_fov) == pytest.approx((9, 5))
    ground = site.client.stub.GetMap(GetMapRequest(with_picture=True))
    assert ground.picture == (site.folder / "ground.png").read_bytes()
    site.client.remove_camera("dome")


def test_a_stored_target_and_the_poses_outlast_a_crash(site):
    fix = next_fix(site)
    assert fix in site.client.fixes(fix.target_id)
    kill_family(site)
    site.start()
    site.await_ready()
    assert fix in site.client.fixes(fix.target_id)
    assert next_fix(site).time.seconds > time.time() - 30
    assert len(list(site.client.poses(CAMERAS[0]["id"]))) == 1
