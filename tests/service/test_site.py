"""Changing a running site: edits, reloads, its export and its backup."""

import signal

import cv2
import pytest

from irwatch.client import CameraSetup, Filter, Pose, Rule, SourceOptions
from irwatch.errors import BadInputError, DuplicateError, ForbiddenError
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.v1 import service_pb2 as api
from irwatch.v1.types_pb2 import CAMERA_STATE_FINISHED
from tests.support.cameras import FORMS, PASSWORD, USERNAME, mjpeg_server
from tests.support.checks import SMALL, await_finished, await_progress
from tests.support.commands import assert_one_line, irwatch, json_lines
from tests.support.footage import strip
from tests.support.receivers import SECRET, webhook
from tests.support.service import Service
from tests.support.tools import wait_for
from workers.children import free_port

SCENE = Scene(SceneSettings(seed=1, width=160, height=128, drones=1, speed=0.3))
FRAMES = [SCENE.render(number) for number in range(60)]
SETUP = CameraSetup(
    pose=Pose(heading=45, horizontal_fov=20),
    zones=[strip("all", 0, 1)],
    rules=[Rule(name="any", zones=["all"])],
)
DRONE = f"sim:1?{SMALL}&drones=1&speed=0.3"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "site.yaml").write_text("cameras: []")
    with Service(folder, "--config", folder / "site.yaml", "--cpus", 1) as service:
        service.at = ("--server", service.address)
        yield service
    assert not any(each in service.log.read_text() for each in [*FORMS, "Traceback"])


@pytest.fixture
def client(service):
    yield service.client
    service.remove_cameras()


def reload(service, text, outcome="the site file was reloaded"):
    before = service.log.read_text().count(outcome)
    (service.folder / "site.yaml").write_text(text)
    service.process.send_signal(signal.SIGHUP)
    wait_for(lambda: service.log.read_text().count(outcome) > before)


def test_a_camera_is_tested_and_then_edited_and_keeps_all_that_it_has(service, client, tmp_path):
    (tmp_path / "secret").write_text(PASSWORD)
    with mjpeg_server(FRAMES) as old, mjpeg_server(FRAMES) as new:
        add = ("camera", "add", "gate", f"http://{USERNAME}:wrong@127.0.0.1:{old}/private")
        assert "check its username and password" in irwatch(*add, *service.at).stderr
        client.set_zones("gate", SETUP.zones, SETUP.rules)
        client.set_pose("gate", SETUP.pose)
        wait_for(lambda: "refused the login" in str(list(client.coverage("gate"))))
        json_lines("camera", "edit", "gate", "--password-file", tmp_path / "secret", *service.at)
        alert = wait_for(lambda: [each for each in client.alerts("gate") if each.rule])[-1]
        rows = list(client.path(alert.detection.track_id))

        source = f"http://127.0.0.1:{new}/private"
        camera = client.update_camera("gate", new_camera_id=" east ", source=source, password="***")
        assert (camera.camera_id, camera.source, camera.setup) == ("east", source, SETUP)
        await_progress(service, "east")
        shown = ("--picture", tmp_path / "a.jpg", *service.at)
        assert "160x128" in irwatch("camera", "add", "b", f"http://127.0.0.1:{new}", *shown).stderr
        assert cv2.imread(str(tmp_path / "a.jpg")).shape[:2] == (128, 160)
    stored = list(client.detections(Filter(camera_ids=["east"], labels=["Drone", "UNKNOWN"])))
    assert [r.detections for r in stored[: len(rows)]] == [r.detections for r in rows]
    assert alert.alert_id in [each.alert_id for each in client.alerts("east")]
    assert "refused the login" in str(list(client.coverage("east")))
    assert not [*client.tracks(Filter(camera_ids=["gate"])), *client.alerts("gate")]
    with pytest.raises(DuplicateError):
        client.update_camera("east", new_camera_id="b")
    for where, words in (
        ({"labels": ["drones"]}, "one of"),
        ({"camera_ids": list("east")}, "list"),
    ):
        with pytest.raises(BadInputError, match=words):
            list(client.tracks(Filter(**where)))


def test_a_renamed_recording_stays_finished_with_its_last_picture(service, client):
    client.add_camera("clip", f"{DRONE}&frames=30")
    await_finished(service, "clip")
    assert client.update_camera("clip", new_camera_id="old").state == CAMERA_STATE_FINISHED
    request = api.GetCameraRequest(camera_id="old", with_picture=True)
    wait_for(lambda: client.stub.GetCamera(request).picture.result.frame_index == 29)
    assert client.camera("old").frames_done == 30


