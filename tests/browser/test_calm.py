"""The console never looks calm while the sky is not watched."""

import contextlib
import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from irwatch.client import CameraSetup
from tests.support.checks import SMALL, await_finished
from tests.support.console import NORTH
from tests.support.footage import strip
from workers.children import free_port

COUNT_TONES = """() => {
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...given) { tones++; start.apply(this, given); };
}"""


@contextlib.contextmanager
def cameras(service, names, source, **options):
    for name in names:
        service.client.add_camera(name, source, **options)
    try:
        yield
    finally:
        for name in names:
            service.client.remove_camera(name)


def without_alerts(page):
    """From its next load on, the page's stream of alerts is empty, and none waits."""
    page.route_web_socket(
        re.compile("SubscribeAlerts"),
        lambda socket: socket.on_message(lambda sent: sent and socket.send('{"cursor": "0-0"}')),
    )
    page.route("**/QueryAlerts", lambda route: route.fulfill(json={"alerts": []}))
    page.reload()


@pytest.mark.parametrize(
    ("change", "lead"),
    [
        ({"problems": []}, "No active alerts"),
        ({"problems": ["alerts are held up"]}, "1 problem"),
        ({"problems": [], "coverage": []}, "Not watching"),
        ({"coverage": [{"now": {"cause": "starting"}}] * 3}, "0 of 3 cameras watched"),
    ],
)
def test_no_alerts_is_calm_only_while_all_is_watched(visit, change, lead):
    page = visit("cameras")
    watched = {"coverage": [{"now": {"cause": "watched"}}]}
    page.route(
        "**/GetStatus", lambda route: route.fulfill(json=route.fetch().json() | watched | change)
    )
    without_alerts(page)
    expect(page.locator("#strip .lead")).to_have_text(lead)
    is_calm = page.locator("#strip").get_attribute("data-level") == "calm"
    assert is_calm == (lead == "No active alerts")
    page.unroute_all(behavior="ignoreErrors")


def test_a_masked_sky_is_not_called_clear(visit, service):
    setup = CameraSetup(zones=[strip("all", 0, 1, ignore=True)])
    with cameras(service, ["masked"], f"sim:1?{SMALL}&fps=10", realtime=True, setup=setup):
        page = visit(f"camera?{urlencode({'id': 'masked'})}")
        expect(page.locator("main")).to_contain_text("None, but what is under its masks")


def test_losing_the_service_sounds_whatever_another_tab_has_chosen(visit):
    page = visit("cameras")
    page.get_by_role("button", name="Sound off").click()
    expect(page.get_by_role("button", name="Sound on")).to_be_visible()
    other = page.context.new_page()
    other.goto(page.url)
    other.locator("h1").click()
    other.get_by_role("button", name="Sound on").click()
    expect(other.get_by_role("button", name="Sound off")).to_be_visible()
    other.close()
    page.evaluate(COUNT_TONES)
    page.route("**/GetStatus", lambda route: route.abort())
    expect(page.locator("#announcer")).to_have_text("Alerts are not getting through")
    assert page.evaluate("tones") > 0


def test_alerts_that_do_not_fit_are_counted_and_the_system_page_names_their_cameras(visit, service):
    names = [f"Perimeter fence of the northern runway, mast {number}" for number in range(7)]
    with cameras(service, names, f"rtsp://127.0.0.1:{free_port('127.0.0.1')}/"):
        page = visit("system", viewport={"width": 1280, "height": 700})
        expect(page.locator(".chip[data-kind=camera_down]")).to_have_count(7)
        shown, more, lead = page.evaluate("""() => [
            document.querySelectorAll("#strip .chip:not([inert])").length,
            ...[".more", ".lead"].map((each) => document.querySelector(each).textContent),
        ]""")
        assert more == f"+{int(lead.split()[0]) - shown} more"
        expect(page.locator(".chip:not([inert])").last).to_be_in_viewport(ratio=1)
        page.set_viewport_size({"width": 1920, "height": 700})
        end = page.locator(".chip[data-kind=camera_down] .name > :last-child").first
        expect(end).to_have_text(re.compile(r"mast \d"))
        expect(end).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".problem").first).to_contain_text("mast 0' is down")
        expect(page.get_by_role("row", name="mast 6").first).to_contain_text("0%")
        page.evaluate(f"location.hash = '#/history?{urlencode({'camera': names[0]})}'")
        expect(page.locator(".coverage [data-watched=partly]").last).to_have_attribute(
            "title", re.compile(r"^0% watched.*Down")
        )


def test_an_alert_that_ends_during_a_break_is_listed_after_show_more(visit, service):
    page, sockets = visit("alerts"), []

    def one_at_a_time(route):
        route.continue_(post_data=json.dumps(route.request.post_data_json | {"page_size": 1}))

    page.route("**/QueryAlerts", one_at_a_time)
    page.route_web_socket(
        re.compile("SubscribeAlerts"), lambda each: sockets.append(each) or each.connect_to_server()
    )
    page.reload()
    past = page.get_by_role("region", name="Past")
    past.get_by_role("button", name="Show more").click()
    expect(past.locator("tbody tr")).to_have_count(2)
    expect(page.get_by_role("region", name="Active", exact=True)).to_contain_text(NORTH)
    sockets[-1].close()
    with cameras(service, ["brief"], f"sim:1?{SMALL}&drones=1&frames=20"):
        await_finished(service, "brief")
        expect(past.locator("tbody tr").first).to_contain_text(re.compile("Replay: Drone.*brief"))
    expect(past.locator("tbody tr")).to_have_count(2)
