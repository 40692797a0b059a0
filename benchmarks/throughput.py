"""The served pipeline beside the peer, on 8 cameras of 640x512 H.264 at 2 Mbit/s.

python -m benchmarks.throughput [OPTIONS OF BOTH irwatch serve AND irwatch track]
"""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.report import PEER, report, spread
from tests.support.service import Service
from tests.support.tools import IRWATCH
from tests.support.video import TWO_MEGABITS, make_clip
from workers.children import spawn

CAMERAS, FRAMES, ROUNDS, SECONDS = 8, 150, 5, 5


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


def make_clips(
    folder: Path, settings: str = "", options: dict[str, str] = TWO_MEGABITS
) -> list[Path]:
    """A scene for each camera, with two drones."""
    return [
        make_clip(folder / f"{n}.mp4", f"sim:{n}?frames={FRAMES}&{settings}", options)
        for n in range(CAMERAS)
    ]


def track_milliseconds(clips: list[Path], *options: str) -> float:
    """Of CPU a frame in `irwatch track`, with every core busy as in the service, less start-up."""

    def cpu_seconds(*sources: Path) -> float:
        command = [IRWATCH, "track", "--json", *options, *map(str, sources)]
        before = sum(os.times()[2:4])
        runs = [
            spawn(["taskset", "-c", str(core), *command], stdout=subprocess.DEVNULL)
            for core in os.sched_getaffinity(0)
        ]
        assert not any(run.wait() for run in runs)
        return (sum(os.times()[2:4]) - before) / len(runs)

    return 1000 * (cpu_seconds(clips[0], *clips) - cpu_seconds(clips[0])) / (FRAMES * len(clips))


def main(*options: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        clips = make_clips(folder)
        start = time.monotonic()
        with Service(folder, *options) as service:
            ready = time.monotonic() - start
            for clip in clips:
                service.client.add_camera(clip.stem, clip.name, loop=True)
            service.frame_rate(SECONDS)
            before, frames = service.cpu_seconds(), service.frames_done()
            ours = [service.frame_rate(SECONDS) for _ in range(ROUNDS)]
            after, frames = service.cpu_seconds(), service.frames_done() - frames
            costs = {f"{part}_ms": 1000 * (after[part] - before[part]) / frames for part in after}
            report(ready_seconds=ready, megabytes=service.megabytes())
        report(**costs, served_ms=sum(costs.values()))
        report(
            **spread("irwatch_track_ms", [track_milliseconds(clips, *options) for _ in range(3)])
        )
        report(**spread("irwatch", ours))
        theirs = peer_rates(folder, clips[0])
        report(**spread("peer", theirs))
        report(**spread("ratio", [each / statistics.median(theirs) for each in ours]))


if __name__ == "__main__":
    main(*sys.argv[1:])
