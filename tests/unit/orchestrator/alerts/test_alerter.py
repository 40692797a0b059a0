"""The alerter between a real Redis and its store."""

import sqlite3
from unittest import mock

import pytest

from irwatch.v1 import types_pb2 as types
from irwatch.v1.service_pb2 import SubscribeAlertsRequest
from orchestrator.alerts.alerter import Alerter
from orchestrator.alerts.notices import Notices
from orchestrator.alerts.store import AlertStore
from orchestrator.coverage.monitor import Monitor
from orchestrator.coverage.record import CoverageRecord
from orchestrator.settings.service import Settings
from orchestrator.storage.result_stream import START, read_after
from tests.support.results import new_lease, publish
from tests.support.stories import GONE, marked
from workers.ledger.commit import Outcome
from workers.ledger.keys import STATUS
from workers.ledger.record import REMOVED


@pytest.fixture
def lease(ledger):
    return new_lease(ledger, realtime=True)


@pytest.fixture
def store(tmp_path, ledger):
    ledger.redis.set(STATUS, b"")  # As the supervisor does.
    with AlertStore(tmp_path / "alerts") as store, CoverageRecord(tmp_path / "c") as record:
        store.monitor = Monitor(ledger, record, 30)
        yield store


def new_alerter(ledger, store):
    alerter = Alerter(Settings(), ledger, store, store.monitor, Notices())

    def tick(now):
        store.monitor.update(now)
        alerter.maintain(now)

    alerter.tick = tick
    return alerter


def catch_up(ledger, alerter):
    alerter.consume(read_after(ledger.connection, alerter.cursor, wait=False))


def events_in(store):
    responses = store.follow(SubscribeAlertsRequest(cursor="0-0"))
    return [(each.event.event, each.event.alert.kind) for each in responses]


WHOLE = [("raised", "target"), ("ended", "target")]


def test_an_alert_outlasts_a_restart_and_ends_once(ledger, lease, store):
    results = list(marked("d" * 9 + GONE))
    for part in (results[:5], results[5:20], results[20:]):
        publish(ledger, lease, part)
        catch_up(ledger, new_alerter(ledger, store))
    assert events_in(store) == WHOLE


@pytest.mark.parametrize(
    "ending", [(types.CAMERA_STATE_FINISHED, ""), (types.CAMERA_STATE_DOWN, REMOVED)]
)
def test_a_targets_alert_ends_with_its_camera(ledger, lease, store, ending):
    publish(ledger, lease, marked("ddddd"))
    ledger.commit([Outcome(lease, *ending)])
    catch_up(ledger, new_alerter(ledger, store))
    assert events_in(store) == WHOLE


def test_a_vanished_cameras_alert_ends_only_after_its_last_results(ledger, lease, store):
    alerter, results = new_alerter(ledger, store), list(marked("d" * 9))
    publish(ledger, lease, results[:5])
    catch_up(ledger, alerter)
    publish(ledger, lease, results[5:])
    ledger.delete(ledger.camera(lease.key))
    alerter.tick(1)
    assert events_in(store) == WHOLE[:1]
    catch_up(ledger, alerter)
    assert events_in(store) == WHOLE


def test_a_camera_alerts_when_it_is_down_and_its_target_again_when_it_is_back(ledger, lease, store):
    alerter, results = new_alerter(ledger, store), list(marked("d" * 9))
    publish(ledger, lease, results[:5])
    ledger.commit([Outcome(lease, types.CAMERA_STATE_DOWN, "it hung up")])
    catch_up(ledger, alerter)
    for now in (1, 7):
        alerter.tick(now)
    publish(ledger, lease, results[5:])
    catch_up(ledger, alerter)
    for now in (8, 9):
        alerter.tick(now)
    publish(ledger, lease, marked("." * 10))
    alerter.tick(10)
    down = [("raised", "camera_down"), ("ended", "camera_down")]
    assert events_in(store) == [WHOLE[0], down[0], WHOLE[1], WHOLE[0], down[1]]


def test_without_redis_every_camera_alerts(ledger, lease, store):
    alerter = new_alerter(ledger, store)
    publish(ledger, lease, marked("."))
    alerter.tick(1)
    ledger.redis.shutdown(nosave=True)
    for now in (2, 8):
        alerter.tick(now)
    [alert] = store.active()
    assert alert.summary == "Camera north is down: the durable Redis is down"


def test_events_wait_for_a_store_that_fails_and_their_results_are_kept(ledger, lease, store):
    alerter = new_alerter(ledger, store)
    publish(ledger, lease, marked("ddd" + GONE))
    with (
        mock.patch.object(store, "save", side_effect=sqlite3.OperationalError("full")),
        pytest.raises(sqlite3.Error),
    ):
        catch_up(ledger, alerter)
    assert alerter.sync() == START
    alerter.tick(1)
    assert events_in(store) == WHOLE
    assert alerter.sync() == alerter.cursor > START


def test_an_alert_whose_target_was_lost_to_damage_ends(ledger, lease, store):
    publish(ledger, lease, marked("ddddd"))
    catch_up(ledger, alerter := new_alerter(ledger, store))
    store.save([], alerter.cursor, "\0" * 512)
    new_alerter(ledger, store).tick(1)
    assert events_in(store) == [*WHOLE, ("raised", "damage")]
