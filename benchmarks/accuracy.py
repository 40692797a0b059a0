"""The default model's accuracy beside its alerts, with the default settings, on the CPU.

    python -m benchmarks.accuracy DATA [PART...]

DATA holds sidd, antiuav, halmstad and backgrounds, as docs/model.md describes them.
"""

import itertools
import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from benchmarks.report import PEER, report, run_parts
from irwatch.datasets.labels import Label, LabelledStill, read_mot
from irwatch.defaults import SWEEP_SECONDS
from irwatch.evaluation.clips import ClipRecord, match_clip, score_clips
from irwatch.evaluation.fidelity import psnr
from irwatch.evaluation.run import evaluate, run_clips, run_stills
from irwatch.pipeline import Pipeline
from irwatch.pipeline.correct import correct_pictures
from irwatch.results.build import make_detection, make_result
from irwatch.simulation.faults import Faults, FaultyCamera
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.images import images_in, read_image
from irwatch.sources.source import open_source
from irwatch.sources.timeline import Picture, timed
from irwatch.types import SECOND
from tests.support.simulation import simulated_clip

SCENES = ("city", "mountain", "sea", "sky")


def sidd_labels(data: Path) -> list[Path]:
    return [data / "sidd" / scene / "annotations/instances_val2017.json" for scene in SCENES]


def drone_clips(data: Path) -> list[Path]:
    return sorted([*data.glob("antiuav/test/*.avi"), *data.glob("halmstad/test/IR_DRONE_*.mp4")])


def backgrounds(data: Path) -> list[LabelledStill]:
    return [LabelledStill(path, []) for path in images_in(data / "backgrounds/test")]


def report_clips(name: str, records: Sequence[ClipRecord]) -> None:
    report(name=name, **score_clips(records)[-1])


def stills(data: Path) -> None:
    for row in evaluate(Pipeline(threads=1), sidd_labels(data), [data / "backgrounds/test"]):
        report(**row | {"name": str(Path(str(row["name"])).relative_to(data))})


def confidence(data: Path) -> None:
    """How often a class is right, by the confidence that is stated for it."""
    records = run_clips(Pipeline(threads=1), sorted(data.glob("halmstad/test/*.mp4")))
    calls = [call for each in records for call in each.calls if call[1] != "unknown"]
    for low, high in ((0.5, 0.8), (0.8, 0.95), (0.95, 1.01)):
        stated, right = np.array([(p, a == b) for a, b, p in calls if low <= p < high]).T
        report(name="class confidence", stated=stated.mean(), right=right.mean(), frames=len(right))


def nuc(data: Path) -> None:
    correct, pictures = Pipeline(threads=1).correct, backgrounds(data)
    for k in (0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.27):
        report(name="one frame", k=k, **run_stills(pictures, correct, None, Faults(k))[1])
    figures = []
    for seed, still in enumerate(pictures):
        scene, camera = read_image(still.path), FaultyCamera(Faults(0.15), seed)
        # A window of 480x384 sweeps over the scene.
        path = [(80 + 78 * np.sin(n / 20), 64 + 60 * np.sin(n / 13)) for n in range(130)]
        views = [scene[y : y + 384, x : x + 480] for x, y in np.rint(path).astype(int)]
        *_, last = correct_pictures(timed((None, camera(each)) for each in views), "default")
        clean, corrected = views[-1], last.pixels / camera.gain
        figures.append(psnr(clean.astype(np.float32), corrected.astype(np.float32), 255))
    report(name="after 130 frames of panning", k=0.15, psnr=np.mean(figures), least=min(figures))


def simulated(_: Path) -> None:
    tiny = SceneSettings(drones=1, size=3)
    path = np.vstack([Scene(tiny).truth(number) for number in range(1000)])[:, :2]
    pace = np.linalg.norm(np.diff(path, axis=0), axis=1).mean()
    kept = np.flatnonzero(np.random.default_rng(0).random(1000) > 0.4).tolist()
    cases: dict[str, tuple[SceneSettings, Sequence[int]]] = {
        "3 px at 8 px a frame": (tiny.model_copy(update={"speed": 8 / pace}), range(500)),
        "a 10-minute hover": (
            SceneSettings(drones=1, speed=0, width=320, height=256),
            range(15_000),
        ),
        "40% of frames dropped": (SceneSettings(drones=1, speed=2), kept),
        "a swarm of 100": (SceneSettings(drones=100), range(250)),
    }
    for name, (settings, numbers) in cases.items():
        labels, pictures = simulated_clip(Scene(settings), numbers)
        results = list(Pipeline(threads=1).track("", pictures))
        tracks = {each.track_id for result in results for each in result.detections}
        report(name=name, tracks=len(tracks), **score_clips([match_clip(labels, results)])[-1])


def sweeps(_: Path) -> None:
    """What is lost by not sweeping every frame: pairs of 4-pixel drones that appear, for 1.6 s."""
    for snr, seconds in itertools.product((4, 5, 7, 16), (0, SWEEP_SECONDS)):
        pipeline, delays = Pipeline(threads=1, sweep_seconds=seconds), []
        for seed in range(100, 125):
            empty, full = (
                Scene(SceneSettings(seed=seed, size=4, noise=4, contrast=each * 4 / 80))
                for each in (0, snr)
            )
            start = 10 + seed % 5
            labels = {
                n: each
                for n, each in simulated_clip(full, range(start + 40))[0].items()
                if n >= start
            }
            pictures = timed(
                (None, (full if n >= start else empty).render(n)) for n in range(start + 40)
            )
            delays += match_clip(labels, pipeline.track("", pictures)).delays
        found = [each for each in delays if np.isfinite(each)]
        report(
            name="sweeps",
            snr=snr,
            sweep_seconds=seconds,
            found=len(found),
            of=len(delays),
            median_delay=np.median(found),
        )


def bytetrack(data: Path) -> None:
    """ByteTrack from the `trackers` package, with its defaults, on our detections."""
    pipeline = Pipeline(threads=1)

    def record(
        labels: dict[int, list[Label]], pictures: Iterable[Picture]
    ) -> tuple[dict[int, list[Label]], str]:
        frames: list[object] = []
        for each in pipeline.frames("", pictures):
            # A repeated picture is not searched again.
            rows = np.c_[each.detections.boxes, each.detections.scores].tolist()
            frames.append(frames[-1] if each.info.repeat else rows)
        return labels, json.dumps(frames)

    runs = []
    for clip in drone_clips(data):
        with open_source(str(clip)) as source:
            runs.append(record(read_mot(clip), source.pictures()))
    runs.append(record(*simulated_clip(Scene(SceneSettings(drones=100)), range(250))))
    output = subprocess.check_output(
        [*PEER, "bytetrack"], input="\n".join(run for _, run in runs), text=True
    )
    records = []
    for (labels, _), line in zip(runs, output.splitlines(), strict=True):
        results = []
        for index, tracks in enumerate(json.loads(line)):
            found = [make_detection(each[:4], 1, [1]) for each in tracks]
            for detection, each in zip(found, tracks, strict=True):
                detection.track_id = str(each[4])
            results.append(make_result("", index, index * SECOND // 30, found, False))
        records.append(match_clip(labels, results))
    report_clips("ByteTrack, drone clips", records[:-1])
    report_clips("ByteTrack, a swarm of 100", records[-1:])


if __name__ == "__main__":
    run_parts([stills, confidence, nuc, simulated, sweeps, bytetrack], *sys.argv[1:])
