"""Watching a clip, reviewing its alert, and learning, in Chromium."""

import csv
import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from irwatch.client import Client
from irwatch.errors import ForbiddenError
from tests.support.checks import SMALL, await_finished
from tests.support.console import NORTH
from tests.support.tools import wait_for
from tests.support.visits import hovering
from tests.support.visits import visit as drone_visit

# Seeks, and gives the frame that is drawn and the video's brightness in the middle of its box.
SEEK = """async ([time, x, y]) => {
    const video = document.querySelector("video");
    video.pause();
    const shown = new Promise((resolve) => video.requestVideoFrameCallback(resolve));
    video.currentTime = time;
    await shown;
    const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext("2d");
    canvas.drawImage(video, 0, 0);
    const around = [...canvas.getImageData(x - 3, y - 3, 7, 7).data].filter((_, i) => i % 4 == 0);
    return [document.querySelector(".player canvas").dataset.frame, Math.max(...around)];
}"""


@pytest.fixture(scope="module", autouse=True)
def quiet_sky(service):
    service.client.remove_camera(NORTH)
    service.client.add_camera("empty", f"sim:1?{SMALL}&drones=0&fps=5", realtime=True)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def replayed(service, name, frames):
    list(service.client.push_frames(name, frames))
    return next(service.client.alerts([name], kinds=["target"]))


def test_a_clip_plays_with_its_track_in_step_and_gives_evidence(visit, service):
    alert = replayed(service, "gate", drone_visit(2, 4, 1))
    case = service.client.alert(alert.alert_id)
    page = visit(f"alert?id={alert.alert_id[:6]}", viewport={"width": 360, "height": 700})
    expect(page.locator(".player canvas")).to_have_attribute("data-frame", re.compile(r"\d"))
    for result in (case.path[20], case.path[70], case.path[40]):
        box, start = result.detections[0].box, case.clip.parts[0].start.ToNanoseconds()
        time = (result.capture_time.ToNanoseconds() - start) / 1e9 + 0.01
        frame, peak = page.evaluate(SEEK, [time, box.x + box.width / 2, box.y + box.height / 2])
        assert (int(frame), peak > 120) == (result.frame_index, True)
    expect(page.locator("main")).to_contain_text("No video for")
    assert page.locator("main").evaluate("it => it.scrollWidth <= it.clientWidth")
    with page.expect_download() as download:
        press(page, "Save evidence")
    assert download.value.suggested_filename == f"irwatch-evidence-{alert.alert_id}.zip"
    assert {"clean.mp4", "annotated.mp4"} <= set(zipfile.ZipFile(download.value.path()).namelist())


def test_an_alert_stays_until_it_is_acknowledged_and_every_console_sees_that(visit, service):
    client = service.client
    for each in client.alerts(review="waiting"):
        client.review(each.alert_id)
    wall, desk = visit(), visit("alerts?review=waiting")
    expect(wall.locator("#strip .lead")).to_have_text("No active alerts")
    client.add_camera("passing", f"sim:3?{SMALL}&drones=1&size=12&frames=40", realtime=True)
    await_finished(service, "passing")
    client.remove_camera("passing")
    expect(wall.locator("#strip .lead")).to_have_text("1 to acknowledge")
    wall.reload()
    wall.locator("#strip .chip").click()
    expect(wall.locator("h1")).to_contain_text("Drone alert")

    past = desk.get_by_role("region", name="Past")
    expect(past.locator("tbody img")).to_have_count(1)
    expect(past.locator("tbody")).to_contain_text(re.compile(r"\d+% sure"))
    desk.keyboard.press("j")
    desk.keyboard.press("2")
    expect(wall.get_by_role("button", name="Bird")).to_have_attribute("aria-pressed", "true")
    expect(wall.locator("#strip .lead")).to_have_text("No active alerts")
    expect(past).to_contain_text("No past alerts")

    wall.get_by_label("Your name").fill("guard 1")
    wall.get_by_label("Note").fill("=1+1 <b>über</b>")
    press(wall, "Save note")
    press(wall, "Lock against deletion")
    desk.get_by_label("Review").select_option("locked")
    expect(past).to_contain_text("Judged bird by guard 1, locked=1+1 <b>über</b>")
    with desk.expect_download() as download:
        desk.get_by_role("link", name="CSV").click()
    [row] = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert (row["verdict"], row["note"]) == ("bird", "'=1+1 <b>über</b>")
    client.review(row["alert_id"], verdict="")


