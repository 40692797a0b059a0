"""The tables and plots of docs/papers.md.

    python -m benchmarks.papers DATA [PART...]
    python -m benchmarks.papers DATA served

The ablations' models are not shipped. `make ablations DATA=...` trains them into runs/.
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import torch

from benchmarks.accuracy import SCENES, backgrounds, report_clips, sidd_labels
from benchmarks.report import report, run_parts
from irwatch.datasets.labels import read_coco, read_mot
from irwatch.evaluation.clips import match_clip
from irwatch.evaluation.run import run_stills
from irwatch.models.base import WholePictureModel
from irwatch.models.store import find_weights
from irwatch.models.unicd.union import UniCD
from irwatch.models.weights import load_model
from irwatch.pipeline import Pipeline
from irwatch.simulation.faults import Faults
from irwatch.types import Detections, Pixels
from irwatch.v1.types_pb2 import CAMERA_STATE_FINISHED
from irwatch.visual.plots import plot
from tests.support.service import Recorder, Service
from tests.support.tools import ROOT

RUNS = ROOT / "runs"
PAPER_RECALL = 0.822

Find = Callable[[Pixels, float], Detections]


def load(name: object) -> WholePictureModel:
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    model = load_model(find_weights(str(name)), "cuda" if torch.cuda.is_available() else "cpu")
    assert isinstance(model, WholePictureModel)
    return model


def unchanged(pixels: Pixels) -> Pixels:
    return pixels


def correction(data: Path) -> None:
    torch.set_num_threads(1)
    sets = {
        "sidd": [still for path in sidd_labels(data) for still in read_coco(path)],
        "backgrounds": backgrounds(data),
    }
    methods = {
        "unicd": "unicd",
        "plain": RUNS / "unicd/stage-1.safetensors",
        "union": find_weights("unicd"),
    }
    for name, method in methods.items():
        correct = Pipeline(nuc=str(method), threads=1).correct
        for set_name, stills in sets.items():
            for k in (0.15, 0.27) if set_name == "sidd" else (0, 0.15, 0.27):
                report(
                    name=name, on=set_name, k=k, **run_stills(stills, correct, None, Faults(k))[1]
                )


def strategies(data: Path) -> None:
    stills = [still for path in sidd_labels(data) for still in read_coco(path)]
    separate = load(RUNS / "unicd/stage-2.safetensors")
    assert isinstance(separate, UniCD)
    finders: dict[str, Find] = {
        "direct": separate.find_directly,
        "separate": separate.find,
        "separate, no TEBS": load(RUNS / "no-tebs/stage-1.safetensors").find,
        "union": load("unicd").find,
        "union, no TEBS": load(RUNS / "no-tebs").find,
    }
    curves = {}
    for name, find in finders.items():
        scores, _ = run_stills(stills, unchanged, find, Faults(0.27))
        curves[name] = [point for point in scores.curve() if min(point) > 0.6]
        best = max((p for recall, p in curves[name] if recall >= PAPER_RECALL), default=None)
        report(name=name, precision_at_paper_recall=best, **scores.figures())
    plot(ROOT / "docs/unicd.png", {"SIDD with a bias of k = 0.27": curves}, "recall", "precision")


def _score_scenes(data: Path, name: object) -> dict[str, list[tuple[float, float]]]:
    model, curves = load(name), {}
    for scene, labels in zip(SCENES, sidd_labels(data), strict=True):
        start, stills = time.monotonic(), read_coco(labels)
        scores, _ = run_stills(stills, unchanged, model.find)
        curves[scene] = [point for point in scores.curve() if min(point) > 0.5]
        ms = (time.monotonic() - start) / len(stills) * 1000
        report(name=Path(str(name)).name, scene=scene, **scores.figures(), ms=ms)
    return curves


def sodmamba(data: Path) -> None:
    curves = _score_scenes(data, "sodmamba")
    plot(ROOT / "docs/sodmamba.png", {"SODMamba on SIDD": curves}, "recall", "precision")


def enhancements(data: Path) -> None:
    for name in ("none", "clahe", "robust"):
        _score_scenes(data, RUNS / name)


def served(data: Path) -> None:
    """Two real clips as two cameras, through Ray, Redis and gRPC. Run it on a quiet machine."""
    clips = sorted(data.resolve().glob("antiuav/test/*.avi"))
    for options in ((), ("--nuc", "unicd", "--model", "sodmamba")):
        with tempfile.TemporaryDirectory() as name, Service(Path(name), *options) as service:
            recorder = Recorder(service.client)
            for clip in clips:
                shutil.copy(clip, name)
                service.client.add_camera(clip.stem, clip.name)
            while any(each.state != CAMERA_STATE_FINISHED for each in service.client.cameras()):
                time.sleep(0.5)
            time.sleep(0.5)
            seconds = (recorder.arrivals_ns[-1] - recorder.arrivals_ns[0]) / 1e9
            report(options=options, frames_a_second=len(recorder.results) / seconds)
            report_clips("served", [match_clip(read_mot(c), recorder.of(c.stem)) for c in clips])


if __name__ == "__main__":
    parts = [sodmamba, enhancements, strategies, correction]
    run_parts([served] if "served" in sys.argv[2:] else parts, *sys.argv[1:])
