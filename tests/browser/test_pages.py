"""The console in Chromium."""

import csv
import io
import json
import re
import threading
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import expect

from tests.support.console import NORTH
from tests.support.tools import wait_for
from workers.children import free_port, stop
from workers.ledger.ledger import Ledger


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def tile(page, name):
    return page.locator(".tile").filter(has=page.get_by_text(name, exact=True))


def camera_path(name):
    return f"camera?{urlencode({'id': name})}"


def test_the_wall_shows_targets_and_where_to_look(visit):
    page = visit()
    north = tile(page, NORTH)
    expect(north.locator(".caption")).to_contain_text("2 targets")
    expect(north).to_have_class("tile alarm")
    expect(page.locator("#strip .chip").first).to_contain_text(re.compile(r"° E, \d+° upnow"))
    expect(tile(page, "clip")).to_contain_text("Recording finished")
    # The picture is grey, so red pixels are boxes, trails and insets.
    grey, red = north.locator("canvas").evaluate("""canvas => {
        const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const share = (test) => data.filter((_, i) => i % 4 == 0 && test(i)).length / data.length;
        return [share((i) => data[i] > 20 && data[i] == data[i + 1]),
                share((i) => data[i] > data[i + 1] + 100)].map((each) => 4 * each);
    }""")
    assert grey > 0.8
    assert red > 0.001
    press(page, "Sound off")
    expect(page.get_by_role("button", name="Sound on")).to_be_visible()

    north.click()
    expect(page.locator("h1")).to_contain_text(NORTH)
    expect(page.locator(".raw canvas")).to_have_attribute("width", "320")
    expect(page.locator(".bias")).to_contain_text("counts")
    expect(page.locator("td[data-title=Direction]")).to_have_count(2)


def test_an_unidentified_object_is_told_apart_from_a_target(visit, unsure):
    source = "sim:1?width=160&height=128&drones=1&fps=10&speed=0.2"
    unsure.client.add_camera("east", source, realtime=True)
    page = visit(front=unsure)
    expect(page.locator("#strip .chip[data-kind=unidentified]").first).to_contain_text(
        "Unidentified"
    )
    expect(page.locator("#strip")).to_have_attribute("data-level", "notice")
    expect(tile(page, "east")).to_have_class("tile")
    page.locator("#strip .lead").click()
    expect(page.get_by_text("Class unknown").first).to_be_visible()
    event = wait_for(lambda: unsure.hooked)[0]
    assert (event["event"], event["alert"]["kind"]) == ("raised", "unidentified")
    assert event["alert"]["summary"] == "Unidentified object seen by east"
    stored = list(unsure.client.path(event["alert"]["detection"]["track_id"]))[-1]
    assert (stored.detections[0].alert, stored.model[:6]) == ("unidentified", "model@")


def test_every_page_fits_a_phone_and_shows_names_as_text(visit):
    page = visit(viewport={"width": 360, "height": 700})
    for path in ("", camera_path(NORTH), "alerts", "history", "cameras", "system"):
        page.evaluate("path => location.hash = `#/${path}`", path)
        expect(page.locator("main :not(option)").get_by_text(NORTH).last).to_be_attached()
        assert page.locator("b").count() == 0
        for part in ("html", "main"):
            assert page.locator(part).evaluate("it => it.scrollWidth <= it.clientWidth"), path
    page.evaluate("location.hash = '#/camera?id=gone'")
    expect(page.locator("main")).to_contain_text("No such camera")


def test_previews_are_made_only_for_what_is_on_screen(visit, service):
    ledger = Ledger(service.redis_url)

    def await_watched(*names):
        def is_so():
            page.wait_for_timeout(1)
            watched = ledger.redis.pubsub_channels(ledger.channel("preview:*"))
            return set(watched) == {ledger.preview_channel(n, False).encode() for n in names}

        wait_for(is_so, 30)

    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page = visit(viewport={"width": 360, "height": 400})
    expect(tile(page, NORTH)).to_have_attribute("data-state", "live")
    await_watched(NORTH)
    page.evaluate(hide, True)
    await_watched()
    expect(tile(page, NORTH)).to_contain_text("Picture frozen")
    page.evaluate(hide, False)
    expect(tile(page, NORTH)).to_have_attribute("data-state", "live")
    page.get_by_role("link", name="System").click()
    await_watched()


