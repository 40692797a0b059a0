"""Real webhooks and a real broker that refuse, and what they are told of the service."""

import contextlib
import http.server
import json
from types import SimpleNamespace

import pytest

from orchestrator.alerts.notices import Notices
from orchestrator.alerts.store import AlertStore
from orchestrator.outputs import delivery
from orchestrator.outputs.delivery import Receivers, senders_for
from orchestrator.settings.alerts import AlertSettings
from orchestrator.storage.result_stream import START
from tests.support.isolation import serving
from tests.support.receivers import SECRET, broker
from tests.support.stories import GONE, events_of
from tests.support.tools import wait_for
from workers.children import free_port

BAD, GOOD = (events_of("ddd" + GONE, camera=name) for name in ("bad", "good"))


@pytest.fixture
def site(tmp_path):
    with AlertStore(tmp_path / "alerts") as store, contextlib.ExitStack() as stack:
        site = SimpleNamespace(notices=Notices(), ready=True, port=free_port("127.0.0.1"))
        site.store, site.enter = store, stack.enter_context

        def receivers(**given):
            settings = AlertSettings(**given)
            made = stack.enter_context(Receivers(store, site.notices, lambda: site.ready))
            made.configure(senders_for(settings, lambda: {"watched": 2}), settings.send_replays)
            return made

        site.receivers = receivers
        yield site


def hook(site, status_for, **settings):
    """Returns the receivers, and what the webhook has taken."""
    taken = []

    class Hook(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            event = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if (status := status_for(event)) == 204:
                taken.append(event | {"agent": self.headers["User-Agent"]})
            self.send_response(status)
            self.end_headers()

        def log_message(self, *_):
            pass

    site.enter(serving(Hook, site.port))
    address = {"url": f"http://127.0.0.1:{site.port}", "secret": SECRET}
    replays = settings.pop("send_replays", False)
    return site.receivers(webhooks=[address | settings], send_replays=replays), taken


def ids(events):
    return [each["event_id"] if isinstance(each, dict) else each.event_id for each in events]


@pytest.mark.parametrize("status", [400, 500])
def test_an_event_that_is_always_refused_is_set_aside_and_reported(site, monkeypatch, status):
    monkeypatch.setattr(delivery, "PROBE_SECONDS", 0.2)
    receivers, taken = hook(site, lambda e: status if e["alert"]["camera_id"] == "bad" else 204)
    site.store.save([*BAD, *GOOD], START, "{}")
    wait_for(lambda: ids(taken)[-2:] == ids(GOOD) and not receivers.problems())
    [notice] = site.notices.current().values()
    assert f"never got the event {BAD[1].event_id}: it answered with status {status}" in notice.text
    assert taken[0]["agent"].startswith("irwatch/")


def test_a_receiver_that_refuses_everything_for_a_while_loses_nothing(site, monkeypatch):
    monkeypatch.setattr(delivery, "PROBE_SECONDS", 0)
    statuses = iter([503] * 6)
    _, taken = hook(site, lambda _: next(statuses, 204))
    site.store.save([*BAD, *GOOD], START, "{}")
    wait_for(lambda: len(taken) == 4)
    assert (ids(taken), site.notices.current()) == (ids([*BAD, *GOOD]), {})


@pytest.mark.parametrize("send_replays", [False, True])
def test_replays_are_sent_only_if_asked_for(site, send_replays):
    _, taken = hook(site, lambda _: 204, send_replays=send_replays)
    replayed = events_of("ddd" + GONE, camera="old")
    for event in replayed:
        event.alert.replay = True
    site.store.save([*replayed, *GOOD], START, "{}")
    wait_for(lambda: ids(taken)[-2:] == ids(GOOD))
    assert ids(taken) == ids(replayed * send_replays + GOOD)


def test_heartbeats_come_only_while_the_service_is_ready(site):
    site.ready = False
    _, taken = hook(site, lambda _: 204, heartbeat_seconds=1)
    site.store.save(GOOD, START, "{}")
    wait_for(lambda: len(taken) == 2)
    site.ready = True
    wait_for(lambda: len(taken) >= 4)
    assert [each["event"] for each in taken[:4]] == ["raised", "ended", "heartbeat", "heartbeat"]
    assert taken[2]["watched"] == 2


def test_a_broker_is_told_whether_the_service_is_ready_and_has_its_will(site):
    site.enter(broker(site.port, [], availability := []))
    receivers = site.receivers(mqtt=[{"url": f"mqtt://127.0.0.1:{site.port}"}])
    for site.ready, word in ((True, "online"), (False, "offline"), (True, "online")):
        wait_for(lambda word=word: availability[-1:] == [word])
    receivers.__exit__()
    wait_for(lambda: availability[-1] == "offline")


def test_a_broker_that_allows_only_the_alerts_topic_still_gets_them(site, tmp_path):
    (tmp_path / "acl").write_text("topic readwrite irwatch/alerts/#\n")
    lines = [f"listener {site.port} 127.0.0.1", "allow_anonymous true", "user root"]
    (tmp_path / "conf").write_text("\n".join([*lines, f"acl_file {tmp_path / 'acl'}\n"]))
    site.enter(broker(site.port, published := [], config=tmp_path / "conf"))
    receivers = site.receivers(mqtt=[{"url": f"mqtt://127.0.0.1:{site.port}"}])
    assert "is not told that the service runs" in str(wait_for(receivers.problems))
    site.store.save(GOOD, START, "{}")
    wait_for(lambda: ids(published) == ids(GOOD))
