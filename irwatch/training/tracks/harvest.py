"""Runs the pipeline over recorded and composed clips, and keeps what the classifier would see."""

import functools
import multiprocessing
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save

from irwatch.classes import CLASSES
from irwatch.classify.verdict import weigh
from irwatch.models.layout import TrackInput
from irwatch.pipeline.chain import STEPS, Chain
from irwatch.pipeline.runner import run_chain
from irwatch.pipeline.step import PipelineSettings
from irwatch.pipeline.steps.classify import ClassifyStep, Look
from irwatch.sources.images import is_image
from irwatch.sources.timeline import Picture
from irwatch.track.track import Track
from irwatch.training.recipe import DataSet
from irwatch.training.tracks.compose import Composition, Recording, Truth
from irwatch.training.tracks.footage import Site, read_footage, read_sites
from irwatch.types import SECOND
from irwatch.util.files import replacing
from irwatch.util.machine import usable_cores
from irwatch.util.progress import with_progress
from irwatch.v1.state_pb2 import Position

# Beside the classes: a track that is on nothing that flies, and one that is near such a thing.
CLUTTER, UNSURE = len(CLASSES), -1
# An example needs its track to be on the same thing for this many frames before and after.
STEADY_FRAMES = 6


class _Recorder(ClassifyStep):
    """Stands in for the classifier, and answers from the truth, as a good one would."""

    def __init__(self) -> None:
        self.looks: list[tuple[int, int, TrackInput]] = []
        self.truths: list[list[Truth]] = []

    def _judge(self, classifier: str, looks: list[Look]) -> None:
        for frame, track, inputs in looks:
            number = frame.info.number
            self.looks.append((number, track.number, inputs))
            flies = any(_is_near(track, each) for each in self.truths[number])
            # Some get the wrong answer, or being left dormant would itself come to mean clutter.
            is_wrong = track.number % (8 if flies else 4) == 0
            logits = [4 if flies != is_wrong else -4] + [0] * len(CLASSES)
            weigh(track, logits, frame.info.time_ns)


class Harvest(NamedTuple):
    root: Path
    sets: tuple[DataSet, ...]
    model: str
    seed: int
    held_out: bool

    def run(self, clips: int, folder: Path) -> list[Path]:
        """A file of examples for each recording, and for this many composed clips.

        Those that the folder already has are kept.
        """
        sites = read_sites(self.root, self.sets, self.held_out)
        if self.held_out and not sites:
            return []
        jobs: list[tuple[Path, int, Site | None]] = [
            (folder / f"recorded-{number}.safetensors", number, site)
            for number, site in enumerate(sites)
            if not is_image(site.path)
        ]
        jobs += [(folder / f"composed-{n}.safetensors", n, None) for n in range(clips)]
        missing = [job for job in jobs if not job[0].exists()]
        folder.mkdir(parents=True, exist_ok=True)
        context = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(usable_cores(), context) as pool:
            list(with_progress(pool.map(self.write, missing), folder.name, len(missing)))
        return [path for path, _, _ in jobs]

    def write(self, job: tuple[Path, int, Site | None]) -> None:
        path, number, site = job
        rng = np.random.default_rng([self.seed, self.held_out, number])
        clip = (
            Recording(rng, site)
            if site
            else Composition(rng, _footage(self.root, self.sets, self.held_out))
        )
        with replacing(path) as draft:
            draft.write_bytes(save(examples_in(clip, _chain(self.model))))


_footage = functools.cache(read_footage)


@functools.cache
def _chain(model: str) -> Chain:
    cv2.setNumThreads(1)
    names = STEPS[: STEPS.index("classify")]
    return Chain.load(names, PipelineSettings(model, threads=1))


def examples_in(clip: Composition | Recording, chain: Chain) -> dict[str, NDArray[Any]]:
    """The inputs, with their `kinds`, the numbers of their `tracks`, and which are `real`."""
    recorder = _Recorder()

    def pictures() -> Any:
        for number, pixels in enumerate(clip.pictures()):
            recorder.truths.append(clip.truth(number))
            yield Picture(
                Position(number=number, elapsed_ns=round(number * SECOND / clip.rate)), pixels
            )

    kinds: dict[int, dict[int, int]] = defaultdict(dict)
    unlabelled, real = set(), set()
    for frame in run_chain(Chain({**chain.steps, "classify": recorder}), pictures()):
        number, tracks = frame.info.number, frame.tracker.tracks
        for track, kind in zip(tracks, _kinds(tracks, recorder.truths[number]), strict=True):
            kinds[track.number][number] = kind
            if any(each.is_real and _is_near(track, each) for each in recorder.truths[number]):
                real.add(track.number)
            if clip.is_labelled and _may_fly(track):
                unlabelled.add(track.number)

    rows = []
    for number, track_number, inputs in recorder.looks:
        frames = range(number - STEADY_FRAMES, number + STEADY_FRAMES + 1)
        around = [kinds[track_number][each] for each in frames if each in kinds[track_number]]
        kind = kinds[track_number][number]
        is_steady = around.count(kind) >= len(around) * (1 if kind == CLUTTER else 0.7)
        if is_steady and kind != UNSURE and not (kind == CLUTTER and track_number in unlabelled):
            is_real = track_number in real or isinstance(clip, Recording)
            rows.append((*inputs, kind, track_number, is_real))
    names = (*TrackInput._fields, "kinds", "tracks", "real")
    return dict(zip(names, map(np.array, zip(*rows, strict=True)), strict=False))


def _kinds(tracks: list[Track], truths: list[Truth]) -> list[int]:
    """Each thing that flies is the one track that fits it best."""
    kinds = [CLUTTER] * len(tracks)
    near = [[n for n, track in enumerate(tracks) if _is_near(track, each)] for each in truths]
    for number in {number for numbers in near for number in numbers}:
        kinds[number] = UNSURE
    for truth, numbers in zip(truths, near, strict=True):
        size = max(truth.size.real, truth.size.imag)
        distances = {
            n: abs(tracks[n].place - truth.place)
            for n in numbers
            if tracks[n].is_confirmed or len(numbers) == 1
            if size / 6 <= tracks[n].extent <= 3 * size + 6
        }
        best = min(distances, key=distances.__getitem__, default=None)
        if best is not None and distances[best] <= 2 + size * 0.35:
            kinds[best] = truth.kind
    return kinds


def _is_near(track: Track, truth: Truth) -> bool:
    apart = track.place - truth.place
    return abs(apart.real) < truth.size.real / 2 + 5 and abs(apart.imag) < truth.size.imag / 2 + 5


def _may_fly(track: Track) -> bool:
    """Labelled footage is full of distant birds that nobody has labelled."""
    travels = (
        abs(track.place - complex(track.origin_x, track.origin_y)),
        abs(track.place - complex(track.first_x, track.first_y)),
    )
    return track.hits >= 20 and track.extent < 12 and min(travels) > 4 + 1.5 * track.extent