def test_cameras_are_added_and_removed_and_their_faults_show(visit, service):
    page = visit("cameras")
    press(page, "Add camera")
    page.get_by_label("Name", exact=True).fill("gate")
    page.get_by_label("Source").fill("missing.mp4")
    press(page, "Test")
    expect(page.locator(".trial .error")).to_contain_text("missing.mp4")
    page.get_by_label("Source").fill(f"rtsp://guard:hunter2@127.0.0.1:{free_port('127.0.0.1')}/")
    press(page, "Test")
    expect(page.locator(".trial")).to_contain_text("nothing listens there")
    press(page, "Add anyway")
    expect(page.get_by_role("row", name="gate")).to_contain_text("Down")
    assert "hunter2" not in page.content()

    done = threading.Event()

    def flat_frames():
        while not done.wait(0.1):
            yield np.full((128, 160), 90, np.uint8)

    pushing = threading.Thread(target=list, args=[service.client.push_frames("cap", flat_frames())])
    pushing.start()
    try:
        page.get_by_role("link", name="Wall").click()
        expect(tile(page, "gate")).to_contain_text("Camera down")
        expect(tile(page, "cap")).to_contain_text("Camera blind")
    finally:
        done.set()
        pushing.join()
    page.get_by_role("link", name="Cameras").click()
    for name in ("gate", "cap"):
        press(page, f"Remove {name}")
        press(page.locator("dialog"), "Remove")
        expect(page.get_by_role("link", name=name, exact=True)).to_have_count(0)
    assert {each.camera_id for each in service.client.cameras()} == {NORTH, "clip"}


def test_zones_rules_and_the_pose_are_edited(visit, service):
    page = visit(camera_path("clip"), has_touch=True, viewport={"width": 1400, "height": 1200})

    def at(x, y):
        box = page.locator(".frame").bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def drag(start, end):
        page.mouse.move(*at(*start))
        page.mouse.down()
        page.mouse.move(*at(*end), steps=2)
        page.mouse.up()

    press(page, "Draw zone")
    for corner in ((0.1, 0.1), (0.6, 0.1), (0.4, 0.5), (0.1, 0.1)):
        page.touchscreen.tap(*at(*corner))
    drag((0.4, 0.5), (0.3, 0.6))
    press(page, "Draw mask")
    drag((0.5, 0.7), (0.9, 0.9))
    press(page, "Add rule")
    page.get_by_role("checkbox", name="zone 1").check()
    page.get_by_label("Least confidence").fill("80")
    page.get_by_text("Size, speed, elevation and place").click()
    page.get_by_label("Least elevation").fill("-2.5")
    page.get_by_label("Greatest size").fill("9")
    page.get_by_label("Greatest size").fill("")
    page.get_by_label("Zone name").first.fill("mask 1")
    press(page, "Save")
    expect(page.locator(".outcome.error")).to_be_visible()
    page.get_by_label("Zone name").first.fill("<b>yard</b>")
    press(page, "Save zones and rules")
    press(page, "Save anyway")
    expect(page.get_by_text("Saved")).to_have_count(1)
    page.get_by_label("Heading").fill("271.5")
    page.get_by_label("Horizontal view").fill("24")
    press(page, "Save pose")
    expect(page.locator("form", has_text="Save pose")).to_contain_text("Saved")

    setup = service.camera("clip").setup
    assert [(z.name, z.ignore) for z in setup.zones] == [("<b>yard</b>", False), ("mask 1", True)]
    assert [[(round(p.x, 2), round(p.y, 2)) for p in zone.points] for zone in setup.zones] == [
        [(0.1, 0.1), (0.6, 0.1), (0.3, 0.6)],
        [(0.5, 0.7), (0.9, 0.7), (0.9, 0.9), (0.5, 0.9)],
    ]
    [rule] = setup.rules
    assert (rule.labels, rule.zones, rule.min_confidence) == (["drone"], ["<b>yard</b>"], 0.8)
    assert (rule.min_elevation, rule.HasField("max_size")) == (-2.5, False)
    assert (setup.pose.heading, setup.pose.horizontal_fov) == (271.5, 24)
    assert page.locator("b").count() == 0
    press(page, "Remove pose")
    press(page, "Remove")
    expect(page.get_by_text("Removed")).to_be_visible()
    assert not service.camera("clip").setup.HasField("pose")


