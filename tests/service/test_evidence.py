"""Clips, reviews and evidence, through a real service."""

import csv
import hashlib
import io
import itertools
import json
import subprocess
import time
import zipfile

import numpy as np
import psutil
import pytest

from irwatch.client import CameraSetup, Point, Pose, Zone
from irwatch.errors import BadInputError, NotFoundError
from irwatch.sources.source import open_source
from tests.support.checks import SMALL, await_finished, await_progress
from tests.support.commands import output
from tests.support.console import fetch
from tests.support.isolation import isolated
from tests.support.receivers import SECRET, webhook
from tests.support.service import Service
from tests.support.tools import wait_for
from tests.support.video import encode
from tests.support.visits import crossing, hovering, visit
from workers.children import free_port

ZONE = Zone(
    name="<b>all</b>", points=[Point(x=x, y=y) for x, y in [(0, 0), (1, 0), (1, 1), (0, 1)]]
)
SETUP = CameraSetup(pose=Pose(heading=90, horizontal_fov=20), zones=[ZONE])
GROUPS = {"preset": "veryfast", "crf": "14", "g": "25"}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder, ports = tmp_path_factory.mktemp("evidence"), [free_port("127.0.0.1") for _ in range(3)]
    hooks = [{"url": f"http://127.0.0.1:{port}/", "secret": SECRET} for port in ports[:2]]
    alerts = {"webhooks": [hooks[0], hooks[1] | {"escalation": True}], "escalate_seconds": 3}
    (folder / "site.yaml").write_text(json.dumps({"name": "Södra fältet", "alerts": alerts}))
    first, second = [], []
    with (
        webhook(ports[0], first),
        webhook(ports[1], second),
        Service(folder, "--config", folder / "site.yaml", "--http-port", ports[2]) as service,
    ):
        service.http_port, service.hooked, service.escalated = ports[2], first, second
        yield service


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        archive.extractall(folder := path.with_suffix(""))
    return folder


def read(path):
    with open_source(str(path)) as source:
        return list(source.pictures())


def length(period):
    return (period.end.ToNanoseconds() - period.start.ToNanoseconds()) / 1e9


def target_of(service, name):
    return wait_for(lambda: next(service.client.alerts([name], kinds=["target"]), None))


