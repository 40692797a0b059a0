"""All the training pictures, on the device, from which whole batches of crops are cut at once.

Needs only torch and numpy. Nothing is read back from the device, so a GPU never waits for the host.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from irwatch.types import Floats

# A crop keeps this many of its picture's targets: those nearest its middle.
MAX_TARGETS = 32
# A crop's focus lies at least this far inside it, unless the picture ends there.
MARGIN = 12


@dataclass
class Example:
    planes: NDArray[np.float16]  # (height, width, planes)
    boxes: Floats
    kinds: NDArray[np.int64]
    tight: bool = True
    weight: float = 1
    # If it follows the example before it in time: how far the scene has slid since.
    shift: NDArray[Any] | None = None


class Targets(NamedTuple):
    """For each crop, the same number of places, of which only the `present` hold a target."""

    boxes: Tensor  # Centre x, centre y, width and height.
    kinds: Tensor
    tight: Tensor
    present: Tensor


@dataclass(frozen=True)
class Frames:
    """Where crops lie in their pictures: picture point = origin + crop point * scale."""

    pictures: Tensor
    origins: Tensor
    scales: Tensor  # Negative along a mirrored axis.

    def __getitem__(self, rows: Tensor) -> "Frames":
        return Frames(self.pictures[rows], self.origins[rows], self.scales[rows])

    def moved(self, by: Tensor) -> "Frames":
        """So that the crop shows its picture slid by this many of the crop's pixels."""
        return replace(self, origins=self.origins - by * self.scales)

    def points(self, axis: int, length: int) -> Tensor:
        """The picture coordinates of the crops' pixel centres."""
        centres = torch.arange(length, device=self.origins.device) + 0.5
        return self.origins[:, axis, None] + centres * self.scales[:, axis, None]


class Sampler:
    """Random numbers on a device, with one row for each crop."""

    def __init__(self, count: int, device: torch.device) -> None:
        self.count, self.device = count, device

    def uniform(self, low: float, high: float, *shape: int) -> Tensor:
        return torch.empty(self.count, *shape, device=self.device).uniform_(low, high)

    def log_uniform(self, low: float, high: float, *shape: int) -> Tensor:
        return self.uniform(math.log(low), math.log(high), *shape).exp_()

    def normal(self, *shape: int) -> Tensor:
        return torch.randn(self.count, *shape, device=self.device)

    def chance(self, probability: float, *shape: int) -> Tensor:
        return self.uniform(0, 1, *shape) < probability

    def sign(self, negative: float, *shape: int) -> Tensor:
        return 1.0 - 2.0 * self.chance(negative, *shape)

    def some(self, share: float) -> tuple[Tensor, "Sampler"]:
        """A random share of the rows, and a sampler for just those."""
        rows = self.uniform(0, 1).topk(max(1, round(self.count * share))).indices
        return rows, Sampler(len(rows), self.device)


