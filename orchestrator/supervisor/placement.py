"""Spreads cameras over nodes, or over one pool's workers. Pure."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Generic, TypeVar

from irwatch.v1.streams_pb2 import CameraSpec

HostT = TypeVar("HostT", bound=Hashable)

# A frame's fixed cost in the streams, as the pixels that take as long to process.
FRAME_OVERHEAD_PIXELS = 60_000
# A file that runs flat out takes what it gets; count it as this many frames a second.
FLAT_OUT_RATE = 60
# A move replays a few frames, so it must lower the busier host's load by at least this share.
MIN_GAIN = 0.05


def demand_of(spec: CameraSpec) -> float:
    """A camera's work, from what it declares: a measured load would depend on its placement."""
    rate = spec.frame_rate if spec.realtime else FLAT_OUT_RATE
    return rate * (spec.frame_pixels + FRAME_OVERHEAD_PIXELS)


class Balance(Generic[HostT]):
    """The hosts' capacities, and the demands of the cameras on each."""

    def __init__(self, capacities: Mapping[HostT, float]) -> None:
        self._capacities = capacities
        self._cameras: dict[HostT, dict[str, float]] = {host: {} for host in capacities}
        self._totals = dict.fromkeys(capacities, 0.0)

    def add(self, camera: str, demand: float, host: HostT) -> None:
        self._cameras[host][camera] = demand
        self._totals[host] += demand

    def best_host(self, demand: float, hosts: Iterable[HostT]) -> HostT:
        return min(hosts, key=lambda host: self._load(host, demand))

    def moves(self, may_move: Callable[[str, HostT], bool], most: int) -> list[str]:
        """Cameras to place anew. Each move lowers a host's load for good, so none is undone."""
        moved: list[str] = []
        while len(moved) < most and (
            move := self._next_move(lambda c, h: c not in moved and may_move(c, h))
        ):
            camera, source, target = move
            demand = self._cameras[source].pop(camera)
            self._totals[source] -= demand
            self.add(camera, demand, target)
            moved.append(camera)
        return moved

    def _next_move(self, may_move: Callable[[str, HostT], bool]) -> tuple[str, HostT, HostT] | None:
        by_load = sorted(self._capacities, key=self._load)
        for source in reversed(by_load):
            ceiling = self._load(source) * (1 - MIN_GAIN)
            for target in by_load:
                if self._load(target) >= ceiling:
                    break
                for camera, demand in self._cameras[source].items():
                    if self._load(target, demand) < ceiling and may_move(camera, target):
                        return camera, source, target
        return None

    def _load(self, host: HostT, extra: float = 0) -> float:
        return (self._totals[host] + extra) / self._capacities[host]
