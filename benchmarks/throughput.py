"""The served pipeline beside the peer, on 8 cameras of 640x512 H.264 at 2 Mbit/s.

python -m benchmarks.throughput [OPTIONS OF irwatch serve]
"""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from benchmarks.harness import PEER, Service, make_clip, report
from workers.children import spawn

CAMERAS, ROUNDS, SECONDS = 8, 3, 6


def peer_rates(folder: Path, clip: Path) -> list[float]:
    """One process a core, each pinned to its own."""
    subprocess.run([*PEER, "export", folder], check=True, capture_output=True)
    [model] = folder.glob("*_openvino_model")
    with contextlib.ExitStack() as stack:
        peers = []
        for core in os.sched_getaffinity(0):
            command = [
                "taskset",
                "-c",
                str(core),
                *PEER,
                "speed",
                str(model),
                str(clip),
                str(SECONDS),
            ]
            peer = stack.enter_context(
                spawn(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
            )
            assert peer.stdin and peer.stdout
            peers.append((peer.stdin, peer.stdout))
        for _, output in peers:
            next(line for line in output if line == b"ready\n")
        rates = []
        for _ in range(ROUNDS):
            for start, _ in peers:
                start.write(b"\n")
            rates.append(sum(float(output.readline()) for _, output in peers))
        return rates


def cpu_seconds(service: Service) -> Counter[str]:
    stages = {worker.pid: worker.stage for worker in service.client.status().workers}
    used = Counter[str]()
    for process in service.family():
        with contextlib.suppress(psutil.Error):
            part = stages.get(process.pid) or ("redis" if "redis" in process.name() else "other")
            used[part] += sum(process.cpu_times()[:2])  # type: ignore[assignment]
    return used


def main(*options: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        clips = [make_clip(folder / f"{n}.mp4", f"sim:{n}?frames=150") for n in range(CAMERAS)]
        start = time.monotonic()
        with Service(folder, *options) as service:
            ready = time.monotonic() - start
            for clip in clips:
                service.client.add_camera(clip.stem, clip.name, loop=True)
            service.frame_rate(SECONDS)
            before, frames = cpu_seconds(service), service.frames_done()
            ours = [service.frame_rate(SECONDS) for _ in range(ROUNDS)]
            used, frames = cpu_seconds(service) - before, service.frames_done() - frames
            report(ready_seconds=ready, megabytes=service.megabytes())
            report(**{f"{part}_ms": 1000 * seconds / frames for part, seconds in used.items()})
        report(irwatch=statistics.median(ours), least=min(ours), most=max(ours))
        theirs = peer_rates(folder, clips[0])
        report(peer=statistics.median(theirs), least=min(theirs), most=max(theirs))
        report(ratio=statistics.median(ours) / statistics.median(theirs))


if __name__ == "__main__":
    main(*sys.argv[1:])
