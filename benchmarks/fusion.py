"""Fusion's accuracy and speed: `python -m benchmarks.fusion [DATA]`. docs/fusion.md has them."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.report import report
from irwatch.fusion.fuser import locate
from irwatch.fusion.ground import Ground
from irwatch.simulation.world import World
from tests.support.multiview import Flight
from tests.support.worlds import Watched, ring

SEEDS = range(10, 30)  # Fusion was tuned on others.
SECONDS = 10


def real(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        flight = Flight(data / "multiview", Path(folder))
        report(name="real, as surveyed", **flight.as_surveyed())
        report(name="real, after alignment", **flight.after_alignment())


def simulated() -> None:
    for bias, noise in ((0.1, 0.03), (0, 0.05), (0.5, 0.03)):
        scores = []
        for seed in SEEDS:
            world, poses = World(seed, 10, 20, 1000), ring(4, 700)
            watched = Watched(world, poses, 10, bias=bias, noise=noise, seed=seed)
            scores.append(watched.score(list(locate(watched.results(), poses, Ground()))))
        means = {key: statistics.mean(each[key] for each in scores) for key in scores[0]}
        report(name=f"4 cameras, {bias}° off", **means)


def large() -> None:
    poses = ring(100, 1500)
    watched = Watched(World(10, 40, 60, 1500), poses, 40, SECONDS, seed=10)
    results, start = list(watched.results()), time.process_time()
    fixes = list(locate(results, poses, Ground()))
    cores = (time.process_time() - start) / SECONDS
    sightings = sum(len(each.detections) for each in results) / SECONDS
    report(name="100 cameras", cores=cores, sightings_a_second=sightings, **watched.score(fixes))


if __name__ == "__main__":
    for each in sys.argv[1:]:
        real(Path(each))
    large()
    simulated()
