"""One loop for all consumers of the results, on a real Redis."""

from types import SimpleNamespace

import pytest

from irwatch.errors import UnavailableError
from orchestrator.head import consumers
from orchestrator.head.consumers import BATCH_SIZE, ConsumerLoop
from orchestrator.settings.service import Retention
from orchestrator.storage.result_stream import START, Cursor, newest_cursor
from tests.support.results import commit, is_result
from workers.ledger.keys import RESULTS


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1)
    monkeypatch.setattr(consumers, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


class Consumer:
    def __init__(self, trouble, on_batch=lambda: None):
        self.trouble, self.on_batch = trouble, on_batch
        self.cursor, self.indices, self.maintained = START, [], 0

    def consume(self, entries):
        self.on_batch()
        self.indices += [each.message.frame_index for each in entries if is_result(each)]
        self.cursor = entries[-1].cursor

    def maintain(self, now):
        self.maintained += 1
        return False

    def sync(self):
        return self.cursor


def test_one_that_never_catches_up_starves_no_other_and_the_stream_is_trimmed(ledger, lease, clock):
    slow = Consumer("slow", lambda: setattr(clock, "now", clock.now + 3))
    quick = Consumer("quick")
    loop, count = ConsumerLoop(ledger, [slow, quick], Retention(live_results=1)), 3 * BATCH_SIZE
    for turn in range(4):
        commit(ledger, lease, *range(turn * count, (turn + 1) * count))
        assert loop.turn()
        assert quick.indices == list(range((turn + 1) * count))
    assert slow.maintained == 4
    assert len(slow.indices) < 2 * count
    assert ledger.redis.xlen(RESULTS) < 3 * count
    while loop.turn():
        pass
    assert slow.indices == quick.indices


def test_one_that_fails_is_reported_and_loses_nothing(ledger, lease, clock):
    failing, sound = Consumer("it fails", lambda: 1 / 0), Consumer("sound")
    loop = ConsumerLoop(ledger, [failing, sound], Retention(live_results=1))
    commit(ledger, lease, *range(900))
    loop.turn()
    assert list(loop.problems().values()) == ["it fails: division by zero"]
    assert (failing.maintained, len(sound.indices)) == (1, 900)
    loop.await_newest(failing)  # What it has stored stays readable.
    failing.on_batch = lambda: None
    loop.turn()
    assert (loop.problems(), failing.indices) == ({}, sound.indices)


def test_a_query_waits_for_what_is_published_but_not_for_ever(ledger, lease, monkeypatch):
    consumer = Consumer("")
    loop = ConsumerLoop(ledger, [consumer], Retention())
    with loop.running():
        commit(ledger, lease, *range(900))
        loop.await_newest(consumer)
        assert len(consumer.indices) == 900
    monkeypatch.setattr(consumers, "CATCH_UP_SECONDS", 0.01)
    commit(ledger, lease, 900)
    with pytest.raises(UnavailableError, match="faster than they are stored"):
        loop.await_newest(consumer)


def test_one_that_stays_behind_or_hangs_is_a_problem(ledger, lease, clock):
    loop = ConsumerLoop(ledger, [Consumer("it is slow")], Retention())
    loop.turn()
    assert loop.is_flowing()
    clock.now += 11
    assert list(loop.problems().values()) == ["it is slow: it is 11 s behind"]
    assert not loop.is_flowing()
    loop.turn()
    assert loop.is_flowing()


def test_one_that_is_ahead_of_redis_and_of_the_clock_misses_nothing(ledger, lease):
    consumer = Consumer("")
    commit(ledger, lease, 0)
    consumer.cursor = Cursor(newest_cursor(ledger.redis).milliseconds + 3_600_000, 7)
    loop = ConsumerLoop(ledger, [consumer], Retention())
    loop.turn()
    commit(ledger, lease, 1, 2)
    loop.turn()
    assert consumer.indices == [1, 2]


def test_an_entry_that_is_unreadable_or_unusable_is_skipped_and_reported(ledger, lease):
    class Picky(Consumer):
        def consume(self, entries):
            assert all(each.message.frame_index != 3 for each in entries if is_result(each))
            super().consume(entries)

    consumer, reports = Picky(""), []
    loop = ConsumerLoop(ledger, [consumer], Retention(), lambda *given: reports.append(given))
    commit(ledger, lease, 0, 1)
    ledger.redis.xadd(RESULTS, {"previous": "0-0", "epoch": 1, "result": bytes(512)})
    commit(ledger, lease, 2, 3, 4)
    loop.turn()
    assert (consumer.indices, loop.problems()) == ([0, 1, 2, 4], {})
    assert reports == [("a stored result", "it was skipped")] * 2


def test_the_stream_is_kept_within_its_share_of_the_disk(ledger, lease):
    retention = Retention(gigabytes=0.008)
    loop = ConsumerLoop(ledger, [consumer := Consumer("")], retention)
    commit(ledger, lease, *range(30_000))
    consumer.cursor = newest_cursor(ledger.redis)
    loop.turn()
    assert 0.1 < ledger.redis.memory_usage(RESULTS, samples=0) / retention.redis_bytes < 0.27
