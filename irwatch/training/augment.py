"""Makes the default model's training pairs, and varies them as other cameras would.

Needs only torch and numpy. Pairs are (crops, 2, side, side): now and earlier, as detail in units of
their picture's clutter level.
"""

from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from irwatch.detect.device_steps import compand
from irwatch.training.crops import CropDataset, Frames, Sampler, Targets

STILL_SHARE = 0.4
# A moving target shows at a lower contrast than one that only its looks give away.
FAINTEST_MOVING, FAINTEST_AT_REST, BRIGHTEST = 2.5, 5, 40


class Batch(NamedTuple):
    pairs: Tensor  # In 8 bits.
    targets: Targets
    pasted: Tensor  # Which of the targets were laid on.


class Augmenter:
    def __init__(
        self, scenes: CropDataset, sprites: CropDataset, marks: CropDataset, side: int
    ) -> None:
        self._scenes, self._sprites, self._marks, self._side = scenes, sprites, marks, side

    def batch(self, frames: Frames, sampler: Sampler) -> Batch:
        side = self._side
        now, now_known = self._scenes.cut(frames, side, side)
        earlier, earlier_known = self._scenes.cut(self._earlier(frames, sampler), side, side)
        still = sampler.chance(STILL_SHARE)
        # After a pan, the earlier frame covers only a part of this one.
        edge = sampler.uniform(-8 * side, side, 1, 1, 1)
        earlier_known &= (torch.arange(side, device=now.device) > edge) & ~still[
            :, None, None, None
        ]
        pairs = torch.cat([now, earlier], 1)

        sets = [self._scenes.targets(frames, side)]
        for share in (0.35, 0.08):
            sets.append(self._add_targets(pairs, sets, still, *sampler.some(share)))
        self._add_marks(pairs, *sampler.some(0.15))
        self._add_sensor_faults(pairs, sampler)
        gain = (
            sampler.log_uniform(0.45, 2.2, 1)
            * sampler.sign(0.3, 1)
            * sampler.log_uniform(0.9, 1.1, 2)
        )
        grey = compand(pairs.mul_(gain[..., None, None])) * torch.cat([now_known, earlier_known], 1)

        targets = Targets(*(torch.cat(parts, 1) for parts in zip(*sets, strict=True)))
        places = torch.arange(targets.kinds.shape[1], device=now.device)
        return Batch(grey, targets, places >= sets[0].kinds.shape[1])

    def _earlier(self, frames: Frames, sampler: Sampler) -> Frames:
        """The real earlier picture, or else the same one, in which every target hovers."""
        real = self._scenes.follows[frames.pictures] & sampler.chance(0.8)
        origins = frames.origins - self._scenes.shifts[frames.pictures] * real[:, None]
        earlier = Frames(
            frames.pictures - real.long(),
            origins,
            frames.scales * sampler.log_uniform(0.993, 1.007, 2),
        )
        # Alignment is to the nearest pixel at best, and now and then it fails.
        error = torch.where(
            sampler.chance(0.15, 1), sampler.log_uniform(1, 40, 1), sampler.uniform(0, 0.8, 1)
        )
        return earlier.moved(sampler.normal(2) * error)

    def _add_targets(
        self, pairs: Tensor, sets: list[Targets], still: Tensor, rows: Tensor, sampler: Sampler
    ) -> Targets:
        side, sprites = self._side, self._sprites.draw(sampler)
        places = sampler.uniform(6, side - 6, 2)
        boxes = self._sprites.boxes[sprites, 0]
        zoom = torch.where(sampler.chance(0.5), sampler.log_uniform(0.5, 1.9), 1)
        zoom = zoom.maximum(2 / boxes[:, 2:].amin(1))[:, None]
        scales = torch.cat([sampler.sign(0.5, 1) / zoom, 1 / zoom], 1)
        frames = Frames(sprites, boxes[:, :2] - places * scales, scales)
        added = self._sprites.targets(frames, side)
        free = torch.ones_like(rows, dtype=torch.bool)
        for others in sets:
            reach = (others.boxes[rows, :, 2:] + added.boxes[..., 2:]) / 2 + 2
            touches = ((others.boxes[rows, :, :2] - places[:, None]).abs() < reach).all(2)
            free &= ~(touches & others.present[rows]).any(1)

        distance = sampler.log_uniform(1, 120, 1) * sampler.chance(0.75, 1)
        travel = functional.normalize(sampler.normal(2)) * distance
        moving = (distance[:, 0] > 0.7 * added.boxes[:, 0, 2]) & ~still[rows]
        faintest = torch.where(moving, FAINTEST_MOVING, FAINTEST_AT_REST)
        contrast = faintest * (BRIGHTEST / faintest) ** sampler.uniform(0, 1)
        level = ((_clutter_at(pairs[rows, :1], places) + 0.1) * contrast).clamp(max=60) * free
        # Before a warm wall a drone is the darker. At rest, that would teach every window.
        level *= torch.where(moving, sampler.sign(0.15), 1)
        self._lay(
            pairs,
            rows,
            self._sprites,
            frames,
            travel,
            level[:, None] * sampler.log_uniform(0.85, 1.15, 2),
        )

        def spread(values: Tensor) -> Tensor:
            return values.new_ones(len(pairs), *values.shape[1:]).index_copy_(0, rows, values)

        present = torch.zeros_like(still).index_copy_(0, rows, free)[:, None]
        return Targets(*map(spread, added[:3]), present)  # type: ignore[call-arg]

    def _add_marks(self, pairs: Tensor, rows: Tensor, sampler: Sampler) -> None:
        marks = self._marks.draw(sampler)
        origins = (self._marks.sizes[marks] / 2 - sampler.uniform(0, self._side, 2)).round()
        frames = Frames(marks, origins, torch.ones_like(origins))
        # A mark stays on the sensor, so against the scene it moves as the camera does.
        travel = (
            sampler.normal(2) * sampler.log_uniform(1, 40, 1) * sampler.chance(0.5, 1)
        ).round()
        levels = sampler.log_uniform(2, 60, 1) * sampler.sign(0.25, 1)
        self._lay(pairs, rows, self._marks, frames, travel, levels.expand(-1, 2))

    def _lay(
        self,
        pairs: Tensor,
        rows: Tensor,
        dataset: CropDataset,
        frames: Frames,
        travel: Tensor,
        levels: Tensor,
    ) -> None:
        earlier = frames.moved(-travel)
        both = replace(
            frames,
            **{key: torch.cat([vars(frames)[key], value]) for key, value in vars(earlier).items()},
        )
        layers = dataset.cut(both, self._side, self._side)[0][:, 0].unflatten(0, (2, -1))
        pairs.index_add_(0, rows, layers.transpose(0, 1) * levels[..., None, None])

    def _add_sensor_faults(self, pairs: Tensor, all_rows: Sampler) -> None:
        side = self._side
        rows, sampler = all_rows.some(0.2)  # Soft optics, or sharpening.
        chosen = pairs[rows]
        blurred = functional.avg_pool2d(chosen, 3, 1, 1, count_include_pad=False)
        pairs[rows] = chosen.lerp_(blurred, sampler.uniform(-1, 1, 1, 1, 1))

        rows, sampler = all_rows.some(0.05)  # The smear of a fast pan.
        pairs[rows] = functional.avg_pool2d(pairs[rows], (1, 5), 1, (0, 2), count_include_pad=False)

        rows, sampler = all_rows.some(0.45)
        chosen = pairs[rows]
        # Where the crop is quiet, even noise as large as the clutter level hides no target.
        is_quiet = chosen[:, 0].abs().amax((1, 2)) > 12 * chosen[:, 0].std((1, 2))
        strength = torch.where(is_quiet & sampler.chance(0.3), 1, 0.22)[:, None, None, None]
        chosen += sampler.normal(2, side, side) * (strength * sampler.uniform(0, 1, 1, 1, 1))
        for shape, share in (((2, 1, side), 0.2), ((2, side, 1), 0.08)):
            size = sampler.uniform(0, 2, 1, 1, 1) * sampler.chance(share, 1, 1, 1)
            chosen += sampler.normal(*shape) * (strength * size)
        pairs[rows] = chosen


def _clutter_at(pictures: Tensor, places: Tensor) -> Tensor:
    """The standard deviation in about 24 pixels around each picture's place."""
    moments = functional.avg_pool2d(torch.cat([pictures, pictures**2], 1), 8)
    moments = functional.avg_pool2d(moments, 3, 1, 1, count_include_pad=False)
    x, y = (places // 8).long().T
    mean, square = moments[torch.arange(len(x), device=x.device), :, y, x].T
    return (square - mean**2).clamp(min=0).sqrt()
