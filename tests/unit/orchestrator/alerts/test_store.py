import time

import pytest

from irwatch.errors import BadInputError
from irwatch.v1 import service_pb2 as api
from orchestrator.alerts.queries import query_alerts
from orchestrator.alerts.store import AlertStore
from orchestrator.storage.result_stream import START
from tests.support.stories import GONE, events_of


def query(store, request):
    return store.db.read(lambda db: query_alerts(db, request))


def test_the_store_pages_follows_and_keeps_what_is_undelivered(tmp_path):
    old, lasting, new = (events_of("ddd" + GONE, camera=name) for name in "abc")
    with AlertStore(tmp_path / "alerts") as store:
        store.register(["hook"])
        store.save([*old, lasting[0], *old], START, "{}")
        [joined] = store.follow(api.SubscribeAlertsRequest())
        store.save(new, START, "{}")
    with AlertStore(tmp_path / "alerts") as store:
        responses = store.follow(api.SubscribeAlertsRequest(cursor=joined.cursor))
        assert [each.event for each in responses] == [lasting[0], *new]
        rest = store.follow(api.SubscribeAlertsRequest(cursor=responses[0].cursor))
        assert rest == responses[1:]
        with pytest.raises(BadInputError):
            store.follow(api.SubscribeAlertsRequest(cursor="99-0"))
        first = query(store, api.QueryAlertsRequest(page_size=2))
        last = query(store, api.QueryAlertsRequest(page_token=first.next_page_token))
        assert [*first.alerts, *last.alerts] == [new[1].alert, lasting[0].alert, old[1].alert]
        assert query(store, api.QueryAlertsRequest(active=True)).alerts == [lasting[0].alert]
        store.delivered("hook", store.undelivered("hook")[2][0])
        store.prune(1, time.time() + 1.5 * 86_400)
        assert [each.camera_id for each in query(store, api.QueryAlertsRequest()).alerts] == [
            "c",
            "b",
        ]
        assert [event for _, event in store.undelivered("hook")] == new


def test_an_update_replaces_its_alert_reaches_late_subscribers_and_is_pruned_with_it(tmp_path):
    *lasting, end = events_of("dddbbbddd" + GONE)
    assert [each.event for each in lasting] == ["raised", "updated", "updated"]
    with AlertStore(tmp_path / "alerts") as store:
        store.register(["hook"])
        store.save(lasting * 2, START, "{}")
        assert store.active() == [lasting[-1].alert]
        [joined] = store.follow(api.SubscribeAlertsRequest())
        responses = store.follow(api.SubscribeAlertsRequest(cursor=joined.cursor))
        assert [each.event for each in responses] == lasting
        store.save([end], START, "{}")
        store.delivered("hook", store.undelivered("hook")[-1][0])
        store.prune(1, time.time() + 1.5 * 86_400)
        assert not store.follow(api.SubscribeAlertsRequest(cursor="0-0"))


def test_what_a_receiver_never_takes_goes_after_twice_the_retention(tmp_path):
    with AlertStore(tmp_path / "alerts") as store:
        store.register(["hook"])
        store.save(events_of("ddd" + GONE), START, "{}")
        store.prune(1, time.time() + 2.1 * 86_400)
        assert not store.undelivered("hook")


def test_ended_alerts_come_in_the_order_of_their_ends_and_replays_only_if_asked_for(tmp_path):
    long, short, lasting = (events_of("ddd" + GONE, camera=name) for name in "abc")
    for event in long:
        event.alert.replay = True
    with AlertStore(tmp_path / "alerts") as store:
        store.save([long[0], *short, lasting[0], long[1]], START, "{}")
        first = query(store, api.QueryAlertsRequest(ended=True, page_size=1))
        rest = query(store, api.QueryAlertsRequest(ended=True, page_token=first.next_page_token))
        assert [*first.alerts, *rest.alerts] == [long[1].alert, short[1].alert]
        *real, passing = store.follow(api.SubscribeAlertsRequest(cursor="0-0"))
        assert [each.event for each in real] == [*short, lasting[0]]
        assert passing == api.SubscribeAlertsResponse(cursor="5-0")
        assert (
            len(store.follow(api.SubscribeAlertsRequest(cursor="0-0", include_replays=True))) == 5
        )