def test_a_pushed_file_gives_evidence_that_outlasts_a_change_of_setup(service, tmp_path):
    client, name, at = service.client, "Södra grinden", ["--server", service.address]
    path = encode(tmp_path / "visit.mp4", visit(14, 3, 14), options=GROUPS)
    list(client.push_file(name, path, SETUP))
    alert = target_of(service, name)
    client.set_zones(name, [])
    client.set_pose(name, Pose(heading=10, horizontal_fov=20))
    output(
        "review",
        alert.alert_id[:6],
        "--verdict",
        "Drone",
        "--note",
        "<i>seen</i>",
        "--by",
        "guard 1",
        *at,
    )
    output("evidence", alert.alert_id, tmp_path / "e.zip", "--time-zone", "Asia/Tokyo", *at)

    folder = unzipped(tmp_path / "e.zip")
    sums = dict(line.split()[::-1] for line in (folder / "SHA256SUMS").read_text().splitlines())
    assert sums == {
        name: hashlib.sha256((folder / name).read_bytes()).hexdigest()
        for name in (
            "clean.mp4",
            "annotated.mp4",
            "path.csv",
            "report.html",
            "alert.json",
            "snapshot.jpg",
        )
    }
    case = client.alert(alert.alert_id)
    assert (case.setup.pose, list(case.setup.zones)) == (SETUP.pose, [ZONE])
    assert not case.clip.missing and not case.clip.is_recording
    whole, clean = read(path), read(folder / "clean.mp4")
    first = next(n for n, each in enumerate(whole) if np.array_equal(each.pixels, clean[0].pixels))
    assert first <= alert.frame_index - 250
    assert first + len(clean) > case.path[-1].frame_index + 250
    assert all(
        np.array_equal(a.pixels, b.pixels) for a, b in zip(clean, whole[first:], strict=False)
    )
    assert len(read(folder / "annotated.mp4")) == pytest.approx(
        25 * length(case.clip.period), abs=1
    )
    rows = list(csv.DictReader(io.StringIO((folder / "path.csv").read_text("utf-8-sig"))))
    assert len(rows) == case.track.detection_count
    assert all(80 < float(row["azimuth"]) < 100 for row in rows)
    report = (folder / "report.html").read_text()
    for text in ("Södra fältet", name, "heading: 90", "JST (UTC+0900)", "default@", "guard 1"):
        assert text in report
    assert "&lt;i&gt;seen" in report and "&lt;b&gt;all" in report
    [listed] = map(
        json.loads,
        output(
            "alerts", "--camera", name, "--review", "drone", "--kind", "target", "--json", *at
        ).splitlines(),
    )
    assert (listed["review"]["verdict"], listed["review"]["acknowledged_by"]) == (
        "drone",
        "guard 1",
    )

    output("verdicts", "--export", tmp_path / "set.zip", "--camera", name, *at)
    *_, figures = map(
        json.loads, output("eval", unzipped(tmp_path / "set.zip"), "--json").splitlines()
    )
    assert figures["recall"] > 0.7 and figures["false_alerts"] == 0
    with pytest.raises(BadInputError, match="no time zone"):
        client.save_evidence(alert.alert_id, tmp_path / "no.zip", "Mars/Olympus")
    with pytest.raises(NotFoundError):
        client.save_clip("0" * 20, tmp_path / "no.zip")
    assert not (tmp_path / "no.zip").exists()


def test_sixteen_bits_are_kept_without_loss_and_a_long_alert_in_parts(service, tmp_path):
    frames = list(visit(2, 14, 1, "&deep=true&fps=25"))
    list(service.client.push_frames("deep", (each for each in frames), frame_rate=25))
    alert = target_of(service, "deep")
    service.client.save_evidence(alert.alert_id, tmp_path / "e.zip")
    kept = read(unzipped(tmp_path / "e.zip") / "original.mkv")
    assert all(np.array_equal(a.pixels, b) for a, b in zip(kept, frames, strict=True))
    before, after = service.client.alert(alert.alert_id).clip.missing
    assert (length(before), length(after)) == pytest.approx((7.7, 9), abs=0.6)
    assert "No video" in (tmp_path / "e/report.html").read_text()

    service.client.add_camera("long", f"sim:3?{SMALL}&drones=1&fps=8&frames=600&speed=0.4")
    await_finished(service, "long")
    alert = target_of(service, "long")
    clip, counts = service.client.alert(alert.alert_id).clip, []
    for part in range(len(clip.parts)):
        service.client.save_clip(alert.alert_id, tmp_path / "part.mp4", part)
        counts.append(len(read(tmp_path / "part.mp4")))
    assert counts == [480, 120]
    paths = [service.client.alert(alert.alert_id, part).path for part in (0, 1)]
    assert [*paths[0], *paths[1]] == list(service.client.path(alert.detection.track_id))
    service.remove_cameras()


def test_a_clip_goes_on_across_killed_workers_and_says_what_is_missing(service):
    client = service.client
    encode(service.folder / "long.mp4", visit(0, 60, 0), options=GROUPS)
    client.add_camera("killed", "long.mp4", realtime=True)
    alert = target_of(service, "killed")

    def kill(stage):
        psutil.Process(service.worker(stage, "killed").pid).kill()
        time.sleep(0.5)
        await_progress(service, "killed", frames=100)

    kill("detect")
    assert service.camera("killed").frames_dropped == 0
    clip = client.alert(alert.alert_id).clip
    assert clip.is_recording and len(clip.missing) == 1  # Before the camera's start.
    kill("decode")
    wait_for(lambda: len(client.alert(alert.alert_id).clip.missing) == 2)
    clip = client.alert(alert.alert_id).clip
    assert clip.missing[1].end.seconds < clip.period.end.seconds
    service.remove_cameras()


