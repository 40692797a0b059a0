"""How front ends reach the head, and how it keeps its Redis to itself."""

import pytest

from irwatch.errors import IrwatchError, NotFoundError, UnavailableError
from irwatch.v1 import service_pb2 as api
from irwatch.v1.head_pb2 import HeadAddress
from orchestrator.alerts.notices import Notices
from orchestrator.head import claim
from orchestrator.head.client import call_head
from orchestrator.head.head import running_head
from orchestrator.settings.service import Settings
from tests.support.tools import wait_for
from workers.children import free_port
from workers.ledger.keys import FORMAT, HEAD
from workers.ledger.ledger import Ledger


def tracks(ledger):
    return call_head(ledger.redis, "QueryTracks", api.QueryTracksRequest())


@pytest.mark.parametrize("over_tcp", [False, True])
def test_only_who_can_read_redis_gets_answers(tmp_path_factory, ledger, over_tcp):
    folder = tmp_path_factory.mktemp("h")
    if over_tcp:
        ledger.redis.config_set("bind", "127.0.0.1")
        ledger.redis.config_set("port", port := free_port("127.0.0.1"))
        ledger = Ledger(f"redis://127.0.0.1:{port}")
    with running_head(Settings(data_dir=folder), ledger, folder, Notices()):
        stored = ledger.redis.get(HEAD)
        address = HeadAddress.FromString(stored)
        assert address.target.startswith("127.0.0.1:" if over_tcp else "unix:")
        assert bool(address.authority) == over_tcp
        assert tracks(ledger) == api.QueryTracksResponse()
        with pytest.raises(NotFoundError, match="no camera 'é'"):
            call_head(ledger.redis, "RemoveCamera", api.RemoveCameraRequest(camera_id="é"))
        address.token = "a guess"
        ledger.redis.set(HEAD, address.SerializeToString())
        with pytest.raises(UnavailableError):
            tracks(ledger)
        ledger.redis.set(HEAD, stored)
    with pytest.raises(UnavailableError, match="does not answer"):
        tracks(ledger)


def test_a_second_service_is_refused_even_after_redis_has_lost_everything(
    tmp_path_factory, ledger, monkeypatch
):
    monkeypatch.setattr(claim, "RENEW_SECONDS", 0)
    folder = tmp_path_factory.mktemp("h")
    with running_head(Settings(data_dir=folder), ledger, folder, Notices()) as held:
        ledger.redis.flushall()
        ledger.redis.client_kill_filter(_type="pubsub")
        wait_for(lambda: held.claim.renew() or ledger.redis.pubsub_channels(), 10)
        held.claim.renew()
        assert tracks(ledger) == api.QueryTracksResponse()
        assert [rule.name for rule in ledger.setup("any").site_rules] == ["drone"]
        with pytest.raises(IrwatchError, match="another irwatch"):
            claim.Claim(ledger)


def test_a_newer_redis_is_refused(tmp_path, ledger):
    ledger.redis.set(FORMAT, 99)
    with (
        pytest.raises(IrwatchError, match="newer"),
        running_head(Settings(data_dir=tmp_path), ledger, tmp_path, Notices()),
    ):
        pass
