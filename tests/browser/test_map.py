"""The map, its areas, and aligning a camera, in Chromium."""

import signal

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from irwatch.geometry.camera import CameraModel
from irwatch.geometry.earth import places_around
from irwatch.v1.setup_pb2 import Area, CameraSetup, Pose
from tests.support.console import NORTH
from tests.support.tools import wait_for
from tests.support.worlds import world_cameras


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def test_the_map_says_what_it_lacks(visit):
    expect(visit("map").locator("main")).to_contain_text("No camera has a place")


def test_a_drone_in_two_cameras_is_one_target_and_one_alert(visit, service):
    service.client.remove_camera(NORTH)
    for each in world_cameras()[:2]:
        setup = CameraSetup(pose=Pose(**each["pose"]))
        service.client.add_camera(each["id"], each["source"], realtime=True, setup=setup)
    page = visit(viewport={"width": 1000, "height": 500})
    expect(page.locator(".wall-and-map .map")).to_have_attribute("data-targets", "1")
    expect(page.get_by_role("img", name="2 of 2 cameras watched")).to_be_visible()
    page.get_by_role("link", name="Map", exact=True).click()
    expect(page.locator(".target")).to_contain_text("Drone")
    expect(page.locator(".target")).to_contain_text("54.")
    expect(page.locator("#strip .lead")).to_have_text("1 alert")
    service.client.remove_camera("c1")
    expect(page.locator("main")).to_contain_text("1 sighting with no fix")


def test_the_sites_picture_lies_under_the_map(visit, service):
    cv2.imwrite(str(service.folder / "ground.png"), np.full((8, 8, 3), (0, 255, 0), np.uint8))
    with (service.folder / "site.yaml").open("a") as file:
        file.write("map: {picture: ground.png, north_west: [54.6, 3.4], south_east: [54.4, 3.6]}\n")
    service.process.send_signal(signal.SIGHUP)
    canvas = visit("map").locator(".map canvas")
    corner = "it => it.width > 5 && it.getContext('2d').getImageData(5, 5, 1, 1).data[1]"
    assert wait_for(lambda: canvas.evaluate(corner) > 200, 30)


def test_an_area_is_drawn_and_a_colleagues_is_not_overwritten(visit, service):
    page = visit("map")
    expect(page.locator("main")).to_contain_text("A rule can ask")
    press(page, "Draw area")
    for x, y in ((100, 100), (300, 100), (300, 250)):
        page.locator(".map canvas").click(position={"x": x, "y": y})
    page.get_by_label("Area name").fill("<b>apron</b>")
    press(page, "Save areas")
    expect(page.locator(".outcome")).to_have_text("Saved")
    [area] = service.client.areas()
    a, b, c = area.points
    assert (area.name, a.latitude, b.longitude) == ("<b>apron</b>", b.latitude, c.longitude)
    assert a.longitude < b.longitude
    assert c.latitude < b.latitude
    page.get_by_label("Area name").fill("mine")
    service.client.set_areas([Area(name="theirs", points=area.points)])
    press(page, "Save areas")
    expect(page.locator(".outcome")).to_contain_text("Someone else")
    press(page, "Discard")
    expect(page.get_by_label("Area name")).to_have_value("theirs")


def test_a_landmark_corrects_the_heading_and_the_lens_is_kept(visit, service):
    true = Pose(**world_cameras()[0]["pose"], lens={"k1": -0.1})
    wrong = Pose.FromString(true.SerializeToString())
    wrong.heading += 5
    service.client.set_pose("c0", wrong)
    page = visit("camera?id=c0")
    page.wait_for_selector(".viewer[data-frame]")
    press(page, "Align by landmarks")
    picture = page.locator(".landmarks canvas")
    box = picture.bounding_box()
    picture.click(position={"x": box["width"] / 4, "y": box["height"] * 3 / 4})
    direction = CameraModel(true, 320, 256).directions(np.array([[80, 192]]))
    [place] = places_around(true, 800 * direction).tolist()
    for field, value in zip(page.locator("dialog input").all(), place, strict=True):
        field.fill(f"{value:.7f}")
    press(page, "Find the pose")
    expect(page.locator("main")).to_contain_text("The landmarks agree")
    press(page, "Save pose")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    found = service.camera("c0").setup.pose
    assert found.heading == pytest.approx(true.heading, abs=0.3)
    assert found.lens == true.lens
    assert len(list(service.client.poses("c0"))) == 3
