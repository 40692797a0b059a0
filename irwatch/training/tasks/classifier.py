"""Trains the track classifier on harvested examples, and calibrates it on the held-out ones."""

import logging
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from irwatch.classes import CLASSES
from irwatch.classify.verdict import HALF_LOOKS
from irwatch.errors import BadInputError
from irwatch.models.classifier import TrackClassifier
from irwatch.models.layout import CROP, DETECTOR_MEASURES, TRAVEL_MEASURES, TrackInput
from irwatch.training.crops import Sampler
from irwatch.training.features import (
    REHEARSED_LOOKS,
    Examples,
    Looks,
    first_looks,
    save_features,
)
from irwatch.training.recipe import Stage
from irwatch.training.tasks.base import Task
from irwatch.types import MID_GREY

log = logging.getLogger(__name__)

CLUTTER = len(CLASSES)
# Of a batch: each of CLASSES, and clutter. They are the odds that the classifier starts from.
SHARES = (0.21, 0.16, 0.08, 0.07, 0.48)
# Looks at one track are alike, so a long one counts only as this power of their number.
TRACK_POWER = 0.5
# What was filmed where it is counts for more than what was pasted.
REAL_WEIGHT = 2
EASY_WEIGHT = 0.15
# Things that stand still among others are nearly always lamps and the like, however many hovering
# drones have been pasted there. In pixels, and in grey levels.
LAMP_WEIGHT, LAMP_TRAVEL, LAMP_TEXTURE = 0.15, 4, 5
# Open sky has little clutter, so a target that was doubted there counts for this much more.
SKY_WEIGHT, SKY_TEXTURE = 8, 4


def read_examples(paths: Sequence[Path], device: torch.device) -> Examples:
    """In the order of their tracks, and of time within each. Empty if there are none."""
    clips = [clip for path in paths if (clip := load_file(path))]
    for number, clip in enumerate(clips):
        # A track that has passed from one thing to another counts as two.
        clip["tracks"] = (clip["tracks"] * len(clips) + number) * len(SHARES) + clip["kinds"]
        order = clip["tracks"].argsort(stable=True)
        clip.update({name: values[order] for name, values in clip.items()})
    names = list(clips[0]) if clips else []
    return {name: torch.cat([clip.pop(name) for clip in clips]).to(device) for name in names}


