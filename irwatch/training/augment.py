"""Cuts training crops and varies them as other cameras would.

Crops hold detail in units of their picture's clutter level, as `irwatch.detect.contrast` has it.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.detect.contrast import compand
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
        self._noise = rng.standard_normal((4 * CROP, 4 * CROP), np.float32)

    def crop(self, example: Example) -> Crop:
        detail, boxes = self._cut(example)
        tight = [example.tight] * len(boxes)
        if self._chance(0.12):
            self._burn_in_overlay(detail, boxes)
        if self._chance(0.12 if len(boxes) else 0.3):
            boxes = self._paste_drone(detail, boxes)
            tight += [True] * (len(boxes) - len(tight))
        detail = self._add_sensor_faults(detail)
        polarity = -1 if self._chance(0.2) else 1
        return Crop(compand(detail * (polarity * self._log_uniform(0.5, 2))), boxes, tight)

    def _cut(self, example: Example) -> tuple[Floats, Floats]:
        rng = self._rng
        size = np.array(example.detail.shape[::-1])
        if len(example.false_alarms) and self._chance(0.45 if len(example.boxes) else 0.75):
            focus = rng.choice(example.false_alarms)
        elif len(example.boxes) and self._chance(0.8):
            focus = rng.choice(centres_of(example.boxes))
        else:
            focus = rng.uniform(0, size)
        # Half of the crops keep their pixels: resampling smooths the noise.
        zoom = self._log_uniform(0.6, 1.7) if self._chance(0.5) else 1.0
        corner = focus * zoom - rng.uniform(8, CROP - 8, 2)
        corner = np.round(np.clip(corner, 0, np.maximum(size * zoom - CROP, 0)))
        # warpAffine works on pixel centres, boxes on pixel edges.
        shift = (zoom - 1) / 2 - corner
        matrix = np.array([[zoom, 0, shift[0]], [0, zoom, shift[1]]])
        detail = cv2.warpAffine(example.detail, matrix, (CROP, CROP)).astype(np.float32)
        boxes = (example.boxes * zoom - [*corner, 0, 0]).astype(np.float32)
        if self._chance(0.5):
            detail = detail[:, ::-1]
            boxes[:, 0] = CROP - boxes[:, 0] - boxes[:, 2]
        return np.ascontiguousarray(detail / np.float32(example.clutter)), boxes

    def _paste_drone(self, detail: Floats, boxes: Floats) -> Floats:
        sprite = self._sprites[self._rng.integers(len(self._sprites))]
        height, width = sprite.shape
        x, y = self._rng.integers(0, (CROP - width, CROP - height))
        if _overlaps(boxes, x, y, width, height):
            return boxes
        around = detail[max(0, y - 8) : y + height + 8, max(0, x - 8) : x + width + 8]
        # A drone no brighter than the clutter beside it would only teach false alarms.
        contrast = (float(around.std()) + 0.1) * self._log_uniform(5, 30)
        detail[y : y + height, x : x + width] += sprite * min(contrast, 60)
        box = [x + MARGIN, y + MARGIN, width - 2 * MARGIN, height - 2 * MARGIN]
        return np.vstack([boxes, box]).astype(np.float32)

    def _burn_in_overlay(self, detail: Floats, boxes: Floats) -> None:
        """Text or a reticle."""
        rng = self._rng
        mask = np.zeros((CROP, CROP), np.uint8)
        x, y = map(int, rng.integers(0, CROP, 2))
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
        rng = self._rng
        if self._chance(0.08):
            detail = np.asarray(cv2.GaussianBlur(detail, (0, 0), rng.uniform(0.5, 1.1)))
        # Where the crop is quiet, even noise as large as the clutter level hides no target.
        strength = 1.0 if self._chance(0.15) and np.abs(detail).max() > 12 * detail.std() else 0.2
        if self._chance(0.3):
            x, y = rng.integers(0, 3 * CROP, 2)
            detail += self._noise[y : y + CROP, x : x + CROP] * rng.uniform(0, strength)
        if self._chance(0.12):
            stripes = rng.normal(0, rng.uniform(0, 2 * strength), CROP).astype(np.float32)
            detail += stripes if self._chance(0.75) else stripes[:, None]
        if self._chance(0.1):
            rows, columns = rng.integers(0, CROP, (2, 3))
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
