"""Refits a classifier's heads to a site's verdicts, and decides whether the result is better."""

import copy
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from irwatch.classes import DRONE, VERDICTS
from irwatch.classify.looks import inputs_of
from irwatch.models.classifier import OWN_FEATURES, TrackClassifier
from irwatch.models.layout import TrackInput
from irwatch.models.store import features_of
from irwatch.models.weights import load_model
from irwatch.training.crops import Sampler
from irwatch.training.features import Examples, Looks, alert_levels, kinds_of, load_features, score
from irwatch.training.tasks.classifier import CLUTTER, varied
from irwatch.v1.learning_pb2 import ClassifierScore, Comparison
from irwatch.v1.looks_pb2 import JudgedTracks

STEPS, LEARNING_RATE = 1000, 3e-3
SITE_BATCH, REHEARSED_BATCH = 64, 384
# Each look is also learnt mirrored, with other gains and with noise, up to this many in all.
VARIANTS, MAX_VARIED, FEATURE_NOISE = 12, 40_000, 0.3
# A young track's looks count for about this much, and must be right even so.
TRUST = 0.4
# The site's drones weigh at least this much beside all its verdicts.
DRONE_SHARE = 1
# A rehearsed drone that grows less like one costs this much. Some get the site's surroundings.
DRONE_WEIGHT, MOVED_SHARE = 20, 0.5
FOLDS = 4


class Attempt(NamedTuple):
    strength: float  # Of the verdicts, against what the model knew.
    doubt: float  # What a rehearsed look costs that grows more like a drone.


# The first that loses no drone is taken.
ATTEMPTS = (Attempt(1, 0.1), Attempt(1, 0.04), Attempt(1, 0), Attempt(0.2, 0))


class Outcome(NamedTuple):
    model: TrackClassifier | None  # None if it is refused.
    reason: str
    held_out: Comparison | None = None
    built_in: Comparison | None = None


def learn(base_path: Path, current_path: Path, judged: JudgedTracks) -> Outcome:
    """It always starts from the base, so that a verdict that was taken back leaves no trace."""
    torch.manual_seed(0)
    base, current = (cast(TrackClassifier, load_model(each)) for each in (base_path, current_path))
    if not (examples := _examples(judged)):
        return Outcome(None, "no verdict has the classifier's looks at its track")
    rehearsed, scored = load_features(features_of(base_path))
    site, variants = Looks.of(base, examples), _variants(base, examples)
    before = score(alert_levels(current, site), site), score(alert_levels(current, scored), scored)
    least = score(alert_levels(base, site), site), score(alert_levels(base, scored), scored)
    for attempt in ATTEMPTS:
        model = refit(base, variants, rehearsed, attempt)
        built_in = Comparison(before=before[1], after=score(alert_levels(model, scored), scored))
        fitted = score(alert_levels(model, site), site)
        lost = max(_lost(least[1], built_in.after), _lost(before[0], fitted))
        if lost and attempt != ATTEMPTS[-1]:
            continue
        after = _held_out(base, site, variants, rehearsed, attempt)
        held_out = Comparison(before=before[0], after=after)
        if not (lost := max(lost, _lost(least[0], after))):
            break
    else:
        return Outcome(None, f"it would lose {lost} of the drones", held_out, built_in)
    if _mistakes(fitted) >= _mistakes(before[0]):
        return Outcome(None, "it is no better than the one in use", held_out, built_in)
    reason = f"learnt from {len(site.counts())} verdicts, and lost no drone"
    return Outcome(model, reason, held_out, built_in)


def refit(
    base: TrackClassifier, site: Looks, rehearsed: Looks, attempt: Attempt
) -> TrackClassifier:
    """The rehearsed looks are to keep the answers that the base gives them."""
    model = copy.deepcopy(base).eval()
    with torch.no_grad():
        answers = base.heads(rehearsed.features)
    heads = [*model.flying.parameters(), *model.classes.parameters()]
    optimiser = torch.optim.Adam(heads, LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, STEPS)
    _, tracks, counts = site.tracks.unique(return_inverse=True, return_counts=True)
    # Each verdict counts the same, however many looks it has.
    weights, is_drone = 1 / counts[tracks].float(), site.kinds == DRONE
    weights[is_drone] *= max(
        1, DRONE_SHARE * weights.sum() / weights[is_drone].sum().clamp(min=1e-6)
    )
    for _ in range(STEPS):
        own = weights.multinomial(SITE_BATCH, replacement=True)
        old = torch.randint(len(answers), [REHEARSED_BATCH])
        new, known = site.features[own], rehearsed.features[old]
        # The site's scenery must not come to mean clutter.
        moved = (rehearsed.kinds[old] == DRONE) & (torch.rand(len(old)) < MOVED_SHARE)
        known[moved, OWN_FEATURES:] = new[
            torch.randint(len(new), [int(moved.sum())]), OWN_FEATURES:
        ]
        wanted = answers[old]
        with torch.no_grad():
            wanted[moved] = base.heads(known[moved])
        new = new * (1 + FEATURE_NOISE * torch.randn_like(new))
        logits = model.heads(torch.cat([new, known]))
        loss = attempt.strength * _site_loss(TRUST * logits[:SITE_BATCH], site.kinds[own])
        loss += _rehearsal_loss(logits[SITE_BATCH:], wanted, rehearsed.kinds[old], attempt.doubt)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return model


