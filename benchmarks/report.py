"""What the benchmarks share."""

import json
import multiprocessing
import os
import statistics
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2

from tests.support.tools import ROOT

PEER = [str(ROOT / ".venv-peer/bin/python"), "-P", str(ROOT / "benchmarks/peer.py")]


def run_parts(parts: Sequence[Callable[[Path], None]], data: str, *names: str) -> None:
    """All of them or those named, with a process for each core."""
    chosen = [part for part in parts if part.__name__ in names or not names]
    cores, context = len(os.sched_getaffinity(0)), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(cores, context, cv2.setNumThreads, (1,)) as pool:
        for job in [pool.submit(part, Path(data)) for part in chosen]:
            job.result()


def report(**figures: object) -> None:
    print(
        json.dumps({k: round(v, 3) if isinstance(v, float) else v for k, v in figures.items()}),
        flush=True,
    )


def spread(name: str, values: Sequence[float]) -> dict[str, float]:
    """For `report`: the median, the least and the most."""
    return {name: statistics.median(values), "least": min(values), "most": max(values)}
