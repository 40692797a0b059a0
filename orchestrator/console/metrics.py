"""The service's status as Prometheus metrics. docs/monitoring.md lists them."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, cast

from prometheus_client import generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)

from irwatch.results.json_form import state_name
from irwatch.v1.coverage_pb2 import CameraCoverage
from irwatch.v1.service_pb2 import GetStatusResponse
from irwatch.v1.types_pb2 import Camera, CameraState, Latency, Worker
from orchestrator.coverage.causes import WATCHED

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
STATES = CameraState.values()[1:]
# Each metric's name and help, and the field of Camera that it shows.
CAMERA_METRICS = (
    ("frames_in_total", "Frames that have arrived.", "frames_in"),
    ("frames_done_total", "Frames that have a result.", "frames_done"),
    ("frames_dropped_total", "Frames that were dropped.", "frames_dropped"),
    ("camera_frame_rate", "Recent results a second.", "frame_rate"),
    ("camera_latency_seconds", "From recent frames' arrival to their results.", "latency_seconds"),
)


def render_metrics(status: GetStatusResponse | None) -> bytes:
    """`status` is None while the service gives none."""
    return generate_latest(cast(Any, SimpleNamespace(collect=lambda: _metrics(status))))


def _metrics(status: GetStatusResponse | None) -> Iterator[Metric]:
    yield GaugeMetricFamily(
        "irwatch_ready", "1 if the service is ready.", bool(status and status.ready)
    )
    if status is None:
        return
    yield GaugeMetricFamily("irwatch_problems", "Problems in the status.", len(status.problems))
    nodes = Counter(node.state for node in status.nodes)
    yield _family(
        "nodes", "Machines.", ["state"], (([s], nodes[s]) for s in ("ready", "starting", "parked"))
    )
    yield from _cameras(list(status.cameras))
    yield from _coverage(status.coverage)
    yield from _pools(status.workers)
    yield _latencies(status.latencies)


def _cameras(cameras: list[Camera]) -> Iterator[Metric]:
    for name, text, field in CAMERA_METRICS:
        yield _family(name, text, ["camera"], (([c.camera_id], getattr(c, field)) for c in cameras))
    yield _family(
        "camera_state",
        "1 for the state that the camera is in.",
        ["camera", "state"],
        (([c.camera_id, state_name(each)], c.state == each) for c in cameras for each in STATES),
    )


def _coverage(cameras: Sequence[CameraCoverage]) -> Iterator[Metric]:
    named = [(each.now.camera_id, each) for each in cameras]
    yield _family(
        "camera_watched",
        "1 if the live camera is watched now.",
        ["camera"],
        (([name], each.now.cause == WATCHED) for name, each in named),
    )
    yield _family(
        "camera_watched_ratio",
        "The share of the last 24 hours in which it was.",
        ["camera"],
        (([name], each.watched_share) for name, each in named),
    )
    yield _family(
        "camera_coverage_seconds",
        "The last 24 hours, by whether it was watched or why not.",
        ["camera", "cause"],
        (([name, cause], n) for name, each in named for cause, n in sorted(each.seconds.items())),
    )


def _pools(workers: Iterable[Worker]) -> Iterator[Metric]:
    pools = defaultdict(list)
    for worker in workers:
        pools[worker.stage, worker.node].append(worker)
    figures: tuple[tuple[str, str, Any], ...] = (
        ("workers", "Workers that are ready.", len),
        ("worker_cores", "Cores that they use.", lambda pool: sum(w.load for w in pool)),
        ("queue_length", "Entries that wait for them.", lambda pool: sum(w.backlog for w in pool)),
        ("queue_age_seconds", "The oldest one's age.", lambda p: max(w.queue_seconds for w in p)),
    )
    for name, text, figure in figures:
        yield _family(name, text, ["stage", "node"], ((k, figure(p)) for k, p in pools.items()))


def _latencies(latencies: Iterable[Latency]) -> Metric:
    family = HistogramMetricFamily(
        "irwatch_latency_seconds", "A frame's time in a stage, with its wait.", labels=["stage"]
    )
    for each in latencies:
        buckets = zip(
            [*map(str, each.bounds), "+Inf"], itertools.accumulate(each.counts), strict=True
        )
        family.add_metric([each.stage], list(buckets), each.total_seconds)
    return family


def _family(
    name: str, text: str, labels: list[str], samples: Iterable[tuple[Any, float]]
) -> Metric:
    kind = CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily
    family = kind(f"irwatch_{name}", text, labels=labels)
    for values, figure in samples:
        family.add_metric(values, figure)
    return family
