"""How pools and the number of nodes follow the load."""

from types import SimpleNamespace

import pytest

from orchestrator.settings.service import Settings
from orchestrator.supervisor import pools
from tests.support.nodes import add_worker, new_actor, new_node


class Cluster:
    """Its workers are ready at once."""

    needs_every_node = False

    def __init__(self, monkeypatch, nodes, gpu_places=0, **settings):
        self.nodes, self.requests, self._now = nodes, [], 0
        self.gpu_places = lambda _: gpu_places
        self._pools = pools.Pools(Settings(**settings), self)
        monkeypatch.setattr(pools, "time", SimpleNamespace(monotonic=lambda: self._now))
        monkeypatch.setattr(
            pools, "request_resources", lambda num_cpus: self.requests.append(num_cpus)
        )

    def resize(self, node, stage, size):
        del node.pools[stage][size:]
        while len(node.pools[stage]) < size:
            add_worker(node, stage)

    def run(self, seconds, detect_work=0, fixed=None):
        """`detect_work` is in cores, for each node. Returns the sizes of the detect pools."""
        for _ in range(seconds):
            self._now += 1
            for node in self.nodes:
                for worker in (pool := node.pools["detect"]):
                    worker.actor = new_actor(load=min(1, detect_work / len(pool)))
                    worker.backlog = 9 * (detect_work > len(pool))
            self._pools.adjust(fixed or {}, cameras=9)
        return [len(node.pools["detect"]) for node in self.nodes]


def test_a_pool_grows_quickly_with_its_work_and_shrinks_slowly(monkeypatch):
    cluster = Cluster(monkeypatch, [new_node("a", cpus=16)])
    assert cluster.run(1) == [2]
    assert cluster.run(20, detect_work=4.5) == [5]
    assert cluster.run(100) == [5]
    assert cluster.run(400) == [2]


@pytest.mark.parametrize(
    ("cpus", "options", "size"),
    [
        (4, {}, 3),
        (16, {"pools": {"detect": {"max": 4}}}, 4),
        (1, {"gpu_places": 2}, 2),
    ],
)
def test_a_pool_keeps_to_its_cores_its_bounds_and_its_gpus(monkeypatch, cpus, options, size):
    assert Cluster(monkeypatch, [new_node("a", cpus)], **options).run(60, detect_work=99) == [size]


def test_a_fixed_size_holds_whatever_the_load(monkeypatch):
    cluster = Cluster(monkeypatch, [new_node("a", 2), new_node("b", 6)])
    assert cluster.run(20, detect_work=99, fixed={"detect": 4}) == [1, 3]


def test_an_idle_node_is_parked_and_a_lasting_backlog_brings_nodes_back(monkeypatch):
    cluster = Cluster(monkeypatch, [new_node("a"), new_node("b")])
    cluster.run(pools.NODE_SHRINK_SECONDS + 2)
    assert [node.parked for node in cluster.nodes] == [False, True]
    cluster.run(pools.NODE_GROW_SECONDS + 2, detect_work=99)
    assert [node.parked for node in cluster.nodes] == [False, False]
    cluster.run(pools.NODE_GROW_SECONDS + 2, detect_work=99)
    assert cluster.requests == [4, 2, 4, 5]
