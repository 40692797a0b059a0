"""Pages of a history of 10 million detections, through gRPC, while results are being written.

python -m benchmarks.history [FOLDER]

A FOLDER keeps the history, which takes minutes to make, for the next run.
"""

import contextlib
import itertools
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.report import report
from irwatch.classes import CLASSES
from irwatch.results.build import make_result
from irwatch.types import SECOND
from irwatch.v1 import service_pb2 as api
from irwatch.v1.types_pb2 import Detection
from orchestrator.history.store import History
from orchestrator.settings.service import Retention
from orchestrator.storage.result_stream import START, Cursor, Entry
from tests.support.service import Service

DETECTIONS, CAMERAS, DAYS = 10_000_000, 64, 25
START_SECONDS = 1_700_000_000


def entries() -> Iterator[Entry]:
    """Tracks of 3 to thousands of frames. A few cameras and labels have most, as on a real site."""
    rng, stored, count = random.Random(0), Cursor(time.time_ns() // 10**6 - 1000, 0), 0
    while count < DETECTIONS:
        camera = f"camera-{int(CAMERAS * rng.random() ** 3)}"
        [label] = rng.choices(CLASSES, (100, 1000, 30, 1))
        start = START_SECONDS * SECOND + count * DAYS * 86400 * SECOND // DETECTIONS
        each = Detection(track_id=rng.randbytes(10).hex(), label=label, label_confidence=0.8)
        each.box.x, each.box.y, each.box.width, each.box.height = 311.25, 96.5, 14.1, 8.7
        doubt = rng.betavariate(1.5, 8)
        for frame in range(3 + int(rng.lognormvariate(3, 1.5))):
            each.score = round(1 - doubt * rng.uniform(0.7, 1), 4)
            result = make_result(camera, count, start + frame * SECOND // 25, [each], False)
            yield Entry(stored, START, 1, result, False)
            count += 1


def fill(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(History(path, Retention())) as history:
        stream, start = entries(), time.process_time()
        while batch := list(itertools.islice(stream, 50_000)):
            history.consume(batch)
    seconds = time.process_time() - start
    report(gigabytes=path.stat().st_size / 1e9, microseconds_a_row=seconds / DETECTIONS * 1e6)


def filters() -> Iterator[tuple[api.Filter, api.TimeRange]]:
    cameras: tuple[list[str], ...] = (
        [],
        ["camera-0"],
        ["camera-63"],
        [f"camera-{n}" for n in range(32, 64)],
        ["none"],
    )
    late = api.TimeRange()
    late.start.FromSeconds(START_SECONDS + (DAYS - 2) * 86400)
    for names, labels, score, during in itertools.product(
        cameras, ([], ["bird"], ["helicopter"]), (0, 0.9, 0.995, 1), (api.TimeRange(), late)
    ):
        yield api.Filter(camera_ids=names, labels=labels, min_score=score), during


def measure(service: Service) -> None:
    stub: Any = service.client.stub
    for name, call, kind in (
        ("detections", stub.QueryDetections, api.QueryDetectionsRequest),
        ("tracks", stub.QueryTracks, api.QueryTracksRequest),
    ):
        for size in (100, 1000):
            timings = []
            for where, during in filters():
                request = kind(filter=where, time_range=during, page_size=size)
                for _ in range(2):  # The first page, and the next.
                    start = time.perf_counter()
                    request.page_token = call(request).next_page_token
                    timings.append(1000 * (time.perf_counter() - start))
            report(
                name=name,
                page_size=size,
                pages=len(timings),
                median_ms=statistics.median(timings),
                p99_ms=statistics.quantiles(timings, n=100)[-1],
                most_ms=max(timings),
            )
    start = time.perf_counter()
    service.client.timeline()
    report(name="the whole timeline", ms=1000 * (time.perf_counter() - start))


def main(kept: str = "") -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(kept or name)
        if not (path := folder / "data/history.sqlite").exists():
            fill(path)
        with Service(folder) as service:
            for number in range(2):
                service.client.add_camera(f"live-{number}", f"sim:{number}", realtime=True)
            report(written_frames_a_second=service.frame_rate(3))
            for cache in ("as it was found", "warm"):
                report(cache=cache)
                measure(service)
            service.remove_cameras()


if __name__ == "__main__":
    main(*sys.argv[1:])