class CropDataset:
    def __init__(self, examples: Sequence[Example], device: torch.device) -> None:
        def table(values: Any, kind: torch.dtype = torch.float32) -> Tensor:
            return torch.from_numpy(np.array(values)).to(device, kind)

        self.device = device
        self.sizes = table([each.planes.shape[1::-1] for each in examples], torch.int64)
        areas = self.sizes.prod(1)
        self._starts = areas.cumsum(0) - areas
        planes = examples[0].planes.shape[2]
        self._pixels = torch.empty((int(areas.sum()), planes), dtype=torch.float16, device=device)
        for each, place in zip(examples, self._pixels.split(areas.tolist()), strict=True):
            place.copy_(torch.from_numpy(each.planes).flatten(0, 1))
            each.planes = (
                place.cpu().numpy().reshape(each.planes.shape) if place.is_cpu else each.planes
            )

        most = max(1, *(len(each.boxes) for each in examples))
        boxes, kinds = np.ones((len(examples), most, 4)), np.full((len(examples), most), -1)
        for number, each in enumerate(examples):
            boxes[number, : len(each.boxes)], kinds[number, : len(each.boxes)] = (
                each.boxes,
                each.kinds,
            )
        boxes[..., :2] += boxes[..., 2:] / 2
        self.boxes, self.kinds = table(boxes), table(kinds, torch.int64)
        self.tight = table([each.tight for each in examples], torch.bool)
        self.follows = table([each.shift is not None for each in examples], torch.bool)
        self.shifts = table([(0, 0) if each.shift is None else each.shift for each in examples])
        weights = np.cumsum([each.weight for each in examples])
        self._totals = table(weights / weights[-1])

    def draw(self, sampler: Sampler) -> Tensor:
        """Pictures, by their weights."""
        return torch.searchsorted(self._totals, sampler.uniform(0, 1))

    def focus(self, pictures: Tensor, sampler: Sampler, on_target: float) -> Tensor:
        """A point in each picture: by this chance on a target, if it has one, and else anywhere."""
        present = self.kinds[pictures] >= 0
        chosen = (sampler.uniform(0, 1, present.shape[1]) + present).argmax(1)
        anywhere = sampler.uniform(0, 1, 2) * self.sizes[pictures]
        aimed = present.any(1) & sampler.chance(on_target)
        return torch.where(aimed[:, None], self.boxes[pictures, chosen, :2], anywhere)

    def frames(
        self, pictures: Tensor, focus: Tensor, zoom: Tensor, side: int, sampler: Sampler
    ) -> Frames:
        """Square crops that hold the focus somewhere. Half are mirrored."""
        corners = focus * zoom[:, None] - sampler.uniform(MARGIN, side - MARGIN, 2)
        last = (self.sizes[pictures] * zoom[:, None] - side).clamp(min=0)
        corners = corners.clamp(min=0).minimum(last).round()
        mirrored = sampler.chance(0.5, 2)
        # Upside down, a scene without targets is another scene. A drone is not.
        mirrored[:, 1] &= sampler.chance(0.3) & (self.kinds[pictures, 0] < 0)
        origins, scales = corners + side * mirrored, 1.0 - 2.0 * mirrored
        return Frames(pictures, origins / zoom[:, None], scales / zoom[:, None])

    def cut(self, frames: Frames, height: int, width: int) -> tuple[Tensor, Tensor]:
        """(crops, planes, height, width), zero beyond the picture; and what lies inside."""
        sizes = self.sizes[frames.pictures]
        taps, inside = [], []
        for axis, length in enumerate((width, height)):
            points, last = frames.points(axis, length) - 0.5, sizes[:, axis, None] - 1
            inside.append((points >= -0.5) & (points <= last + 0.5))
            points = points.clamp(min=0).minimum(last)
            low = points.long()
            taps.append((low, (low + 1).minimum(last), points - low))
        (left, right, across), (top, bottom, down) = taps
        lines = []
        for row in (top, bottom):
            start = (self._starts[frames.pictures, None] + row * sizes[:, :1])[:, :, None]
            first, second = (self._pixels[start + each[:, None]].float() for each in (left, right))
            lines.append(first.lerp_(second, across[:, None, :, None]))
        known = (inside[1][:, :, None] & inside[0][:, None])[:, None]
        return lines[0].lerp_(lines[1], down[:, :, None, None]).permute(0, 3, 1, 2) * known, known

    def targets(self, frames: Frames, side: int) -> Targets:
        boxes, kinds = self.boxes[frames.pictures], self.kinds[frames.pictures]
        centres = (boxes[..., :2] - frames.origins[:, None]) / frames.scales[:, None]
        boxes = torch.cat([centres, boxes[..., 2:] / frames.scales.abs()[:, None]], 2)
        if kinds.shape[1] > MAX_TARGETS:
            distances = (centres - side / 2).abs().amax(2).masked_fill(kinds < 0, math.inf)
            nearest = distances.topk(MAX_TARGETS, largest=False).indices
            boxes, kinds = boxes.take_along_dim(nearest[..., None], 1), kinds.gather(1, nearest)
        return Targets(boxes, kinds, self.tight[frames.pictures, None].expand_as(kinds), kinds >= 0)
