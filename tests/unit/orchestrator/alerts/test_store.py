import pytest

from irwatch.errors import BadInputError
from irwatch.v1 import service_pb2 as api
from orchestrator.alerts.store import AlertStore
from orchestrator.storage.result_stream import START
from tests.support.stories import GONE, events_of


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
        store.prune(days=0)
        assert not store.follow(api.SubscribeAlertsRequest(cursor="0-0"))
