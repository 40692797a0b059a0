"""Every command and the Python client, over sizes, depths, cameras and skies.

python -m benchmarks.interfaces [PART...]

Figures are milliseconds of the clock a frame, less the command's start-up.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.report import report
from irwatch.client import Filter
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.images import write_image
from irwatch.sources.writer import video_writer
from irwatch.types import SECOND
from tests.support.service import Service
from tests.support.tools import IRWATCH

CASES = {
    "640x512": SceneSettings(),
    "320x256": SceneSettings(width=320, height=256),
    "1280x1024": SceneSettings(width=1280, height=1024),
    "16 bits": SceneSettings(deep=True),
    "empty": SceneSettings(drones=0),
    "swarm of 100": SceneSettings(drones=100),
}
FRAMES, STILLS = 120, 40


class Footage(NamedTuple):
    video: Path  # H.264 or, in 16 bits, a NumPy stack.
    stills: Path  # PNGs with YOLO labels.
    scene: Scene


def make_footage(folder: Path, settings: SceneSettings, frames: int, stills: int) -> Footage:
    scene, size = Scene(settings), np.tile((settings.width, settings.height), 2)
    footage = Footage(
        folder / ("clip.npy" if settings.deep else "clip.mp4"), folder / "stills", scene
    )
    for number in range(stills):
        write_image(footage.stills / f"{number}.png", scene.render(7 * number))
        boxes = scene.truth(7 * number)
        boxes[:, :2] += boxes[:, 2:] / 2
        np.savetxt(
            footage.stills / f"{number}.txt", np.c_[np.zeros(len(boxes)), boxes / size], "%g"
        )
    if settings.deep:
        np.save(footage.video, [scene.render(number) for number in range(frames)])
        return footage
    with video_writer(footage.video, settings.fps, {"b": "2M"}) as write:
        rows = []
        for number in range(frames):
            write(round(number / settings.fps * SECOND), scene.render(number))
            rows += [(number + 1, n, *box) for n, box in enumerate(scene.truth(number), 1)]
    np.savetxt(footage.video.with_suffix(".txt"), rows, "%g", ",")
    return footage


def seconds_of(job: Callable[[], object]) -> float:
    start = time.monotonic()
    job()
    return time.monotonic() - start


def run(*arguments: object) -> float:
    command = [IRWATCH, *map(str, arguments)]
    return seconds_of(lambda: subprocess.run(command, check=True, capture_output=True))


Timings = Iterator[tuple[str, Callable[[Footage], float], int]]


def local() -> Timings:
    yield "track", lambda f: run("track", f.video, "--json"), FRAMES
    yield "detect", lambda f: run("detect", f.stills, "--json"), STILLS
    yield "correct", lambda f: run("correct", f.video, f.video.with_stem("out")), FRAMES
    yield (
        "eval",
        lambda f: run("eval", *["--backgrounds"] * (not f.scene.settings.drones), f.stills),
        STILLS,
    )


def served(service: Service) -> Timings:
    at, client = ("--server", service.address), service.client

    def push_frames(footage: Footage) -> float:
        frames = [
            footage.scene.render(n)
            for n in range(FRAMES if footage.video.parent.name != "1" else 1)
        ]
        return seconds_of(lambda: list(client.push_frames("frames", frames)))

    def query(footage: Footage) -> float:
        return run("query", "--camera", footage.video.parent.name, "--json", *at)

    yield "push", lambda f: run("push", f.video.parent.name, f.video, *at), FRAMES
    yield "query", query, FRAMES
    yield "push_frames", push_frames, FRAMES


def compare(timings: Timings, cases: dict[str, Footage], one_frame: Footage) -> None:
    for name, measure, count in timings:
        start_up = min(measure(one_frame) for _ in range(2))
        figures = {
            case: 1000 * (measure(each) - start_up) / (count - 1) for case, each in cases.items()
        }
        report(name=name, start_up=start_up, **figures)


def papers(cases: dict[str, Footage]) -> None:
    for model in ("unicd", "sodmamba"):
        figures = {}
        for case, footage in cases.items():
            one, nine = (
                run("track", footage.video, "--model", model, "--frames", n) for n in (1, 9)
            )
            figures[case] = 1000 * (nine - one) / 8
        report(name=f"track --model {model}", **figures)


def train(cases: dict[str, Footage]) -> None:
    for case, footage in cases.items():
        if footage.scene.settings.drones:
            few, more = (
                run("train", footage.stills, "--steps", n, "--out", footage.video.with_name(str(n)))
                for n in (2, 22)
            )
            report(name="train", case=case, start_up=few, ms_a_step=1000 * (more - few) / 20)


def crowd(service: Service, footage: Footage) -> None:
    """Cameras that push at once."""
    client, figures = service.client, {}
    for count in (1, 64):
        with ThreadPoolExecutor(count) as pool:
            pushes = [client.push_file(f"{count}-{n}", footage.video) for n in range(count)]
            start = time.monotonic()
            frames = sum(map(len, pool.map(list, pushes)))
            figures[f"{count} cameras"] = 1000 * (time.monotonic() - start) / frames
    report(name="push_file", **figures)
    where = Filter(camera_ids=[f"64-{n}" for n in range(64)])
    report(
        name="client.detections",
        ms=1000 * seconds_of(lambda: list(client.detections(where))) / frames,
    )


def tenfold(folder: Path, usual: Footage) -> None:
    """The time for ten times the work, over that for the usual amount. Start-up counts in both."""
    long = make_footage(folder / "long", SceneSettings(), 10 * FRAMES, 10 * STILLS)
    ratios = {name: measure(long) / measure(usual) for name, measure, _ in local()}
    report(name="ten times the frames", **ratios)
    wide = make_footage(folder / "wide", SceneSettings(width=2048, height=1600), FRAMES, STILLS)
    report(
        name="ten times the pixels",
        **{n: measure(wide) / measure(usual) for n, measure, _ in local()},
    )
    few, many = (
        make_footage(
            folder / f"{n} drones", SceneSettings(width=1280, height=1024, drones=n), FRAMES, 4
        )
        for n in (40, 400)
    )
    report(
        name="ten times the drones",
        track=run("track", many.video) / run("track", few.video),
        eval=run("eval", many.video) / run("eval", few.video),
    )


def main(*names: str) -> None:
    names = names or ("local", "served", "papers", "train", "tenfold")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cases = {
            case: make_footage(folder / case, each, FRAMES, STILLS) for case, each in CASES.items()
        }
        one_frame = make_footage(folder / "1", SceneSettings(), 1, 1)
        if "local" in names:
            compare(local(), cases, one_frame)
        if "served" in names:
            with Service(folder) as service:
                compare(served(service), cases, one_frame)
                crowd(service, cases["640x512"])
        if "papers" in names:
            papers(cases)
        if "train" in names:
            train(cases)
        if "tenfold" in names:
            tenfold(folder, cases["640x512"])


if __name__ == "__main__":
    main(*sys.argv[1:])