def test_a_muted_track_leaves_the_alarm_but_is_not_called_calm(visit, service):
    service.client.add_camera("own", f"sim:3?{SMALL}&drones=1&size=12&fps=10", realtime=True)
    alert = wait_for(lambda: next(service.client.alerts(["own"], kinds=["target"]), None))
    page = visit(f"alert?id={alert.alert_id}")
    expect(page.locator("#strip")).to_have_attribute("data-level", "alarm")
    press(page, "Mute this track")
    expect(page.locator("#strip .lead")).to_have_text("1 muted alert")
    press(page, "Unmute")
    expect(page.locator("#strip")).to_have_attribute("data-level", "alarm")
    service.client.remove_camera("own")


def test_a_guard_may_review_but_not_change_the_setup(visit, service, secured):
    alert, authority = (
        replayed(service, "roles", drone_visit(0, 2, 0)),
        secured.credentials / "ca.pem",
    )
    with Client(secured.address, secured.read, authority) as reader, pytest.raises(ForbiddenError):
        reader.review(alert.alert_id)
    with Client(secured.address, secured.guard, authority) as guard:
        for change in (
            guard.learn,
            lambda: guard.set_zones("roles", []),
            lambda: guard.use_classifier(0),
        ):
            with pytest.raises(ForbiddenError, match="may not change the setup"):
                change()
        assert (
            guard.review(alert.alert_id, reviewer="the admin").review.reviewer
            == "the admin (guard token)"
        )
    page = visit(f"alert?id={alert.alert_id}", secured)
    page.get_by_label("Token").fill(secured.read)
    press(page, "Sign in")
    expect(page.locator("main")).to_contain_text("Acknowledged by the admin (guard token)")
    expect(page.get_by_role("group", name="Verdict")).to_have_count(0)


def test_clutter_is_listed_and_learnt_from_without_a_restart_and_that_can_be_undone(visit, service):
    client = service.client
    client.review(replayed(service, "mast", hovering()).alert_id, "clutter")
    client.review(replayed(service, "gate", drone_visit(0, 4, 0)).alert_id, "drone")
    client.add_camera("live", f"sim:3?{SMALL}&drones=1&size=12&fps=5", realtime=True)
    results = (each.result for each in client.subscribe() if each.result.camera_id == "live")
    first, workers = next(results), [each.pid for each in client.status().workers]

    page = visit("learning")
    expect(page.get_by_role("region", name="Quieted clutter")).to_contain_text("mast")
    press(page, "Learn from 2 verdicts")
    expect(page.get_by_role("region", name="Learning")).to_contain_text("In use", timeout=150_000)
    expect(page.get_by_role("region", name="Learning")).to_contain_text(
        re.compile(r"Drones: \d+ → \d+")
    )
    learnt = next(each for each in results if each.model != first.model)
    assert learnt.model.startswith("default+site@")
    assert learnt.detections[0].track_id == first.detections[0].track_id
    press(page, "Go back to the model's own")
    assert next(each for each in results if each.model != learnt.model).model == first.model
    assert set(workers) <= {each.pid for each in client.status().workers}
    press(page.get_by_role("region", name="Quieted clutter"), "Undo")
    expect(page.get_by_role("region", name="Quieted clutter")).to_contain_text("Nothing is quieted")
    client.remove_camera("live")
