from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from irwatch.v1.streams_pb2 import Lease
from workers.transport.state_cache import StateCache


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 3), st.integers(1, 40), st.integers(1, 9), st.data())
def test_whatever_is_in_flight_a_new_lease_finds_what_it_needs(ledger, needed, ahead, every, data):
    ledger.redis.flushall()
    cache, saved = StateCache(Lease(), "step", needed), range(0, 60, every)
    for index in saved:
        ledger.connection.run(cache.saving(index, b"%d" % index, max(0, index - ahead)))
    assert ledger.redis.hlen(*ledger.redis.keys()) <= needed + ahead // every + 1
    start = data.draw(st.integers(max(0, saved[-1] - ahead), 60))
    found = StateCache(Lease(next_index=start), "step", needed).load(ledger.connection)
    assert list(map(int, found)) == [index for index in saved if index < start][-needed:]
