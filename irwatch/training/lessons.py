"""What each network is shown at each step. Both are shown mostly what they get wrong."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from irwatch.detect.contrast import compand
from irwatch.detect.layout import to_cells
from irwatch.detect.network import Proposer
from irwatch.detect.peaks import pick_peaks
from irwatch.evaluation.matching import centres_inside
from irwatch.progress import with_progress
from irwatch.training.augment import CROP, Augmenter
from irwatch.training.data import Example
from irwatch.training.step import make_targets, mixed_precision, proposal_loss, verification_loss
from irwatch.types import Detections, Floats

Loss = Callable[[Tensor], Tensor]

MINED_PER_ROUND = 300
# The verifier's close-ups: labelled targets, the proposer's false alarms, and staged ones.
SHARES = (0.36, 0.54, 0.1)
# However well it is judged, a close-up keeps this priority; however badly, at most this one,
# since the worst are often wrong labels.
MIN_PRIORITY, MAX_PRIORITY = 0.03, 0.5


class Lesson(Protocol):
    def batch(self, size: int) -> tuple[Tensor, Loss]: ...

    def review(self) -> None:
        """Called between rounds of steps."""


class Material:
    """The training pictures, drawn by their sets' weights."""

    def __init__(
        self, sets: Sequence[list[Example]], weights: Sequence[float], rng: np.random.Generator
    ) -> None:
        self.rng = rng
        self.augmenter = Augmenter(rng)
        self.examples = [example for examples in sets for example in examples]
        self.weights = np.concatenate(
            [np.full(len(s), w / len(s)) for s, w in zip(sets, weights, strict=True)]
        )

    def draw(self, count: int) -> list[Example]:
        return [self.examples[each] for each in _choose(self.rng, self.weights, count)]


class ProposerLesson:
    def __init__(self, material: Material, proposer: Proposer) -> None:
        self._material, self._proposer = material, proposer

    def batch(self, size: int) -> tuple[Tensor, Loss]:
        crops = [self._material.augmenter.crop(example) for example in self._material.draw(size)]
        targets = make_targets([c.boxes for c in crops], [c.tight for c in crops], CROP)
        cells = torch.from_numpy(np.stack([to_cells(crop.picture) for crop in crops]))
        return cells, lambda maps: proposal_loss(maps, targets)

    def review(self) -> None:
        """Random crops are mostly easy sky; whole frames show where the network is wrong."""
        for example in self._material.draw(min(MINED_PER_ROUND, len(self._material.examples))):
            polarity = -1 if self._material.rng.random() < 0.15 else 1
            example.false_alarms = _false_alarms(self._proposer, example, polarity, 0.08)[:6]


class VerifierLesson:
    def __init__(self, material: Material, proposer: Proposer) -> None:
        self._material = material
        self._items: list[tuple[Example, Floats, bool]] = []
        weights = []
        pictures = zip(material.examples, material.weights, strict=True)
        for example, weight in with_progress(
            pictures, "finding false alarms", len(material.examples)
        ):
            # Pictures without targets are few, and the only sight of other cameras' clutter.
            looks = [(1, 8)] if len(example.boxes) else [(1, 60), (-1, 20)]
            wrong = [
                _false_alarms(proposer, example, polarity, 0.015)[:most] for polarity, most in looks
            ]
            self._items += [(example, box, True) for box in example.boxes]
            self._items += [(example, box, False) for found in wrong for box in found.boxes]
            scores = np.concatenate([found.scores for found in wrong])
            weights += [weight] * len(example.boxes) + list(weight * np.sqrt(scores))
        self._is_target = np.array([is_target for *_, is_target in self._items], bool)
        self._weights = np.array(weights)
        self._priorities = np.full(len(weights), MAX_PRIORITY)
        self.review()

    def review(self) -> None:
        # Targets are few enough to be learnt by heart, so their priority counts for less.
        self._target_odds = self._weights * np.sqrt(self._priorities) * self._is_target
        self._false_odds = self._weights * self._priorities * ~self._is_target

    def batch(self, size: int) -> tuple[Tensor, Loss]:
        rng, augmenter = self._material.rng, self._material.augmenter
        targets, false, _ = rng.multinomial(size, SHARES)
        chosen = np.r_[
            _choose(rng, self._target_odds, targets), _choose(rng, self._false_odds, false)
        ]
        crops = [augmenter.close_up(*self._items[each]) for each in chosen]
        crops += map(augmenter.staged_close_up, self._material.draw(size - len(crops)))
        boxes = torch.from_numpy(
            np.array([c.boxes[0] if len(c.boxes) else [0] * 4 for c in crops], np.float32)
        )
        tight = torch.tensor([any(crop.tight) for crop in crops])

        def loss_of(values: Tensor) -> Tensor:
            scores = values[: len(chosen), 0].detach().sigmoid().cpu().numpy()
            errors = np.clip(np.abs(scores - self._is_target[chosen]), MIN_PRIORITY, MAX_PRIORITY)
            self._priorities[chosen] += (errors - self._priorities[chosen]) / 2
            return verification_loss(values, boxes.to(values.device), tight.to(values.device))

        return torch.from_numpy(np.stack([crop.picture for crop in crops])[..., None]), loss_of


def _choose(rng: np.random.Generator, odds: NDArray[np.float64], count: int) -> NDArray[np.intp]:
    totals = np.cumsum(odds)
    if not len(totals) or not totals[-1]:
        return np.empty(0, np.intp)
    return np.asarray(totals.searchsorted(rng.random(count) * totals[-1], "right"))


@torch.no_grad()
def _false_alarms(
    proposer: Proposer, example: Example, polarity: int, min_score: float
) -> Detections:
    device = next(proposer.parameters()).device
    picture = compand(example.detail * np.float32(polarity / example.clutter))
    with mixed_precision(device):
        maps = proposer.eval()(torch.from_numpy(to_cells(picture)[None]).to(device))
    found = pick_peaks(maps[0].float().cpu().numpy(), picture.shape, min_score)
    return found[np.flatnonzero(~centres_inside(found.centres, example.boxes).any(axis=0))]