class ClassifierTask(Task):
    def __init__(self, model: TrackClassifier) -> None:
        self._model = model

    def load_files(self, training: Sequence[Path], held_out: Sequence[Path]) -> None:
        self._examples, self._held_out = (
            read_examples(each, self._model.device) for each in (training, held_out)
        )
        if not self._examples:
            raise BadInputError("the composed clips gave no tracks to learn from")
        log.info("%d looks at tracks", len(self._examples["kinds"]))

    def learner(self, stage: Stage) -> nn.Module:
        examples, kinds = self._examples, self._examples["kinds"]
        _, tracks, looks = examples["tracks"].unique(return_inverse=True, return_counts=True)
        weights = looks[tracks].double() ** (TRACK_POWER - 1)
        weights *= torch.where(examples["real"], REAL_WEIGHT, 1)
        # Most clutter is plain, so each stage dwells on what has fooled the one before.
        flying, texture = self._logits(examples)[:, 0], _texture(examples)
        weights *= torch.where(kinds == CLUTTER, EASY_WEIGHT + (flying + 2).sigmoid(), 1)
        shares = torch.tensor(SHARES, device=kinds.device)
        weights *= (shares / kinds.bincount(weights, len(SHARES)))[kinds]
        travel = (2 * examples["measures"][:, TRAVEL_MEASURES].amin(1)).exp()
        is_like_a_lamp = (travel < LAMP_TRAVEL) & (texture > LAMP_TEXTURE)
        weights *= torch.where((kinds != CLUTTER) & is_like_a_lamp, LAMP_WEIGHT, 1)
        doubt = (5 - flying).sigmoid() * (kinds != CLUTTER) * (texture <= SKY_TEXTURE)
        weights *= 1 + SKY_WEIGHT * doubt
        self._totals = (weights.cumsum(0) / weights.sum()).float()
        return self._model

    @torch.no_grad()
    def _logits(self, examples: Examples) -> Tensor:
        batches = zip(*(examples[name].split(256) for name in TrackInput._fields), strict=True)
        return torch.cat([self._model.eval()(*batch) for batch in batches])

    def losses(self, stage: Stage, progress: Tensor) -> dict[str, Tensor]:
        sampler = Sampler(stage.batch_size, self._model.device)
        rows = torch.searchsorted(self._totals, sampler.uniform(0, 1)).clamp(
            max=len(self._totals) - 1
        )
        tubes, views, measures = (self._examples[name][rows] for name in TrackInput._fields)
        kinds = self._examples["kinds"][rows]
        logits = self._model(*varied(tubes, views, measures, sampler))
        flies = kinds != CLUTTER
        classes = functional.cross_entropy(
            logits[:, 1:], kinds.clamp(max=CLUTTER - 1), reduction="none", label_smoothing=0.01
        )
        return {
            "flying": 2 * functional.binary_cross_entropy_with_logits(logits[:, 0], flies.float()),
            "class": (classes * flies).sum() / flies.sum().clamp(min=1),
        }

    def save_features(self, path: Path) -> None:
        """After training. The rehearsed looks are drawn as the last stage's batches were."""
        draws = torch.rand(REHEARSED_LOOKS, device=self._totals.device)
        rows = torch.searchsorted(self._totals, draws).clamp(max=len(self._totals) - 1).unique()
        rehearsed = {name: values[rows] for name, values in self._examples.items()}
        scored = first_looks(self._held_out or self._examples)
        save_features(Looks.of(self._model, rehearsed), Looks.of(self._model, scored), path)

    @torch.no_grad()
    def finish(self) -> None:
        """Scales both outputs so that, over held-out tracks, they are as sure as they are right."""
        examples, model = self._held_out, self._model
        if not examples or examples["kinds"].unique().numel() < len(SHARES):
            log.warning("too little is held out to calibrate the classifier's confidence")
            return
        logits = _weighed(self._logits(examples), examples["tracks"])
        kinds = examples["kinds"]
        flies = kinds != CLUTTER
        for head, outputs, truth in (
            (model.flying, functional.pad(logits[:, :1], (1, 0)), flies.long()),
            (model.classes, logits[flies, 1:], kinds[flies]),
        ):
            scales = (2 ** torch.linspace(-2, 2, 41)).tolist()
            scale = min(scales, key=lambda s: functional.cross_entropy(outputs * s, truth).item())
            for parameter in head[-1].parameters():
                parameter.mul_(scale)
            right = (outputs.argmax(1) == truth).float().mean()
            log.info("held out: %.3f right, with the logits scaled by %.2f", right, scale)


def _texture(examples: Examples) -> Tensor:
    """How much else there is around each track, in grey levels."""
    middle = slice(CROP // 3, -CROP // 3)
    around = examples["views"][:, 4, middle, middle].flatten(1).float()
    return (around - around.median(1, keepdim=True).values).abs().median(1).values


def varied(tubes: Tensor, views: Tensor, measures: Tensor, sampler: Sampler) -> list[Tensor]:
    mirrored = sampler.chance(0.5, 1, 1, 1)
    pictures = []
    for each, spread in ((tubes, 1.15), (views, 1.35)):
        centred = torch.where(mirrored, each.flip(3), each).float() - MID_GREY
        pictures.append(centred * sampler.log_uniform(1 / spread, spread, 1, 1, 1) + MID_GREY)
    measures = measures + 0.04 * sampler.normal(measures.shape[1])
    # The detector has learnt the training footage, and other detectors score in other ways.
    measures[:, DETECTOR_MEASURES] += (
        0.35 * sampler.normal(1) * measures[:, DETECTOR_MEASURES.start - 1, None]
    )
    return [*pictures, measures]


def _weighed(logits: Tensor, tracks: Tensor) -> Tensor:
    """After each look, about as `irwatch.classify.verdict` weighs them."""
    counts = tracks.unique_consecutive(return_counts=True)[1].tolist()
    parts = []
    for part in logits.split(counts):
        looks = torch.arange(1, len(part) + 1, device=part.device)[:, None]
        parts.append(part.cumsum(0) / (looks + HALF_LOOKS))
    return torch.cat(parts)
