"""Makes the classifier's input for one track. `irwatch.models.layout` describes the tensors.

Nothing in it depends on the picture's level, gain or polarity.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from irwatch.classify.crops import cut, pitch_for
from irwatch.classify.history import Sample, centre_of
from irwatch.classify.path import path_measures
from irwatch.models.layout import CROP, TUBE_AGES, TUBE_LEVELS, WIDE_PITCH, TrackInput
from irwatch.scene.background import Background, Layer
from irwatch.track.track import Track
from irwatch.types import MID_GREY, NO_DATA, Floats, Grey

# The flicker is measured between samples this far apart.
LAGS = (1, 2, 4, 8)
RECENT = 24  # Samples.
_BODY = np.s_[..., 4:-4, 4:-4]
_Y, _X = (np.mgrid[:CROP, :CROP][_BODY] - (CROP - 1) / 2).reshape(2, -1)
_POWERS = np.array([np.ones_like(_X), _X, _Y, _X * _X, _Y * _Y, _X * _Y], np.float32).T
_MIDDLE = np.s_[..., CROP // 4 : -CROP // 4, CROP // 4 : -CROP // 4]
_CORE = np.s_[..., CROP // 2 - 4 : CROP // 2 + 4, CROP // 2 - 4 : CROP // 2 + 4]
_IS_MIDDLE = np.zeros((CROP, CROP), np.bool_)
_IS_MIDDLE[_MIDDLE] = True
# Gives the mean of a crop's middle, and of its rim.
_MEANS = np.array([each.ravel() / each.sum() for each in (_IS_MIDDLE, ~_IS_MIDDLE)], np.float32).T


def input_for(
    track: Track, samples: Sequence[Sample], contrast: Grey, background: Background | None
) -> TrackInput:
    crops, sign = _normalised(np.array([each.crop for each in samples], np.float32))
    chosen = crops[[max(0, len(crops) - 1 - age) for age in TUBE_AGES]]
    tube = (chosen * TUBE_LEVELS + (MID_GREY + 0.5)).clip(0, 255).astype(np.uint8)
    values = np.array([each.values for each in samples], float)
    centroids, shapes, axes = _moments(crops)
    times, is_seen = values[:, 0], values[:, 5] > 0
    # On the sensor, and in the scene. The centroid is steadier than the detector's centre.
    places = np.ascontiguousarray(values[:, 1:5]).view(complex)
    places += centroids[:, None] * pitch_for(track.extent)
    measures = [
        *_sightings(values[-RECENT:]),
        *path_measures(track, times[is_seen], places[is_seen]),
        *_flicker(crops),
        *_shape(shapes),
        *_attitude(axes, track.velocity),
    ]
    return TrackInput(
        tube, _views(track, contrast, background, sign), np.array(measures, np.float32)
    )


def _normalised(crops: Floats) -> tuple[Floats, int]:
    """With the surroundings at 0 and the target's peak at about 1."""
    flat = crops.reshape(len(crops), -1)
    flat -= np.sort(flat[:, ::5])[:, flat.shape[1] // 10, None]
    core = crops[-6:][_CORE].reshape(-1, 64)
    high, low = float(core.max(axis=1).mean()), float(core.min(axis=1).mean())
    sign = 1 if high >= -low else -1
    amplitude = max(high, -low, 1)
    return crops * np.float32(sign / amplitude), sign


def _views(track: Track, contrast: Grey, background: Background | None, sign: int) -> Grey:
    now = Layer(contrast)
    layers = (now, Layer(background.median), background.lasting) if background else (now,) * 3
    centre, pitch = centre_of(track), max(1, pitch_for(track.extent))
    views = np.array(
        [
            [
                cut(picture, motion.inverse()(centre), each / motion.scale)
                for picture, motion in layers
            ]
            for each in (pitch, WIDE_PITCH * math.sqrt(pitch))
        ]
    )
    views = np.where(views == NO_DATA, views[:, :1], views)  # New scenery counts as unchanged.
    return np.asarray(views if sign > 0 else -views, np.uint8).reshape(-1, CROP, CROP)


def _sightings(values: NDArray[np.float64]) -> list[float]:
    seconds, *_, is_seen, scores, strengths = values.T
    detected = scores[scores > 0].clip(max=0.9995)
    logits = np.log(detected / (1 - detected)) / 4 if len(detected) else np.full(1, -1.0)
    interval = (seconds[-1] - seconds[0]) / max(1, len(values) - 1)
    return [
        math.log(min(seconds[-1], 4) + 0.1),
        math.log(min(max(interval, 0.025), 0.15) * 25),
        len(values) / 12 - 1,
        is_seen.mean(),
        math.log1p(strengths.sum() / max(1, is_seen.sum())),
        float(len(detected) > 0),
        logits.mean(),
        logits.max(),
    ]


def _flicker(crops: Floats) -> list[float]:
    """How much the target changes, and how much its surroundings do, as by noise."""
    flat = crops[-RECENT:].reshape(-1, CROP * CROP)
    changes = [
        ((flat**2) @ _MEANS).mean(axis=0),
        *((each**2 @ _MEANS).mean(axis=0) for each in _steps(flat)),
    ]
    logs: list[float] = (np.log(np.ravel(changes) + 1e-5) / 3 + 1.5).tolist()
    return logs


def _moments(crops: Floats) -> tuple[NDArray[np.complex128], Floats, NDArray[np.complex128]]:
    """Each crop's centroid; the logarithms of its mass, width and height, and its tilt; and its
    elongation, at twice the angle of its long axis.
    """
    masses = np.maximum(crops[_BODY] - 0.2, 0).reshape(len(crops), -1)
    mass, *sums = (masses @ _POWERS).T
    x, y, xx, yy, xy = sums / (mass + 0.05)
    xx, yy, xy = xx - x * x + 0.3, yy - y * y + 0.3, xy - x * y
    shapes = [np.log(mass + 0.5) / 2, np.log(xx) / 2, np.log(yy) / 2, xy / np.sqrt(xx * yy)]
    return x + 1j * y, np.transpose(shapes), (xx - yy + 2j * xy) / (xx + yy)


def _shape(shapes: Floats) -> list[float]:
    """Its mean, and how it changes from sample to sample and over a wing beat."""
    near, _, far, _ = (
        np.log(np.abs(each).mean(axis=0) + 0.005) / 2 + 1.5 for each in _steps(shapes)
    )
    means = shapes.mean(axis=0)
    return [*means[:3], abs(means[3]), *near, *far]


def _attitude(axes: NDArray[np.complex128], velocity: complex) -> list[float]:
    """A multirotor stays about level. A bird or an airplane points where it flies."""
    now, lengths = complex(axes[-6:].mean()), np.abs(axes)
    along = now * velocity.conjugate() ** 2 / (abs(velocity) ** 2 + 4)
    turned = abs(now - axes[:6].mean())
    return [3 * each for each in (now.real, along.real, abs(along.imag), turned, lengths.std())]


def _steps(series: Floats) -> Iterator[Floats]:
    for lag in LAGS:
        later = series[min(lag, len(series) - 1) :]
        yield later - series[: len(later)]
