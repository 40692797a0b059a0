"""No edit in the console is lost, misread, or stops alerts without a word."""

import re

import pytest
from playwright.sync_api import expect

from irwatch.client import Rule
from tests.support.footage import strip

YARD = strip("yard", 0, 0.5)


@pytest.fixture
def page(visit, service):
    service.client.set_zones("clip", [])
    service.client.set_pose("clip", None)
    page = visit("camera?id=clip", viewport={"width": 1400, "height": 1300})
    expect(page.locator(".review")).to_contain_text("Any drone anywhere, by the service's rule")
    return page


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def stored(service):
    return service.camera("clip").setup


def test_a_save_that_loses_drones_asks_first(page, service):
    expect(page.locator(".viewer")).to_have_attribute("data-frame", "29")  # Its last picture.
    press(page, "Add rule")
    page.get_by_role("checkbox", name="Helicopter").check()
    page.get_by_role("checkbox", name="Drone").uncheck()
    press(page, "Save")
    expect(page.locator("dialog")).to_contain_text("Drones will no longer alert anywhere")
    press(page, "Go back")
    expect(page.locator(".outcome.error")).to_have_text("Not saved")
    assert not stored(service).rules
    press(page, "Save")
    press(page, "Save anyway")
    expect(page.locator(".review")).to_contain_text("No drone raises an alert on this camera")


def test_a_rule_goes_with_its_only_zone(page, service):
    rules = [Rule(name="birds", labels=["bird"], zones=["yard"]), Rule(name="d", labels=["drone"])]
    service.client.set_zones("clip", [YARD], rules)
    press(page, "Delete yard")
    press(page, "Delete both")
    press(page, "Save")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    assert [each.name for each in stored(service).rules] == ["d"]


def test_one_save_stores_an_open_polygon_and_the_pose_as_it_was_typed(page, service):
    press(page, "Draw mask")
    box = page.locator(".frame").bounding_box()
    for x, y in ((0.1, 0.1), (0.3, 0.1), (0.2, 0.3)):
        page.mouse.click(box["x"] + x * box["width"], box["y"] + y * box["height"])
    typed = {"Heading": "045", "Tilt": "\u22125", "Horizontal view": "12,5"}
    for label, text in (typed | {"Latitude": "52.31, 4.76"}).items():
        page.get_by_label(label).press_sequentially(text)
    press(page, "Save zones and rules")
    press(page, "Save anyway")
    expect(page.locator(".outcome.error")).to_contain_text("“Latitude (°)” holds two numbers")
    page.get_by_label("Latitude").fill("33.8688° S")
    press(page, "Save zones and rules")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    pose, [mask] = stored(service).pose, stored(service).zones
    assert (pose.heading, pose.tilt, pose.horizontal_fov, pose.latitude) == (45, -5, 12.5, -33.8688)
    assert len(mask.points) == 3
    page.get_by_label("Horizontal view").fill("200")
    press(page, "Save pose")
    expect(page.get_by_text("horizontal view: must be less than 180")).to_be_visible()


def test_an_edit_during_a_slow_save_is_kept_and_not_called_saved(page, service):
    held = []
    page.route("**/SetZones", lambda route: held.append(route), times=1)
    press(page, "Add rule")
    with page.expect_request("**/SetZones"):
        press(page, "Save")
    page.get_by_label("Rule name").fill("  renamed ")
    held[0].continue_()
    expect(page.locator(".outcome.error")).to_contain_text("not saved yet")
    press(page, "Save")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    assert [each.name for each in stored(service).rules] == ["renamed"]


def test_a_stale_draft_deletes_nothing_and_is_not_left_without_asking(page, service):
    press(page, "Add rule")
    service.client.set_zones("clip", [YARD])
    press(page, "Save")
    expect(page.locator(".outcome.error")).to_contain_text("Someone else has changed its zones")
    assert stored(service).zones == [YARD]
    page.get_by_role("link", name="System", exact=True).click()
    press(page, "Go back")
    expect(page).to_have_url(re.compile("camera"))
    expect(page.get_by_label("Rule name")).to_be_visible()
    page.get_by_role("link", name="System", exact=True).click()
    press(page, "Leave")
    expect(page.locator("h1")).to_have_text("System")


def test_a_camera_is_tested_added_and_renamed(visit, service):
    page = visit("cameras")
    press(page, "Add camera")
    page.get_by_label("Name", exact=True).fill(" mast ")
    page.get_by_label("Source").fill("../outside.mp4")
    press(page, "Test")
    expect(page.locator(".trial")).to_contain_text("outside the media folder")
    assert "--" not in page.locator(".trial").inner_text()
    page.get_by_label("Source").fill("sim:2?width=160&height=128&frames=5")
    press(page, "Test")
    expect(page.get_by_alt_text("Its picture")).to_have_js_property("naturalWidth", 160)
    press(page, "Add")
    press(page, "Edit mast")
    page.get_by_label("Name", exact=True).fill("tower")
    press(page, "Save")
    expect(page.get_by_role("link", name="tower", exact=True)).to_be_visible()
    with page.expect_download() as download:
        press(page, "Export site file")
    assert "id: tower" in download.value.path().read_text()
    service.client.remove_camera("tower")


def test_a_camera_of_the_site_file_says_who_owns_it(visit):
    page = visit("cameras")

    def declared(route):
        status = route.fetch().json()
        cameras = [each | {"in_site_file": True} for each in status["cameras"]]
        route.fulfill(json=status | {"cameras": cameras})

    page.route("**/GetStatus", declared)
    page.reload()
    press(page, "Remove clip")
    expect(page.locator("dialog")).to_contain_text("The site file owns this camera")
    page.unroute_all(behavior="ignoreErrors")