def _site_loss(logits: Tensor, kinds: Tensor) -> Tensor:
    flies = kinds != CLUTTER
    flying = functional.binary_cross_entropy_with_logits(logits[:, 0], flies.float())
    classes = functional.cross_entropy(
        logits[:, 1:], kinds.clamp(max=CLUTTER - 1), reduction="none"
    )
    return flying + (classes * flies).mean()


def _rehearsal_loss(logits: Tensor, answers: Tensor, kinds: Tensor, doubt: float) -> Tensor:
    """Any change of an answer costs, and a drone's loss of ground costs most."""
    flying = functional.binary_cross_entropy_with_logits(logits[:, 0], answers[:, 0].sigmoid())
    classes = functional.cross_entropy(logits[:, 1:], answers[:, 1:].softmax(1), reduction="none")
    now, then = _margins(logits), _margins(answers)
    lost, gained = (
        functional.smooth_l1_loss(each.relu().sum(1), torch.zeros(len(kinds)), reduction="none")
        for each in (then.clamp(max=8) - now, now - then.clamp(min=-4))
    )
    changes = classes * (kinds != CLUTTER) + DRONE_WEIGHT * lost * (kinds == DRONE) + doubt * gained
    return flying + changes.mean()


def _margins(logits: Tensor) -> Tensor:
    """The log-odds that it flies, and that it is a drone if so."""
    classes = logits[:, 1:]
    others = torch.cat([classes[:, :DRONE], classes[:, DRONE + 1 :]], 1).logsumexp(1)
    return torch.stack([logits[:, 0], classes[:, DRONE] - others], 1)


def _held_out(
    base: TrackClassifier, site: Looks, variants: Looks, rehearsed: Looks, attempt: Attempt
) -> ClassifierScore:
    """Each verdict is scored by a classifier that was fitted without it."""
    levels, tracks = alert_levels(base, site), site.tracks.unique_consecutive()
    folds = torch.empty_like(tracks)
    folds[kinds_of(site).argsort(stable=True)] = torch.arange(len(tracks)) % FOLDS
    for fold in range(min(FOLDS, len(tracks)) if len(tracks) > 1 else 0):
        rest = variants.rows(~torch.isin(variants.tracks, tracks[folds == fold]))
        levels[folds == fold] = alert_levels(refit(base, rest, rehearsed, attempt), site)[
            folds == fold
        ]
    return score(levels, site)


def _lost(before: ClassifierScore, after: ClassifierScore) -> int:
    return max(
        0, before.drones_alerted - after.drones_alerted, before.drones_named - after.drones_named
    )


def _mistakes(made: ClassifierScore) -> int:
    return made.others_alerted + made.others_named - made.drones_alerted - made.drones_named


def _examples(judged: JudgedTracks) -> Examples:
    rows = [
        (*inputs_of(look), VERDICTS.index(verdict), number)
        for number, (track, verdict) in enumerate(zip(judged.tracks, judged.verdicts, strict=True))
        for look in track.looks
    ]
    columns = (torch.from_numpy(np.array(each)) for each in zip(*rows, strict=True))
    return dict(zip((*TrackInput._fields, "kinds", "tracks"), columns, strict=False))


def _variants(model: TrackClassifier, examples: Examples) -> Looks:
    count, parts = len(examples["kinds"]), []
    for _ in range(max(1, min(VARIANTS, MAX_VARIED // count))):
        tubes, views, measures = (examples[name] for name in TrackInput._fields)
        changed = varied(tubes, views, measures, Sampler(count, model.device))
        parts.append(
            Looks.of(model, examples | dict(zip(TrackInput._fields, changed, strict=True)))
        )
    return Looks(*map(torch.cat, zip(*parts, strict=True)))
