"""What a trained classifier keeps of its examples: their features, from which no picture is had.

`irwatch learn` rehearses some, so that it forgets nothing, and is scored on the others.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from torch import Tensor

from irwatch.classes import CLASSES, DRONE, UNKNOWN
from irwatch.classify.verdict import weigh
from irwatch.errors import BadInputError
from irwatch.models.classifier import TrackClassifier
from irwatch.models.layout import DETECTOR_MEASURES, EXTENT_MEASURE, TrackInput
from irwatch.models.weights import save_tensors
from irwatch.site.rules import UNIDENTIFIED_SCORE
from irwatch.track.measurements import Measurement
from irwatch.track.settings import TrackerSettings
from irwatch.track.track import Track
from irwatch.v1.learning_pb2 import ClassifierScore

FORMAT = {"irwatch_features": "1"}
REHEARSED_LOOKS = 8000
# The tracks that are scored, and the first looks at each: about two seconds.
SCORED_TRACKS, SCORED_LOOKS = 800, 10
# A track's alert: none, `unidentified` after this many looks in a row, or `target`.
SILENT, UNKNOWN_LOOKS, NAMED = 0, 6, 2

Examples = dict[str, Tensor]


class Looks(NamedTuple):
    """A row for each look, in the order of their tracks, and of time within each."""

    features: Tensor
    kinds: Tensor  # Places in VERDICTS.
    tracks: Tensor
    extents: Tensor
    is_detected: Tensor

    @classmethod
    @torch.no_grad()
    def of(cls, model: TrackClassifier, examples: Examples) -> "Looks":
        batches = zip(*(examples[name].split(256) for name in TrackInput._fields), strict=True)
        features, measures = (
            [model.eval().features(*each) for each in batches],
            examples["measures"],
        )
        extents, is_detected = (
            8 * measures[:, EXTENT_MEASURE].exp(),
            measures[:, DETECTOR_MEASURES.start - 1] > 0.5,
        )
        return cls(torch.cat(features), examples["kinds"], examples["tracks"], extents, is_detected)

    def rows(self, chosen: Tensor) -> "Looks":
        return Looks(*(each[chosen] for each in self))

    def counts(self) -> list[int]:
        return self.tracks.unique_consecutive(return_counts=True)[1].tolist()


def first_looks(examples: Examples, generator: torch.Generator | None = None) -> Examples:
    """Of some tracks: about as many drones, other flying things, and pieces of clutter."""
    _, counts = examples["tracks"].cpu().unique_consecutive(return_counts=True)
    starts = counts.cumsum(0) - counts
    kinds = examples["kinds"].cpu()[starts]
    groups = (kinds != DRONE).long() + (kinds == len(CLASSES))
    weights = 1 / groups.bincount()[groups]
    chosen = weights.multinomial(min(SCORED_TRACKS, len(starts)), generator=generator).sort().values
    rows = torch.cat(
        [torch.arange(starts[n], starts[n] + min(counts[n], SCORED_LOOKS)) for n in chosen]
    )
    return {name: values[rows] for name, values in examples.items()}


def save_features(rehearsed: Looks, scored: Looks, path: Path) -> None:
    """In 8 bits of their square roots."""
    tensors = {"scales": torch.cat([rehearsed.features, scored.features]).amax(0) + 1e-6}
    for group, looks in (("rehearsed", rehearsed), ("scored", scored)):
        small = (255 * (looks.features / tensors["scales"]).sqrt()).round().byte()
        packed = looks._replace(features=small)._asdict()
        tensors |= {f"{group}.{name}": each.clone() for name, each in packed.items()}
    save_tensors(tensors, path, FORMAT)


def load_features(path: Path) -> tuple[Looks, Looks]:
    with safe_open(path, "pt") as file:
        if file.metadata() != FORMAT:
            raise BadInputError(f"{path} does not hold features of format 1")
    tensors = load_file(path)
    rehearsed, scored = (
        Looks(*(tensors[f"{group}.{name}"] for name in Looks._fields))
        for group in ("rehearsed", "scored")
    )

    def unpacked(looks: Looks) -> Looks:
        return looks._replace(features=(looks.features / 255) ** 2 * tensors["scales"])

    return unpacked(rehearsed), unpacked(scored)


@torch.no_grad()
def alert_levels(model: TrackClassifier, looks: Looks) -> Tensor:
    """The loudest alert of each track, with its looks weighed as they are in service."""
    rows = zip(
        model.eval().heads(looks.features).tolist(),
        looks.extents.tolist(),
        looks.is_detected.tolist(),
        strict=True,
    )
    return torch.tensor([max(_levels(rows, count)) for count in looks.counts()], dtype=torch.long)


def score(levels: Tensor, looks: Looks) -> ClassifierScore:
    drones, others = levels[kinds_of(looks) == DRONE], levels[kinds_of(looks) != DRONE]
    return ClassifierScore(
        drones=len(drones),
        drones_alerted=int((drones > SILENT).sum()),
        drones_named=int((drones == NAMED).sum()),
        others=len(others),
        others_alerted=int((others > SILENT).sum()),
        others_named=int((others == NAMED).sum()),
    )


def kinds_of(looks: Looks) -> Tensor:
    """Of each track."""
    return looks.kinds.cpu()[torch.tensor(looks.counts(), dtype=torch.long).cumsum(0) - 1]


def _levels(rows: Iterator[tuple[list[float], float, bool]], count: int) -> Iterator[int]:
    track, unknown = Track.start(0, Measurement(0, 0, 1, 1, 0, 0), 0, TrackerSettings()), 0
    for _ in range(count):
        logits, track.extent, track.detected_score = next(rows)
        weigh(track, logits, 0)
        unknown = unknown + 1 if track.label == UNKNOWN else 0
        is_unidentified = unknown >= UNKNOWN_LOOKS and track.score >= UNIDENTIFIED_SCORE
        yield NAMED if track.label == CLASSES[DRONE] else int(is_unidentified)
