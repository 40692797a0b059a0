"""A recipe's footage, as the scenes and the targets from which clips are composed."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from irwatch.datasets.labels import Label, read_coco, read_mot, read_yolo
from irwatch.datasets.tubes import cut_out, read_flights, tube_of, tubes_in
from irwatch.simulation.actors import Tube
from irwatch.simulation.birds import Flight
from irwatch.sources.images import IMAGE_SUFFIXES, is_image, read_image
from irwatch.sources.source import open_source, profiled
from irwatch.sources.video import VIDEO_SUFFIXES
from irwatch.training.data import paths_of
from irwatch.training.recipe import DataSet
from irwatch.types import SECOND, Pixels
from irwatch.util.files import files_in

# Of a set of stills, about this many give sprites. Of a clip, this many frames are used.
STILLS, MAX_FRAMES = 150, 1500

Labelled = tuple[Pixels, Sequence[Label]]


@dataclass(frozen=True)
class Site:
    """A clip or a still, as a scene."""

    path: Path
    weight: float
    is_labelled: bool  # Otherwise it is known to hold nothing that flies.

    def read(self) -> tuple[list[Labelled], float]:
        """Its frames, and their rate."""
        if is_image(self.path):
            return [(read_image(self.path), [])], 0
        labels = read_mot(self.path) if self.is_labelled else {}
        with open_source(str(self.path)) as source:
            read = list(itertools.islice(profiled(source.pictures()), MAX_FRAMES))
        rate = (len(read) - 1) * SECOND / max(1, read[-1].position.elapsed_ns)
        return [(pixels.copy(), labels.get(at.number, [])) for at, pixels in read], rate


@dataclass
class Footage:
    sites: list[Site] = field(default_factory=list)
    # By class, and within it by set, so that a large set does not drown a small one.
    tubes: dict[int, list[list[Tube]]] = field(default_factory=lambda: defaultdict(list))
    flights: list[Flight] = field(default_factory=list)

    def tube(self, rng: np.random.Generator, kind: int) -> Tube | None:
        if not (groups := self.tubes.get(kind)):
            return None
        weights = np.sqrt([sum(len(tube.sprites) for tube in group) for group in groups])
        group = groups[rng.choice(len(groups), p=weights / weights.sum())]
        return group[rng.integers(len(group))]


def read_sites(root: Path, sets: Sequence[DataSet], held_out: bool) -> list[Site]:
    """Those that are held out, or else the rest."""
    sites = []
    for data_set in (each for each in sets if each.kind in ("mot", "backgrounds")):
        is_labelled, files = data_set.kind == "mot", []
        for path in paths_of(root, data_set):
            is_folder = path.is_dir() and not is_labelled
            files += files_in(path, IMAGE_SUFFIXES | VIDEO_SUFFIXES) if is_folder else [path]
        chosen = [each for each in files if data_set.holds_out(each) == held_out]
        sites += [Site(path, data_set.weight / len(chosen), is_labelled) for path in chosen]
    return sites


def read_footage(root: Path, sets: Sequence[DataSet], held_out: bool) -> Footage:
    footage = Footage(read_sites(root, sets, held_out))
    for data_set in sets:
        paths, tubes = paths_of(root, data_set), []
        if data_set.kind == "flights":
            footage.flights += [flight for path in paths for flight in read_flights(path)]
        elif data_set.kind in ("coco", "yolo"):
            tubes = [tube for path in paths for tube in _sprites_in(path, data_set, held_out)]
        elif data_set.kind == "mot":
            sites = read_sites(root, [data_set], held_out)
            tubes = [tube for site in sites for tube in tubes_in(*site.read())]
        for kind in {tube.kind for tube in tubes}:
            footage.tubes[kind].append([tube for tube in tubes if tube.kind == kind])
    return footage


def _sprites_in(path: Path, data_set: DataSet, held_out: bool) -> Iterator[Tube]:
    stills = read_coco(path) if data_set.kind == "coco" else read_yolo(path)
    stills = [each for each in stills if data_set.holds_out(each.path) == held_out]
    for still in stills[:: len(stills) // STILLS + 1]:
        pixels = read_image(still.path)
        for label in still.labels:
            if found := cut_out(pixels, label):
                yield tube_of(label.kind, [found] * 20, 25)
