import itertools

import pytest

from irwatch.v1.service_pb2 import Gap
from orchestrator.frontend.fanout import MAX_QUEUED, Fanout
from orchestrator.storage.result_stream import newest_cursor
from tests.support.results import commit, is_result
from workers.ledger.keys import RESULTS


@pytest.mark.parametrize("trimmed", [False, True])
def test_a_stalled_follower_gets_every_result_or_a_gap_and_slows_nobody(ledger, lease, trimmed):
    fanout, count = Fanout(ledger.redis), 3 * MAX_QUEUED
    stalled, quick = (fanout.follow(newest_cursor(ledger.redis), is_result) for _ in range(2))
    assert next(stalled)[1] is next(quick)[1] is None

    def items(follower, count):
        return list(itertools.islice((item for _, item in follower if item is not None), count))

    for start in range(0, count, 500):
        commit(ledger, lease, *range(start, start + 500))
        assert [entry.message.frame_index for entry in items(quick, 500)] == list(
            range(start, start + 500)
        )
    if trimmed:
        ledger.redis.xtrim(RESULTS, 100, approximate=False)
        assert isinstance(items(stalled, 1)[0], Gap)
    expected = list(range(count - 100 if trimmed else 0, count))
    assert [entry.message.frame_index for entry in items(stalled, len(expected))] == expected
