"""The supervisor's pure decisions."""

from hypothesis import given
from hypothesis import strategies as st

from orchestrator.supervisor.crashes import DROP, CrashIsolation
from orchestrator.supervisor.placement import Balance
from orchestrator.supervisor.scaling import Scaler, share_out


@given(
    st.lists(st.integers(1, 8), min_size=1, max_size=5), st.lists(st.integers(1, 50), max_size=30)
)
def test_rebalancing_settles_near_an_even_load(capacities, demands):
    hosts = dict(enumerate(capacities))
    placed = dict.fromkeys(range(len(demands)), 0)

    def balance():
        result = Balance(hosts)
        for camera, host in placed.items():
            result.add(camera, demands[camera], host)
        return result

    for _ in range(100):
        moves = balance().moves(lambda *_: True, 8)
        for camera in moves:
            del placed[camera]
        for camera in moves:
            placed[camera] = balance().best_host(demands[camera], hosts)
        if not moves:
            break
    assert not moves
    loads = [sum(demands[c] for c in placed if placed[c] == host) / hosts[host] for host in hosts]
    assert 0.95 * max(loads) <= min(loads) + max(demands, default=0)


@given(st.floats(0, 6), st.integers(1, 10))
def test_a_steady_load_settles_without_flapping(work, size):
    scaler, changes = Scaler(3, 120), []
    for second in range(3000):
        if change := scaler.step(second, size, min(work, size), behind=work > 0.8 * size):
            changes.append(change)
            size += change
    assert len(set(changes)) <= 1
    assert 0.4 * (size - 1) <= work <= 0.8 * size


def test_a_brief_burst_changes_nothing():
    scaler = Scaler(3, 120)
    assert not any(scaler.step(second, 2, 1.5, behind=second % 5 < 2) for second in range(100))


def test_a_fixed_pool_is_shared_by_cores():
    assert share_out(8, [2, 6]) == [2, 6]
    assert share_out(1, [2, 6]) == [1, 1]


def test_only_quick_repeated_crashes_at_one_index_drop_a_frame():
    crashes = CrashIsolation()
    for crash in range(DROP):
        crashes.crashed("fatal", 7, 0.1, crash)
        crashes.crashed("moving", 7 + crash, 0.1, crash)
        crashes.crashed("idle", 7, 60, crash)
    assert [crashes.skip_until(each) for each in ("fatal", "moving", "idle")] == [8, 0, 0]
