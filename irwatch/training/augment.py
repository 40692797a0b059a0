"""Cuts training crops and varies them as other cameras would.

Crops hold detail in units of their picture's clutter level, as `irwatch.detect.contrast` has it.
"""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.detect.contrast import compand
from irwatch.detect.layout import CLOSE_UP, CLOSE_UP_TARGET
from irwatch.detect.verify import windows
from irwatch.labels import boxes_of
from irwatch.simulation.sprite import MARGIN, drone_sprite
from irwatch.training.data import Example
from irwatch.types import Floats, centres_of

CROP = 128


@dataclass
class Crop:
    picture: NDArray[np.uint8]
    boxes: Floats
    tight: list[bool]


class Augmenter:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        widths = [round(self._log_uniform(2, 48)) for _ in range(1500)]
        self._sprites = [
            drone_sprite(rng, width, max(2, round(width * rng.uniform(0.35, 0.85))))
            for width in widths
        ]
        self._small_sprites = [s for s in self._sprites if s.shape[1] <= CLOSE_UP_TARGET + MARGIN]
        self._noise = rng.standard_normal((4 * CROP, 4 * CROP), np.float32)

    def crop(self, example: Example) -> Crop:
        """For the proposer: anywhere in the picture, but mostly near a target or a false alarm."""
        rng = self._rng
        size = np.array(example.detail.shape[::-1])
        if len(example.false_alarms) and self._chance(0.45 if len(example.boxes) else 0.75):
            focus = rng.choice(example.false_alarms.centres)
        elif len(example.boxes) and self._chance(0.8):
            focus = rng.choice(centres_of(example.boxes))
        else:
            focus = rng.uniform(0, size)
        zoom = self._zoom()
        corner = focus * zoom - rng.uniform(8, CROP - 8, 2)
        corner = np.round(np.clip(corner, 0, np.maximum(size * zoom - CROP, 0)))
        detail, boxes = self._cut(example, example.boxes, zoom, corner, CROP)
        tight = [example.tight] * len(boxes)
        if self._chance(0.12):
            self._burn_in_overlay(detail, boxes)
        if self._chance(0.12 if len(boxes) else 0.3):
            sprite = self._sprites[rng.integers(len(self._sprites))]
            x, y = rng.integers(0, CROP - np.array(sprite.shape[::-1]))
            if not _overlaps(boxes, x, y, *sprite.shape[::-1]):
                boxes = np.vstack([boxes, self._paste(detail, sprite, x, y)])
                tight.append(True)
        return Crop(self._finish(detail), boxes, tight)

    def close_up(self, example: Example, box: Floats, is_target: bool) -> Crop:
        """For the verifier: a window on `box`, as inexact as a proposal is."""
        zoom = self._zoom()
        size = box[2:] * zoom * (1 if example.tight or not is_target else 0.6)
        centre = (box[:2] + box[2:] / 2) * zoom + self._rng.normal(0, 0.7 + 0.08 * size)
        corners, steps = windows(centre[None], size[None] * self._log_uniform(0.75, 1.33))
        boxes = box[None] if is_target else boxes_of([])
        detail, boxes = self._cut(example, boxes, zoom, corners[0], CLOSE_UP, steps[0])
        if self._chance(0.06):
            self._burn_in_overlay(detail, boxes)
        return Crop(self._finish(detail), boxes, [example.tight] * len(boxes))

    def staged_close_up(self, example: Example) -> Crop:
        """A window on a random place, with a drawn drone, text or a stuck pixel in its middle."""
        corner = self._rng.integers(
            0, np.maximum(np.array(example.detail.shape[::-1]) - CLOSE_UP, 1)
        )
        detail, boxes = self._cut(example, example.boxes, 1, corner, CLOSE_UP)
        if _overlaps(boxes, 0, 0, CLOSE_UP, CLOSE_UP):
            return self.close_up(example, example.boxes[0], is_target=True)
        boxes = boxes_of([])
        if self._chance(0.65):
            sprite = self._small_sprites[self._rng.integers(len(self._small_sprites))]
            x, y = (CLOSE_UP - np.array(sprite.shape[::-1])) // 2 + self._rng.integers(-1, 2, 2)
            boxes = self._paste(detail, sprite, x, y)
        elif self._chance(0.6):
            self._burn_in_overlay(detail, boxes)
        else:
            detail[*(CLOSE_UP // 2 + self._rng.integers(-2, 2, 2))] += self._log_uniform(2, 100)
        return Crop(self._finish(detail), boxes, [True] * len(boxes))

    def _zoom(self) -> float:
        # Half of the crops keep their pixels: resampling smooths the noise.
        return self._log_uniform(0.6, 1.7) if self._chance(0.5) else 1.0

    def _cut(
        self,
        example: Example,
        boxes: Floats,
        zoom: float,
        corner: NDArray[Any],
        side: int,
        step: int = 1,
    ) -> tuple[Floats, Floats]:
        """Every `step`th pixel from `corner` of the zoomed picture, perhaps mirrored."""
        # warpAffine works on pixel centres, boxes on pixel edges.
        scale, shift = zoom / step, ((zoom - 1) / 2 - corner) / step
        matrix = np.array([[scale, 0, shift[0]], [0, scale, shift[1]]])
        detail = cv2.warpAffine(example.detail, matrix, (side, side)).astype(np.float32)
        boxes = boxes_of(boxes * scale + [*(shift + (1 - scale) / 2), 0, 0])
        if self._chance(0.5):
            detail = detail[:, ::-1]
            boxes[:, 0] = side - boxes[:, 0] - boxes[:, 2]
        return np.ascontiguousarray(detail / np.float32(example.clutter)), boxes

    def _paste(self, detail: Floats, sprite: Floats, x: int, y: int) -> Floats:
        height, width = sprite.shape
        around = detail[max(0, y - 8) : y + height + 8, max(0, x - 8) : x + width + 8]
        # A drone no brighter than the clutter beside it would only teach false alarms.
        contrast = (float(around.std()) + 0.1) * self._log_uniform(5, 30)
        detail[y : y + height, x : x + width] += sprite * min(contrast, 60)
        return boxes_of([x + MARGIN, y + MARGIN, width - 2 * MARGIN, height - 2 * MARGIN])

    def _finish(self, detail: Floats) -> NDArray[np.uint8]:
        detail = self._add_sensor_faults(detail)
        polarity = -1 if self._chance(0.2) else 1
        return compand(detail * (polarity * self._log_uniform(0.5, 2)))

    def _burn_in_overlay(self, detail: Floats, boxes: Floats) -> None:
        """Text or a reticle."""
        rng = self._rng
        mask = np.zeros(detail.shape, np.uint8)
        x, y = map(int, rng.integers(0, len(detail), 2))
        if self._chance(0.6):
            text = "".join(
                rng.choice(list("0123456789:.-/ ABCEFILMNRTXZacemo"), rng.integers(3, 14))
            )
            font = cv2.FONT_HERSHEY_SIMPLEX
            cv2.putText(
                mask, text, (x - 40, y), font, rng.uniform(0.3, 0.9), 255, int(rng.integers(1, 3))
            )
        else:
            gap, reach, thickness = map(int, rng.integers((0, 16, 1), (8, 60, 3)))
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                start, end = (x + dx * gap, y + dy * gap), (x + dx * reach, y + dy * reach)
                cv2.line(mask, start, end, 255, thickness)
        if not _overlaps(boxes, *cv2.boundingRect(mask)):
            level = self._log_uniform(3, 40) * (-1 if self._chance(0.25) else 1)
            detail += (level - detail) * (mask / np.float32(255))

    def _add_sensor_faults(self, detail: Floats) -> Floats:
        rng, side = self._rng, len(detail)
        if self._chance(0.08):
            detail = np.asarray(cv2.GaussianBlur(detail, (0, 0), rng.uniform(0.5, 1.1)))
        # Where the crop is quiet, even noise as large as the clutter level hides no target.
        strength = 1.0 if self._chance(0.15) and np.abs(detail).max() > 12 * detail.std() else 0.2
        if self._chance(0.3):
            x, y = rng.integers(0, 3 * CROP, 2)
            detail += self._noise[y : y + side, x : x + side] * rng.uniform(0, strength)
        if self._chance(0.12):
            stripes = rng.normal(0, rng.uniform(0, 2 * strength), side).astype(np.float32)
            detail += stripes if self._chance(0.75) else stripes[:, None]
        if self._chance(0.1):
            rows, columns = rng.integers(0, side, (2, 3))
            detail[rows, columns] += rng.choice([-1, 1], 3) * self._log_uniform(2, 100)
        return detail

    def _chance(self, probability: float) -> bool:
        return self._rng.random() < probability

    def _log_uniform(self, low: float, high: float) -> float:
        return math.exp(self._rng.uniform(math.log(low), math.log(high)))


def _overlaps(boxes: Floats, x: float, y: float, width: float, height: float) -> bool:
    starts_before = boxes[:, :2] < (x + width, y + height)
    ends_after = boxes[:, :2] + boxes[:, 2:] > (x, y)
    return bool((starts_before & ends_after).all(axis=1).any())
