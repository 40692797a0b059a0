"""The alert measures of the default model, with the default settings.

    python -m benchmarks.alerts DATA [PART...]

DATA holds the sets that docs/model.md names. DEVICE=torch in the environment gives the GPU's
engine, on the CPU, and MODEL another model. Each part's failures are drawn in build/alerts/.
"""

import functools
import itertools
import operator
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
import numpy as np

from benchmarks.report import report
from irwatch.datasets.labels import Label, read_mot
from irwatch.datasets.tubes import read_flights, tubes_in
from irwatch.defaults import MODEL, Device
from irwatch.evaluation.clips import ClipRecord, match_clip, score_clips
from irwatch.evaluation.contact_sheet import rows_for, write_sheet
from irwatch.evaluation.pasted import with_drones
from irwatch.evaluation.run import NO_FAULTS, pictures_in
from irwatch.pipeline import Pipeline
from irwatch.simulation.actors import Tube
from irwatch.simulation.faults import Faults
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.site.events import TARGET, TRACK_KINDS
from irwatch.sources.images import images_in, read_image
from irwatch.sources.timeline import Picture
from irwatch.types import SECOND, Grey
from tests.support.simulation import simulated_clip
from tests.support.tools import ROOT

Clip = tuple[dict[int, list[Label]], Callable[[], Iterable[Picture]]]

DOTS = ("halmstad/test/IR_DRONE_15[1-6].mp4", "terrain/test/*.mp4")
SKY = ("antiuav/test/*.avi", "antiuav410/test/*.mp4", "halmstad/test/*.mp4")
WORSE_CAMERAS = {
    "inverted": Faults(invert=True),
    "16-bit": Faults(bias=0),
    "biased": Faults(bias=0.27),
    "striped": Faults(stripes=0.03),
}
SHOWN = ("minutes", "drones", "in_time", "cover", "miscalled", "others", "others_alerted",
         "false_alerts", "false_an_hour", "recall", "idf1")  # fmt: skip


def clips_of(data: Path, *patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in data.glob(pattern))


def sky_clips(data: Path) -> list[Path]:
    return sorted(set(clips_of(data, *SKY)) - set(clips_of(data, *DOTS)))


@functools.cache
def _pipeline() -> Pipeline:
    cv2.setNumThreads(1)
    device = Device(os.environ.get("DEVICE", Device.CPU))
    return Pipeline(os.environ.get("MODEL", MODEL), device=device, threads=1)


def _run(
    job: tuple[str, Callable[[], Clip]], kinds: Sequence[str]
) -> tuple[ClipRecord, list[Grey]]:
    labels, pictures = job[1]()
    record = match_clip(labels, _pipeline().track("", pictures()), kinds)
    return record, rows_for(job[0], record.alerts.failures, pictures())


def measure(
    name: str, jobs: Mapping[str, Callable[[], Clip]], kinds: Sequence[str]
) -> dict[str, ClipRecord]:
    with ProcessPoolExecutor() as pool:
        records, rows = zip(*pool.map(_run, jobs.items(), itertools.repeat(kinds)), strict=True)
    write_sheet(ROOT / f"build/alerts/{name}.png", functools.reduce(operator.add, rows))
    _report(name, records)
    return dict(zip(jobs, records, strict=True))


def _report(name: str, records: Sequence[ClipRecord]) -> None:
    figures = score_clips(records)[-1]
    report(name=name, **{key: figures[key] for key in SHOWN})


def _recorded(path: Path, faults: Faults, rate: float) -> Clip:
    labels = read_mot(path) if path.with_suffix(".txt").exists() else {}
    if rate:
        kept = [at.number for at, _ in _slowed(pictures_in(path), rate)]
        labels = {index: labels.get(number, []) for index, number in enumerate(kept)}
    return labels, lambda: _slowed(pictures_in(path, faults), rate)


def _slowed(pictures: Iterable[Picture], rate: float) -> Iterable[Picture]:
    if not rate:
        return pictures
    turns = itertools.groupby(pictures, lambda each: int(each.position.elapsed_ns * rate / SECOND))
    return (next(group) for _, group in turns)


def recordings(
    paths: Sequence[Path], faults: Faults = NO_FAULTS, rate: float = 0
) -> dict[str, Callable[[], Clip]]:
    return {path.stem: functools.partial(_recorded, path, faults, rate) for path in paths}


def sky(data: Path) -> None:
    records = measure("sky", recordings(sky_clips(data)), [TARGET])
    _report("antiuav410", [records[path.stem] for path in clips_of(data, SKY[1])])


def dots(data: Path) -> None:
    measure("dots", recordings(clips_of(data, *DOTS)), TRACK_KINDS)


def ground(data: Path) -> None:
    for split in ("test", "train"):
        measure(f"ground {split}", recordings(clips_of(data, f"ground/{split}/*.mp4")), TRACK_KINDS)


def _with_drones(data: Path, path: Path, seed: int) -> Clip:
    tubes: list[Tube] = []
    for clip in clips_of(data, "halmstad/test/IR_DRONE_0*.mp4", "halmstad/test/IR_DRONE_14*.mp4"):
        labels = read_mot(clip)
        tubes += tubes_in(((p, labels.get(at.number, [])) for at, p in pictures_in(clip)), 30)
    labels, pictures = with_drones(pictures_in(path), tubes, seed)
    return labels, lambda: pictures


def pasted(data: Path) -> None:
    paths = clips_of(data, "ground/test/*.mp4")
    jobs = {p.stem: functools.partial(_with_drones, data, p, n) for n, p in enumerate(paths)}
    measure("pasted", jobs, [TARGET])


def _without_drones(data: Path, seed: int) -> Clip:
    """Three minutes. Every other one is of a real scene."""
    stills = images_in(data / "backgrounds/test")
    backdrop = read_image(stills[seed * 7 % len(stills)]).astype(np.uint8) if seed % 2 else None
    settings = SceneSettings(
        seed=seed, drones=0, birds=2, insects=1, walkers=2, clouds=2, pan=40 * (seed % 4 == 2)
    )
    scene = Scene(settings, backdrop, read_flights(data / "flights/jackdaws.csv"))
    frames = range(180 * 25)
    return simulated_clip(scene, frames)[0], lambda: simulated_clip(scene, frames)[1]


def hour(data: Path) -> None:
    jobs = {f"scene {seed}": functools.partial(_without_drones, data, seed) for seed in range(20)}
    measure("a simulated hour", jobs, [TARGET])


def faults(data: Path) -> None:
    """On the sky's clips of drones."""
    paths = [path for path in sky_clips(data) if not path.match("IR_[ABH]*")]
    for name, each in {"plain": Faults(), **WORSE_CAMERAS}.items():
        measure(name, recordings(paths, each), [TARGET])
    measure("9 frames a second", recordings(paths, rate=9), [TARGET])


if __name__ == "__main__":
    for part in (sky, dots, ground, pasted, faults, hour):
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part(Path(sys.argv[1]))
