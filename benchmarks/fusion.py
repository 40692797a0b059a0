"""Fusion's accuracy and speed: `python -m benchmarks.fusion [DATA]`. docs/fusion.md has them."""

import gc
import itertools
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import report
from irwatch.fusion.fuser import locate
from irwatch.fusion.ground import Ground
from irwatch.simulation.world import World
from irwatch.types import SECOND
from irwatch.v1.types_pb2 import FrameResult
from tests.support.multiview import Flight
from tests.support.service import Service
from tests.support.worlds import START, Watched, ring, world_cameras

SEEDS = range(10, 30)  # Fusion's settings were chosen on those before.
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
    results, fixes, delays = list(watched.results()), [], []
    gc.freeze()  # A service does not hold them all at once.
    start, shift_ns = time.process_time(), time.time_ns() - START

    def paced() -> Iterator[FrameResult]:
        for result in results:
            if (early_ns := result.capture_time.ToNanoseconds() + shift_ns - time.time_ns()) > 0:
                time.sleep(early_ns / SECOND)
            yield result

    for fix in locate(paced(), poses, Ground()):
        fixes.append(fix)
        delays.append((time.time_ns() - shift_ns - fix.time.ToNanoseconds()) / SECOND)
    report(
        name="100 cameras",
        cores=(time.process_time() - start) / SECONDS,
        sightings_a_second=sum(len(each.detections) for each in results) / SECONDS,
        median_delay=statistics.median(delays),
        longest_delay=max(delays),
        longest_later_delay=max(delays[len(delays) // 3 :]),  # All targets appear at once.
        **watched.score(fixes),
    )


def served() -> None:
    """From the frames' capture to a subscriber."""
    with tempfile.TemporaryDirectory() as folder:
        (site := Path(folder, "site.yaml")).write_text(json.dumps({"cameras": world_cameras()}))
        with Service(Path(folder), "--config", site) as service:
            fixes = (fix for each in service.client.situations(True) for fix in each.fixes)
            news = (next(same) for _, same in itertools.groupby(fixes, lambda fix: fix.time))
            delays = [
                time.time() - f.time.ToNanoseconds() / SECOND for f in itertools.islice(news, 230)
            ]
    steady = delays[30:]
    report(name="served", median_delay=statistics.median(steady), longest_delay=max(steady))


if __name__ == "__main__":
    for each in sys.argv[1:]:
        real(Path(each))
    large()
    served()
    simulated()
