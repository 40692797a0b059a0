"""How the service scales, shares and recovers.

python -m benchmarks.cluster [scaling] [crowd] [recovery] [overload]
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import psutil

from benchmarks.report import report
from tests.support.service import LocalCluster, Recorder, Service, freeze_family, kill_family
from tests.support.tools import wait_for
from tests.support.video import TWO_MEGABITS, make_clip
from workers.stages.table import STAGES

SMALL = "width=160&height=128&drones=1"


def scaling(folder: Path) -> None:
    """One node, and then two, each pinned to a core of its own. The head has none."""
    clip = make_clip(folder / "clip.mp4", "sim:1?frames=150")
    rates = []
    with LocalCluster(folder, head_cpus=0) as cluster:
        head = cluster.head
        for number in range(8):
            head.client.add_camera(str(number), clip.name, loop=True)
        for count, core in enumerate(sorted(os.sched_getaffinity(0))[:2], 1):
            cluster.add_node(prefix=["taskset", "-c", str(core)])
            cluster.await_nodes(count)
            head.frame_rate(6)
            rates.append(statistics.median(head.frame_rate(4) for _ in range(3)))
    report(one_node=rates[0], two_nodes=rates[1], ratio=rates[1] / rates[0])


def crowd(folder: Path) -> None:
    """200 live cameras of 320x256 at a frame a second."""
    clip = make_clip(
        folder / "clip.mp4", "sim:1?width=320&height=256&fps=1&frames=120", {"crf": "20"}
    )
    with Service(folder) as service:
        for number in range(200):
            service.client.add_camera(str(number), clip.name, realtime=True, loop=True)
        wait_for(lambda: all(camera.frames_done > 3 for camera in service.client.cameras()))
        before = service.client.cameras()
        time.sleep(20)
        pairs = list(zip(before, service.client.cameras(), strict=True))
        done = [now.frames_done - then.frames_done for then, now in pairs]
        dropped = sum(now.frames_dropped - then.frames_dropped for then, now in pairs)
        report(
            cameras=len(done),
            least_done=min(done),
            most_done=max(done),
            dropped=dropped,
            megabytes=service.megabytes(),
        )


def recovery(folder: Path) -> None:
    """The longest silence of any live camera, after each kind of kill."""
    names = [str(number) for number in range(4)]
    with LocalCluster(folder) as cluster:
        head, node = cluster.head, cluster.add_node()
        cluster.await_nodes(2)
        recorder = Recorder(head.client)
        for name in names:
            head.client.add_camera(name, f"sim:3?{SMALL}", realtime=True)

        def silence_after(kill: Callable[[], object]) -> float:
            time.sleep(2)
            first = len(recorder.results) - 20
            kill()
            killed = time.time_ns()
            wait_for(
                lambda: all(
                    recorder.of(n)[-1].capture_time.ToNanoseconds() > killed + 10**9 for n in names
                )
            )
            arrivals = list(
                zip(recorder.results[first:], recorder.arrivals_ns[first:], strict=False)
            )
            return (
                max(
                    np.diff([at for each, at in arrivals if each.camera_id == n]).max()
                    for n in names
                )
                / 1e9
            )

        wait_for(lambda: all(len(recorder.of(name)) > 10 for name in names))
        seconds = {
            stage: silence_after(psutil.Process(head.worker(stage, "0").pid).kill)
            for stage in STAGES
        }
        report(**seconds, node=silence_after(lambda: freeze_family(node)))
        kill_family(node)


def overload(folder: Path) -> None:
    """Live cameras that send three times what the machine carries."""
    # With a key frame every second, as cameras have.
    clip = make_clip(folder / "clip.mp4", "sim:1?frames=150&fps=30", TWO_MEGABITS | {"g": "30"})
    with Service(folder) as service:
        for number in range(8):
            service.client.add_camera(f"file-{number}", clip.name, loop=True)
        service.frame_rate(3)
        capacity = service.frame_rate(4)
        service.remove_cameras()
        for number in range(round(3 * capacity / 30)):
            service.client.add_camera(str(number), clip.name, realtime=True, loop=True)
        time.sleep(8)
        recorder, before, memory = Recorder(service.client), service.client.cameras(), []
        for _ in range(4):
            time.sleep(7)
            memory.append(round(service.megabytes()))
        cameras = service.client.cameras()
        arrivals = zip(recorder.results, recorder.arrivals_ns, strict=False)
        ages = [(at - result.capture_time.ToNanoseconds()) / 1e6 for result, at in arrivals]
        done = [
            now.frames_done - then.frames_done for then, now in zip(before, cameras, strict=True)
        ]
        median, p99, oldest = np.percentile(ages, (50, 99, 100)).tolist()
        report(capacity=capacity, cameras=len(cameras), least_done=min(done), most_done=max(done))
        report(median_age_ms=median, p99_age_ms=p99, oldest_ms=oldest, megabytes=memory)


if __name__ == "__main__":
    for benchmark in (scaling, crowd, recovery, overload):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as name:
                benchmark(Path(name))
