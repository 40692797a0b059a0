"""Simulated power cuts: `python -m benchmarks.power_cuts [COUNT]`. It fails at the first loss."""

import random
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.report import report
from tests.support.power import DRONE, PoweredSite
from tests.support.receivers import webhook
from workers.children import free_port

HOUR, DAY = 3600, 86_400
# The seconds by which the clock is wrong after a cut.
CLOCK_ERRORS = (0, 0, 0, -HOUR, HOUR, -40 * DAY, 40 * DAY)


def main(count: int) -> None:
    rng, port, seconds = random.Random(0), free_port("127.0.0.1"), []
    folder = Path(tempfile.mkdtemp())  # After a failure, it stays.
    hooked: list[dict[str, object]] = []
    with webhook(port, hooked), PoweredSite(folder, port) as site:
        site.client.add_camera(site.name, DRONE, realtime=True)
        site.await_drone(hooked)
        for number in range(count):
            start = time.monotonic()
            site.survives_cut(rng, rng.choice(CLOCK_ERRORS), hooked)
            seconds.append(time.monotonic() - start)
            print(f"{number + 1} survived, in {folder}", end="\r", file=sys.stderr)
        report(
            cuts=count,
            repairs=len(list(site.data.glob("damaged/*"))),
            tracebacks=site.log.read_text().count("Traceback"),
            median_seconds=statistics.median(seconds),
        )
    shutil.rmtree(folder)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