def test_the_history_is_filtered_and_exported(visit, service):
    tracks = [each for each in service.client.tracks() if each.camera_id == "clip"]
    page = visit("history")
    page.get_by_label("Camera").select_option("clip")
    expect(page.locator(".card img")).to_have_count(len(tracks))
    assert page.locator(".card img").first.evaluate("it => it.decode().then(() => it.naturalWidth)")
    page.locator(f"[data-track='{tracks[0].track_id}']").click()
    expect(page.locator("main")).to_contain_text(f"Frames{tracks[0].detection_count}")
    expect(page.locator("canvas.path")).to_be_visible()
    page.go_back()

    def export(name):
        page.get_by_text("Export").click()
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        return download.value.path().read_text("utf-8-sig")

    rows = csv.DictReader(io.StringIO(export("Tracks as CSV")))
    assert [row["track_id"] for row in rows] == [each.track_id for each in tracks]
    frames = map(json.loads, export("Detections as JSON Lines").splitlines())
    detections = sum(each.detection_count for each in tracks)
    assert sum(len(frame["detections"]) for frame in frames) == detections > 0
    assert len(export("MOTChallenge").splitlines()) == detections

    page.locator(".bars button:enabled").first.click()
    expect(page).to_have_url(re.compile("camera=clip&period=custom&from="))
    page.reload()
    expect(page.locator(".card").first).to_contain_text("clip")
    page.get_by_label("Class").select_option("helicopter")
    expect(page.locator("main")).to_contain_text("No tracks")
    page.get_by_role("link", name="Alerts", exact=True).click()
    expect(page.get_by_role("region", name="Past").get_by_role("table")).to_contain_text("clip")


def test_each_token_gets_its_own_controls(visit, secured):
    def sign_in(token):
        page.get_by_label("Token").fill(token)
        press(page, "Sign in")

    page = visit("cameras", secured)
    sign_in("not the token")
    expect(page.locator(".error")).to_contain_text("wrong")
    sign_in(secured.read)
    expect(page.get_by_role("link", name="clip", exact=True)).to_be_visible()
    assert page.locator("main button").count() == 0
    page.locator("main").get_by_role("link", name=NORTH).click()
    expect(page.locator(".viewer")).to_have_attribute("data-state", "live")
    expect(page.locator("main")).to_contain_text("Heading (° from north)90")
    assert page.locator("main :is(button, input)").count() == 0
    assert secured.read not in page.evaluate("document.cookie + JSON.stringify(localStorage)")
    press(page, "Sign out")
    sign_in(secured.admin)
    expect(page.get_by_role("button", name="Draw zone")).to_be_visible()


def test_a_lost_connection_shows_and_heals(visit, secured):
    page = visit("", secured)
    page.get_by_label("Token").fill(secured.read)
    press(page, "Sign in")
    expect(tile(page, NORTH)).to_have_attribute("data-state", "live")
    stop(secured.process)
    expect(page.locator("#strip")).to_contain_text("Connection lost")
    expect(tile(page, NORTH)).to_contain_text("Not live")
    secured.start()
    expect(tile(page, NORTH)).to_have_attribute("data-state", "live")
    expect(page.locator("#strip .chip").first).to_contain_text(NORTH)
