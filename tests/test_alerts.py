"""What raises and ends an alert, and the store."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.client import CameraSetup, Rule, Zone
from irwatch.errors import BadInputError
from irwatch.results import make_result
from irwatch.types import SECOND
from irwatch.v1 import service_pb2 as api
from irwatch.v1 import types_pb2 as types
from orchestrator.alerts.cameras import CameraWatch
from orchestrator.alerts.store import AlertStore
from orchestrator.alerts.targets import TargetWatch
from orchestrator.result_stream import START
from orchestrator.settings import load_settings

DRONES = [Rule(name="drone", labels=["drone"], seconds=0.2)]
# A frame is a letter: a drone outside the zone or in it, a doubtful one, a bird, blind, or empty.
LOOKS = {
    "d": {"label": "drone", "label_confidence": 0.9},
    "z": {"label": "drone", "label_confidence": 0.9, "zones": ["runway"]},
    "?": {"label": "drone", "label_confidence": 0.5},
    "b": {"label": "bird", "label_confidence": 0.9},
}


def frames(story, camera="north"):
    for index, letter in enumerate(story):
        found = [types.Detection(track_id=camera, **LOOKS[letter])] if letter in LOOKS else []
        yield make_result(camera, index, index * SECOND // 10, found, blind=letter == "x")


def events_of(story, setup=None, camera="north"):
    watch = TargetWatch(DRONES)
    return [e for each in frames(story, camera) for e in watch.see(each, setup or CameraSetup())]


GONE = "." * 40
ZONED = CameraSetup(zones=[Zone(name="runway")])
STRICT = CameraSetup(rules=[Rule(name="sure", min_confidence=0.8, seconds=0.5)])


@pytest.mark.parametrize(
    ("story", "setup", "raised_at"),
    [
        ("d" * 100, None, 2),
        ("dd", None, None),
        ("b" * 50, None, None),
        ("bbbdddbbbddd", None, 5),
        ("ddd" + "." * 30 + "ddd", None, 2),
        ("ddd" + "x" * 100 + "ddd", None, 2),
        ("d" * 50, ZONED, None),
        ("dddzzdzzzdddzzz", ZONED, 8),
        ("ddd", CameraSetup(zones=[Zone(name="mask", ignore=True)]), 2),
        ("dddd?bbbbbb", STRICT, 10),
    ],
)
def test_a_track_raises_one_alert_and_one_end_or_neither(story, setup, raised_at):
    events = events_of(story + GONE, setup)
    if raised_at is None:
        assert not events
        return
    start, end = events
    assert (start.event, end.event, start.alert.frame_index) == ("raised", "ended", raised_at)
    assert start.alert.alert_id == end.alert.alert_id
    assert end.alert.end_time.ToNanoseconds() == (len(story) - 1) * SECOND // 10


@given(st.lists(st.sampled_from(["d", "b", "z", "x", ".", GONE]), max_size=30).map("".join))
def test_a_restart_at_every_frame_changes_nothing(story):
    events, active, snapshot = [], {}, "{}"
    for result in frames(story):
        watch = TargetWatch(DRONES, snapshot, active.values())
        events += watch.see(result, CameraSetup())
        active = {e.alert.alert_id: e.alert for e in events[-1:] if e.event == "raised"}
        snapshot = watch.snapshot()
    assert events == events_of(story)


@pytest.mark.parametrize(
    ("states", "expected"),
    [
        ("LDDDDLBBBBL", []),
        ("LDDSDDDBBBL", [(6, "raised", "camera_down"), (10, "ended", "camera_down")]),
        ("BBBBBBB-", [(5, "raised", "camera_blind"), (7, "ended", "camera_blind")]),
        ("S" * 20 + "L" + "F" * 40, []),
        ("S" * 36, [(35, "raised", "camera_down")]),
    ],
)
def test_a_camera_that_stays_down_or_blind_for_five_seconds(states, expected):
    by_letter = {name[13]: value for name, value in types.CameraState.items()}
    watch = CameraWatch(5)
    found = [
        (second, event.event, event.alert.kind)
        for second, letter in enumerate(states)
        for event in watch.see(
            [types.Camera(camera_id="a", state=by_letter[letter])] if letter != "-" else [], second
        )
    ]
    assert found == expected


def test_the_store_pages_follows_and_keeps_what_is_undelivered(tmp_path):
    old, lasting, new = (events_of("ddd" + GONE, camera=name) for name in "abc")
    with AlertStore(tmp_path / "alerts") as store:
        store.enrol(["hook"])
        store.save([*old, lasting[0], *old], START, "{}")
        [joined] = store.follow(api.SubscribeAlertsRequest()).responses
        store.save(new, START, "{}")
    with AlertStore(tmp_path / "alerts") as store:
        responses = store.follow(api.SubscribeAlertsRequest(cursor=joined.cursor)).responses
        assert [each.event for each in responses] == [lasting[0], *new]
        rest = store.follow(api.SubscribeAlertsRequest(cursor=responses[0].cursor)).responses
        assert rest[:] == responses[1:]
        with pytest.raises(BadInputError):
            store.follow(api.SubscribeAlertsRequest(cursor="99-0"))
        first = store.query(api.QueryAlertsRequest(page_size=2))
        last = store.query(api.QueryAlertsRequest(page_token=first.next_page_token))
        assert [*first.alerts, *last.alerts] == [new[1].alert, lasting[0].alert, old[1].alert]
        assert store.query(api.QueryAlertsRequest(active=True)).alerts == [lasting[0].alert]
        store.delivered("hook", store.undelivered("hook")[2][0])
        store.prune(days=0)
        assert [each.camera_id for each in store.query(api.QueryAlertsRequest()).alerts] == [
            "c",
            "b",
        ]
        assert [event for _, event in store.undelivered("hook")] == new


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("webhooks: [{url: 'https://h/hidden'}]", "give a secret"),
        ("webhooks: [{url: 'h/hidden', secret_file: s}]", "http or https"),
        ("webhooks: [{url: 'http://h:hidden/', secret_file: s}]", "http or https"),
        ("mqtt: [{url: 'mqtt://u:hidden@h'}]", "no login"),
        ("mqtt: [{url: 'mqtt://h', topic: 'a/#'}]", "mqtt.0.topic"),
    ],
)
def test_a_mistaken_receiver_is_named_and_no_secret_is(tmp_path, text, words):
    (tmp_path / "site.yaml").write_text(f"alerts: {{{text}}}")
    with pytest.raises(BadInputError, match=words) as failure:
        load_settings(tmp_path / "site.yaml")
    assert "hidden" not in str(failure.value)
