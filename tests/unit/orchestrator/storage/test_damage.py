"""Each kind of stored file, with each of its parts zeroed."""

import contextlib
import random
import shutil
import time

import pytest
import redis

from irwatch.results.build import make_detection, make_result
from irwatch.v1 import service_pb2 as api
from orchestrator.alerts.queries import query_alerts
from orchestrator.alerts.store import AlertStore
from orchestrator.history.queries import query_tracks
from orchestrator.history.store import History
from orchestrator.settings.service import Retention
from orchestrator.storage import database, redis_files
from orchestrator.storage.result_stream import START, Cursor, Entry
from tests.support.power import zero
from tests.support.stories import GONE, events_of
from tests.support.tools import wait_for
from workers.children import redis_command, socket_url, spawn, stop
from workers.transport.connection import connect

PAGE, FRAMES = 4096, 400


def entries(indices):
    for index in indices:
        detection = make_detection((1, 2, 3, 4), 0.9, [1])
        detection.track_id = "track"
        result = make_result("north", index, index * 1000, [detection], False)
        yield Entry(Cursor(int(time.time() * 1000), index), START, 1, result, False)


def damaged_copies(path):
    """With each page zeroed in turn, and then cut in half."""
    size = path.stat().st_size
    for offset in range(0, size + 1, PAGE):
        copy = path.parent / str(offset) / path.name
        copy.parent.mkdir()
        copy.write_bytes(path.read_bytes()[: size if offset < size else size // 2])
        zero(copy, offset, PAGE * (offset < size))
        yield copy


@pytest.mark.parametrize("is_checked_at_start", [True, False])
def test_a_history_goes_on_and_keeps_what_lies_on_sound_pages(
    tmp_path, monkeypatch, is_checked_at_start
):
    with contextlib.closing(History(tmp_path / "history", Retention())) as history:
        history.consume(list(entries(range(FRAMES))))
    monkeypatch.setattr(database, "MAX_CHECKED_BYTES", 2**28 * is_checked_at_start)
    kept, reports = [], []
    for path in damaged_copies(tmp_path / "history"):
        before = path.read_bytes()
        history = History(path, Retention(), lambda *given: reports.append(given))
        if is_checked_at_start and (aside := list(path.parent.glob("damaged/*/history"))):
            assert aside[0].read_bytes() == before
        history.consume(list(entries([FRAMES])))
        history.db.execute("SELECT sum(x) FROM detections")
        history.close()
        with contextlib.closing(History(path, Retention())) as history:  # The saving goes on.
            while history.maintain(0):
                pass
            [track] = history.db.read(lambda db: query_tracks(db, api.QueryTracksRequest())).tracks
        assert track.last_frame_index == FRAMES
        kept.append(track.detection_count - 1)
    assert kept[0] == FRAMES  # Without the first page, which says where the tables are.
    assert sum(each < 0.85 * FRAMES for each in kept) <= 2  # The table's root, and half the file.
    assert len(reports) > len(kept) * (0.9 if is_checked_at_start else 0.5)


def test_alerts_go_on_and_lose_no_more_than_a_page(tmp_path):
    old = [event for number in range(60) for event in events_of("ddd" + GONE, camera=str(number))]
    new = events_of("ddd" + GONE, camera="new")
    with AlertStore(tmp_path / "alerts") as store:
        store.register(["hook"])
        store.save(old, START, "{}")
        store.delivered("hook", len(old))
    counts = []
    for path in damaged_copies(tmp_path / "alerts"):
        with AlertStore(path) as store:
            store.register(["hook"])
            store.save(new, START, "{}")
            assert [event for _, event in store.undelivered("hook")] == new
            followed = store.follow(api.SubscribeAlertsRequest(cursor=f"{len(old)}-0"))
            assert [each.event for each in followed] == new
            counts.append(
                len(store.db.read(lambda db: query_alerts(db, api.QueryAlertsRequest())).alerts)
            )
    assert set(counts[:-1]) == {61}  # Each is in two tables.


@contextlib.contextmanager
def durable_redis(folder, sockets, **options):
    options |= {"dir": folder, "appendonly": "yes"}
    server, client = spawn(redis_command(sockets, "r", options)), connect(socket_url(sockets, "r"))

    def has_loaded():
        with contextlib.suppress(redis.ConnectionError):
            return server.poll() is not None or client.dbsize() >= 0

    try:
        wait_for(has_loaded)
        yield client if server.poll() is None else None
    finally:
        stop(server)


@pytest.mark.parametrize("snapshots", ["no", "yes"])
def test_redis_loses_only_the_transactions_that_the_damage_touches(tmp_path_factory, snapshots):
    sockets, sound = tmp_path_factory.mktemp("s"), tmp_path_factory.mktemp("sound")
    options = {"aof-use-rdb-preamble": snapshots}
    with durable_redis(sound, sockets, **options) as client:
        for number in range(200):
            client.pipeline().set(f"a{number}", "x" * 50).set(f"b{number}", "x" * 50).execute()
            if number == 49:
                client.bgrewriteaof()
                wait_for(lambda: len(list(sound.glob("*/*.2.base.*"))) == 1)
                wait_for(lambda: not client.info()["aof_rewrite_in_progress"])
    assert not redis_files.is_damaged(sound)
    size, rng = next(sound.glob("*/*.incr.aof")).stat().st_size, random.Random(0)
    cases = [("*.incr.aof", size, 4096, 200), ("*.manifest", 0, 512, 200)]
    cases += [("*.incr.aof", rng.randrange(size), 512, 195) for _ in range(4)]
    cases += [("*.base.*", 300, 512, 150 if snapshots == "yes" else 190)]
    for pattern, offset, length, least in cases:
        folder = shutil.copytree(sound, tmp_path_factory.mktemp("copy") / "redis")
        zero(next(folder.glob(f"*/{pattern}")), offset, length)
        assert redis_files.is_damaged(folder)
        assert any(redis_files.repair(folder).glob(f"*/{pattern}"))
        with durable_redis(folder, sockets, **options) as client:
            found = [client.exists(f"a{number}", f"b{number}") for number in range(200)]
        assert found.count(2) >= least
        assert 1 not in found[50:]
