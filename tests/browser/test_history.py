"""The History page shows, counts and exports the same tracks, at the right times."""

import csv
import datetime
import io
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from irwatch.client import CameraSetup, Point, Zone
from irwatch.results.build import make_detection, make_result
from irwatch.types import SECOND
from irwatch.v1.streams_pb2 import Attachments, FrameInFlight
from irwatch.v1.types_pb2 import CAMERA_STATE_LIVE
from tests.support.commands import json_lines
from tests.support.console import NORTH
from tests.support.results import new_lease
from workers.ledger.commit import Outcome
from workers.ledger.ledger import Ledger

GATE = "Södra grinden"
# In Stockholm, 02:30 comes at this time, and again an hour later.
FIRST = datetime.datetime(2026, 10, 25, 0, 30, tzinfo=datetime.UTC)
STOCKHOLM = {"timezone_id": "Europe/Stockholm", "locale": "en-GB"}
# Each track's ID, its start in seconds after that, and its label in each second.
TRACKS = {
    "aaaaaa00000000000001": (0, ["bird"] * 4 + ["drone"] * 2 + ["bird"] * 94),
    "bbbbbb00000000000002": (200, ["bird", "DRONE", "DRONE"] + ["bird"] * 7),
    "cccccc00000000000003": (3600, ["drone"] * 10),
}


@pytest.fixture(scope="module", autouse=True)
def stored(service):
    """By a camera that is gone, and whose zone another camera of that name might not have."""
    service.client.remove_camera(NORTH)
    ledger = Ledger(service.redis_url)
    lease, index = new_lease(ledger, GATE, source=""), 0
    zone = Zone(name="old fence", points=[Point(x=0, y=0), Point(x=1, y=0), Point(x=1, y=1)])
    outcomes = []
    for track_id, (start, labels) in TRACKS.items():
        for second, label in enumerate(labels):
            seen = make_detection((10 + second, 20, 6, 6), 1, [0.42])
            seen.track_id, seen.label, seen.alert = (
                track_id,
                label.lower(),
                "target" * label.isupper(),
            )
            time_ns = (int(FIRST.timestamp()) + start + second) * SECOND
            result = make_result(GATE, index, time_ns, [seen], False, shape=(128, 160))
            frame = FrameInFlight(info={"index": index}, read_until=(index := index + 1))
            attached = None if outcomes else Attachments(setup=CameraSetup(zones=[zone]))
            outcomes.append((frame, result, attached))
    while not all(ledger.commit(Outcome(lease, CAMERA_STATE_LIVE, "", *each) for each in outcomes)):
        lease = ledger.fence(ledger.find(GATE)) or lease  # The supervisor has had its say.
    service.client.remove_camera(GATE)


def history(visit, **filters):
    return visit(f"history?{urlencode({'camera': GATE} | filters)}", **STOCKHOLM)


def between(start, end):
    start, end = (FIRST + datetime.timedelta(seconds=each) for each in (start, end))
    return {"period": "custom", "from": f"{start:%FT%T}.000Z", "to": f"{end:%FT%T}.000Z"}


def expect_tracks(page, letters):
    """Newest first."""
    expect(page.locator(".card")).to_have_count(len(letters))
    for card, letter in zip(page.locator(".card").all(), letters, strict=True):
        expect(card).to_have_attribute("data-track", re.compile(f"^{letter}"))


def export(page, name):
    page.get_by_text("Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_the_export_is_what_is_listed_whole_and_opens_in_a_spreadsheet(visit):
    page = history(visit, label="drone", **between(0, 205))
    expect_tracks(page, "b")
    expect(page.locator(".card")).to_contain_text("Bird42% sureAlerted as a drone")
    name, data = export(page, "Detections as CSV")
    assert name == "irwatch-paths-Södra-grinden-from-20261025T003000Z-to-20261025T003325Z.csv"
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [(row["camera_id"], row["track_id"][0]) for row in rows] == [(GATE, "b")] * 10

    page = history(visit, label="drone", **between(0, 100))
    expect(page.locator("main")).to_contain_text("No tracks")
    assert len(export(page, "Detections as CSV")[1].splitlines()) == 1


@pytest.mark.parametrize("filters", [between(50, 60), between(50, 60) | {"to": ""}])
def test_the_timeline_counts_tracks_that_began_earlier(visit, filters):
    page = history(visit, label="bird", **filters)
    expect_tracks(page, "a")
    expect(page.locator(".legend > span")).to_have_text(["Bird 1"])
    expect(page.locator(".bars button").first).to_be_enabled()


def test_a_track_has_an_address_its_confidence_its_own_zones_and_an_id_that_commands_take(
    visit, service
):
    page = history(visit)
    page.locator("[data-track^=c]").click()
    page.reload()
    expect(page.locator("main")).to_contain_text("Drone42% sure")
    expect(page.locator("main")).to_contain_text("The zones then: old fence.")
    shown = page.locator("h1").inner_text().split()[-1]
    assert len(json_lines("query", "--track", shown, "--server", service.address)) == 10
    page.get_by_role("button", name="Helicopter").click()
    expect(page.locator("main")).to_contain_text("Helicopter, judged")


def test_the_hour_that_comes_twice_shows_the_right_track_and_back_undoes_a_zoom(visit):
    page = history(visit)
    expect_tracks(page, "cba")
    expect(page.locator(".card").first).to_contain_text("25 Oct 2026, 02:30:00 CET")
    expect(page.locator(".card").last).to_contain_text("25 Oct 2026, 02:30:00 CEST")
    page.locator(".bars button:enabled").last.click()
    expect_tracks(page, "c")
    page.reload()
    page.get_by_label("Least chance").select_option("0.5")
    expect_tracks(page, "c")
    page.go_back()
    page.go_back()
    expect_tracks(page, "cba")


@pytest.mark.parametrize("width", [360, 900])
def test_a_period_that_makes_no_sense_says_so_and_its_fields_are_whole(visit, width):
    page = history(visit, period="custom")
    page.set_viewport_size({"width": width, "height": 700})
    start, end = (page.get_by_label(name, exact=True) for name in ("From", "To"))
    for each in (start, end):
        assert each.bounding_box()["width"] >= 250
    start.press_sequentially("2510")
    page.locator("h1").click()
    expect(page.get_by_text("From is incomplete")).to_be_visible()
    expect(page.locator(".card").first).to_be_hidden()
    start.fill("2026-10-25T04:00")
    end.fill("2026-10-25T02:30:05")
    expect(page.get_by_text("From must be before To")).to_be_visible()
    start.fill("2026-10-25T02:29")
    expect_tracks(page, "cba")


@pytest.mark.parametrize("name", ["history", "alerts"])
def test_a_removed_camera_is_among_the_filters_whatever_is_listed(visit, name):
    page = visit(f"{name}?period=1&label=helicopter")
    expect(page.get_by_role("option", name=f"{GATE} (removed)")).to_be_attached()
