"""The supervisor's own nodes and workers, around actors that are not started."""

import itertools
from types import SimpleNamespace

from orchestrator.supervisor.nodes import Node, Worker
from workers.actors import Health
from workers.stages.table import STAGES

_numbers = itertools.count()


def new_actor(**health):
    return SimpleNamespace(ready=True, health=Health(ready=True, **health), kill=lambda: None)


def add_worker(node, stage):
    node.pools[stage].append(Worker(stage, f"{stage}:{next(_numbers)}", new_actor(), 0))
    return node.pools[stage][-1]


def new_node(name, cpus=2, frames=None):
    """With one worker of each stage."""
    node = Node(name, name, cpus, 0, agent=new_actor(), frames=frames)
    for stage in STAGES:
        add_worker(node, stage)
    return node