def test_an_alert_waits_links_and_escalates_until_it_is_acknowledged(service):
    client, events = service.client, []
    followed = client.subscribe_alerts(["heeded"], include_reviews=True)
    plain = client.subscribe_alerts(["heeded"])
    next(followed), next(plain)
    for name in ("ignored", "heeded"):
        client.add_camera(name, f"sim:3?{SMALL}&drones=1&size=12&frames=50", realtime=True)
    heeded = next(followed).event.alert
    client.review(heeded.alert_id, note="mine", reviewer="guard 2")
    ignored = target_of(service, "ignored")
    for name in ("ignored", "heeded"):
        await_finished(service, name)

    def escalated():
        return [each for each in service.escalated if each["alert"]["camera_id"] != "killed"]

    [event] = wait_for(escalated)[:1]
    assert (event["event"], event["alert"]["alert_id"]) == ("escalated", ignored.alert_id)
    assert (
        event["alert_url"] == f"http://127.0.0.1:{service.http_port}/#/alert?id={ignored.alert_id}"
    )
    picture = fetch(service, "/" + event["snapshot_url"].split("/", 3)[3])
    assert (picture.status, picture.getheader("Content-Type")) == (200, "image/jpeg")
    assert {each["event"] for each in service.hooked} <= {"raised", "updated", "ended"}
    assert [a.alert_id for a in client.alerts(["ignored", "heeded"], review="waiting")] == [
        ignored.alert_id
    ]
    events += (each.event for each in itertools.islice(followed, 2))
    assert sorted(each.event for each in events) == ["ended", "reviewed"]
    assert all(each.alert.review.note == "mine" for each in events[1:])
    names = (each.event.event for each in plain if each.HasField("event"))
    assert list(itertools.islice(names, 2)) == ["raised", "ended"]

    client.review(ignored.alert_id)
    assert not list(client.alerts(["ignored", "heeded"], review="waiting"))
    wait_for(lambda: escalated()[-1]["event"] == "reviewed")
    assert {each["alert"]["alert_id"] for each in escalated()} == {ignored.alert_id}
    service.remove_cameras()


def test_clutter_is_quieted_until_that_is_undone_and_hides_no_drone(service):
    client, at = service.client, ["--server", service.address]

    def alerting(**scene):
        results = list(client.push_frames("mast", hovering(**scene)))
        return {d.track_id for result in results for d in result.detections if d.alert}

    def frames_on_drone():
        results = client.push_frames("mast", hovering(seed=2, is_crossed=True))
        return sum(
            any(d.alert and abs(d.box.x + 7 - crossing(n / 25).real) < 10 for d in each.detections)
            for n, each in enumerate(results)
        )

    assert (unquieted := frames_on_drone()) > 60
    [track_id] = alerting()
    client.review(target_of(service, "mast").alert_id, "clutter")
    assert track_id in output("verdicts", "--quieted", *at)
    assert not alerting(seed=1)
    assert frames_on_drone() >= unquieted - 2
    output("judge", track_id[:6], "none", *at)
    assert not list(client.verdicts(["mast"]))
    assert len(alerting(seed=3)) == 1
    service.remove_cameras()


@isolated
def test_clips_leave_a_small_disk_to_detection(tmp_path):
    (disk := tmp_path / "data").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=40m", "none", disk], check=True)
    with Service(tmp_path, "--cpus", 1) as service:
        service.client.add_camera(
            "noisy", "sim:3?width=320&height=256&drones=1&deep=true&frames=700"
        )
        assert await_finished(service, "noisy").frames_done == 700
        clip = service.client.alert(target_of(service, "noisy").alert_id).clip
        assert 10**6 < clip.size_bytes < 30 * 2**20
        assert clip.missing[0].end.seconds > clip.period.start.seconds + 12