def test_a_file_with_only_rules_or_only_zones_leaves_the_others(service, client, tmp_path):
    client.add_camera("clip", f"{DRONE}&frames=1", setup=SETUP)
    (tmp_path / "rules.yaml").write_text("rules: [{name: h, labels: helicopter, zones: all}]")
    run = irwatch("camera", "zones", "clip", tmp_path / "rules.yaml", *service.at, input="")
    assert "Drones will no longer alert anywhere" in run.stderr
    assert run.stdout == "Any helicopter in 'all', by rule 'h'.\n"
    (tmp_path / "zones.yaml").write_text("zones: [{name: b, points: [[0, 0], [1, 0], [1, 1]]}]")
    run = irwatch("camera", "zones", "clip", tmp_path / "zones.yaml", *service.at)
    assert_one_line(run, "the rule 'h' names 'all', which is no alert zone")
    setup = client.camera("clip").setup
    assert (setup.zones, setup.rules[0].name) == (SETUP.zones, "h")


def test_a_reload_changes_only_what_the_file_changes(service, client):
    port = free_port("127.0.0.1")
    with mjpeg_server(FRAMES, requests=(requests := [])) as camera, webhook(port, hooked := []):
        steady = f"cameras:\n- {{id: steady, source: 'http://127.0.0.1:{camera}/'}}\n"
        reload(service, steady + f"- {{id: gone, source: '{DRONE}'}}\n")
        await_progress(service, "steady")
        client.set_zones("steady", SETUP.zones)
        with pytest.raises(ForbiddenError, match="site file owns"):
            client.update_camera("steady", loop=True)

        reload(service, steady + "- {id: typo, source: missing.mp4}", "was not taken on")
        assert [each.camera_id for each in client.cameras()] == ["gone", "steady"]
        assert "missing.mp4" in " ".join(client.status().problems)

        hook = f"{{url: 'http://127.0.0.1:{port}', secret: \"{SECRET}\"}}"
        reload(service, steady + f"alerts: {{rules: [{{name: new}}], webhooks: [{hook}]}}")
        wait_for(lambda: "new" in [each["alert"]["rule"] for each in hooked])
        assert [(c.camera_id, c.setup.zones) for c in client.cameras()] == [("steady", SETUP.zones)]
        assert requests == ["/"]
        assert "missing.mp4" not in " ".join(client.status().problems)
    reload(service, "cameras: []\nnuc: none")
    wait_for(lambda: "a change of nuc needs a restart" in client.status().problems)
    reload(service, "cameras: []")


def test_the_export_has_no_secret_and_serves_as_the_site_file(service, client, tmp_path):
    with mjpeg_server(FRAMES, requests=(requests := [])) as port:
        login = SourceOptions(username=USERNAME, password=PASSWORD)
        client.add_camera("007", f"http://127.0.0.1:{port}/private", options=login, setup=SETUP)
        client.add_camera("no", f"http://127.0.0.1:{port}/?key=hidden")
        await_progress(service, "007", "no")
        assert irwatch("site", tmp_path / "site.yaml", *service.at).returncode == 0
        text, connections = (tmp_path / "site.yaml").read_text(), len(requests)
        assert not any(each in text for each in [*FORMS, "hidden"])
        checked = irwatch("check", tmp_path / "site.yaml")
        assert "007\n  Any flying thing in 'all', by rule 'any'." in checked.stdout, checked.stderr
        reload(service, text)
        await_progress(service, "007", "no")
        assert len(requests) == connections
    assert [(c.in_site_file, c.setup) for c in client.cameras()] == [
        (True, SETUP),
        (True, CameraSetup()),
    ]
    assert "the site file owns" in irwatch("camera", "remove", "no", *service.at).stderr
    reload(service, "cameras: []")


def test_a_backup_of_a_running_service_is_served_as_it_was(service, client, tmp_path):
    client.add_camera("live", DRONE, realtime=True, setup=SETUP)
    client.add_camera("file", f"{DRONE}&frames=30")
    await_finished(service, "file")
    rows, alerts = list(client.detections()), {each.alert_id for each in client.alerts()}
    backup = ("backup", tmp_path / "data", "--data-dir", service.folder / "data")
    assert irwatch(*backup).returncode == 0
    assert_one_line(irwatch(*backup), "exists")
    with Service(tmp_path, "--cpus", 1) as restored:
        await_progress(restored, "live")
        assert set(map(str, rows)) <= set(map(str, restored.client.detections()))
        assert alerts < {each.alert_id for each in restored.client.alerts()}
        assert (restored.camera("live").setup, restored.camera("file").frames_done) == (SETUP, 30)
        assert not (tmp_path / "data/damaged").exists()


def test_check_names_every_mistaken_camera_and_version_answers(tmp_path):
    (tmp_path / "site.yaml").write_text(
        "media_dir: .\ncameras: [{id: a, source: a.mp4}, {id: b, source: 'ftp://x'}]"
    )
    run = irwatch("check", tmp_path / "site.yaml")
    assert (run.returncode, run.stdout) == (1, "")
    assert [line.split("'")[1] for line in run.stderr.splitlines()] == ["a", "b"]
    assert irwatch("--version").stdout.startswith("irwatch 0.")
