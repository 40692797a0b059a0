"""Cuts labelled targets out of their frames, to be pasted into other scenes."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from irwatch.datasets.labels import Label
from irwatch.errors import BadInputError
from irwatch.simulation.actors import Tube
from irwatch.simulation.birds import FLIGHT_RATE, Flight
from irwatch.types import Floats, Pixels

# Only a target this far above the clutter around it can be cut out cleanly.
MIN_CLEARNESS = 12
# A run is at least this many frames long, and bridges gaps of up to this many.
MIN_FRAMES, MAX_GAP = 30, 3
MAX_SIZE = 120


class CutOut(NamedTuple):
    sprite: Floats  # In counts above its surroundings, about its centre.
    place: complex
    size: complex


def cut_out(pixels: Pixels, label: Label) -> CutOut | None:
    x, y, width, height = label.box
    if max(width, height) > MAX_SIZE:
        return None
    half = math.ceil(max(width, height) * 0.6) + 5
    left, top = round(x + width / 2) - half, round(y + height / 2) - half
    patch = pixels[max(0, top) : top + 2 * half, max(0, left) : left + 2 * half].astype(np.float32)
    if patch.shape != (2 * half, 2 * half):
        return None
    rows, columns = np.mgrid[: 2 * half, : 2 * half] + 0.5 - half
    is_around = (abs(columns) > width / 2 + 2) | (abs(rows) > height / 2 + 2)
    terms = np.stack([np.ones_like(rows), columns, rows, rows**2], 2)
    patch -= terms @ np.linalg.lstsq(terms[is_around], patch[is_around])[0]
    noise, peak = patch[is_around].std() + 0.3, patch[~is_around].max()
    if peak < MIN_CLEARNESS * noise:
        return None
    body = (patch > max(3 * noise, 0.12 * peak)) & ~is_around
    mask = cv2.GaussianBlur(
        cv2.dilate(body.view(np.uint8), np.ones((3, 3))).astype(np.float32), (0, 0), 0.8
    )
    sprite = patch.clip(0) * mask
    weights = sprite**2 / (sprite**2).sum()
    dx, dy = float((weights * columns).sum()), float((weights * rows).sum())
    # By whole pixels, which keeps it sharp; the rest goes into its place.
    sprite = np.roll(np.pad(sprite, half // 2), (-round(dy), -round(dx)), (0, 1))
    _, _, *size = cv2.boundingRect((sprite > 0.25 * peak).view(np.uint8))
    return CutOut(sprite, complex(left + half + round(dx), top + half + round(dy)), complex(*size))


def tubes_in(frames: Iterable[tuple[Pixels, Sequence[Label]]], rate: float) -> Iterator[Tube]:
    runs: dict[tuple[int, int], dict[int, CutOut]] = defaultdict(dict)
    for number, (pixels, labels) in enumerate(frames):
        for label in labels:
            if found := cut_out(pixels, label):
                runs[label.identity, label.kind][number] = found
    for (_, kind), cut in runs.items():
        numbers = np.array(list(cut))
        for run in np.split(numbers, np.flatnonzero(np.diff(numbers) > MAX_GAP + 1) + 1):
            if len(run) >= MIN_FRAMES:
                filled = run[np.searchsorted(run, np.arange(run[0], run[-1] + 1))]
                yield tube_of(kind, [cut[number] for number in filled], rate)


def tube_of(kind: int, run: Sequence[CutOut], rate: float) -> Tube:
    peak = np.float32(np.median([each.sprite.max() for each in run]))
    sizes = np.array([each.size for each in run])
    size = complex(np.median(sizes.real), np.median(sizes.imag))
    # Each sprite is moved by what its place lacks of a smooth path, so that it can take another.
    places = np.array([each.place + _centre(each.sprite) for each in run])
    sprites = [
        _moved(each.sprite / peak, each.place - there)
        for each, there in zip(run, places, strict=True)
    ]
    return Tube(kind, sprites, places, rate, size)


def _centre(sprite: Floats) -> complex:
    moments = cv2.moments(sprite**2)
    return complex(moments["m10"], moments["m01"]) / moments["m00"] - (len(sprite) - 1) * (
        0.5 + 0.5j
    )


def _moved(sprite: Floats, by: complex) -> Floats:
    matrix = np.array([[1, 0, by.real], [0, 1, by.imag]])
    moved = cv2.warpAffine(sprite, matrix, sprite.shape[::-1], flags=cv2.INTER_LANCZOS4).clip(0)
    left, top, width, height = cv2.boundingRect((moved > 0.01).view(np.uint8))
    margin = max(0, min(left, top, len(moved) - left - width, len(moved) - top - height) - 3)
    return np.asarray(moved[margin : len(moved) - margin, margin : len(moved) - margin].copy())


def read_flights(path: Path) -> list[Flight]:
    """From a CSV file with a header, whose first columns are bird, seconds, x, y and height."""
    try:
        rows = np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(5), ndmin=2)
    except ValueError as error:
        raise BadInputError(f"{path} is no table of bird, seconds, x, y, z: {error}") from None
    flights = []
    for _, group in itertools.groupby(rows, key=lambda row: row[0]):
        _, seconds, *axes = np.array(list(group)).T
        times = np.arange(seconds[0], seconds[-1], 1 / FLIGHT_RATE)
        if len(times) >= 4 * FLIGHT_RATE:
            flights.append(np.column_stack([np.interp(times, seconds, each) for each in axes]))
    return flights
