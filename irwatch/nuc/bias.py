"""Estimates a cubic bias field from one picture. Needs only numpy.

A robust fit to the picture's gradients gives c = bias + scene, nine Legendre coefficients, for a
scene has smooth trends too. They differ in kind: a scene's are mostly vertical and in proportion
to its contrast, while a bias has no favourite direction. With both normal, of unknown sizes,

    E[bias | c] = sum over sizes of P(sizes | c) * var(bias) / (var(bias) + var(scene)) * c

and where no bias at all is the likelier cause, the estimate is exactly zero.
"""

import functools

import numpy as np
from numpy.polynomial.legendre import legvander
from numpy.typing import NDArray

from irwatch.types import Floats

Doubles = NDArray[np.float64]

# The (width, height) of the thumbnail that is fitted.
GRID = (40, 32)
# The degrees in x and in y of each term.
TERMS = [(x, total - x) for total in (1, 2, 3) for x in range(total + 1)]
# Each term's typical size in a clean scene, relative to the scene's contrast about its fit.
# From the medians over open-sirst-v2 and Halmstad training scenes.
SCENE_TRENDS = np.array([0.63, 0.10, 0.12, 0.08, 0.09, 0.09, 0.04, 0.03, 0.02])
SCENE_SIZES = 2 ** np.arange(-2, 3, 0.5)
BIAS_SIZES = np.r_[0, 2 ** np.arange(-3, 8, 0.5)] / 3
# Scene sizes are log-normal. Half of all cameras have no bias.
LOG_PRIOR = -(np.log(SCENE_SIZES)[:, None] ** 2) / 0.72 + np.log(np.where(BIAS_SIZES, 1, 15))


def bias_weights(coefficients: Doubles, level: float = 0) -> Floats:
    """W, for a field of polynomials(height) @ W @ polynomials(width).T with mean `level`."""
    weights = np.zeros((4, 4), np.float32)
    weights[[y for _, y in TERMS], [x for x, _ in TERMS]] = coefficients
    weights[0, 0] = level
    return weights


def bias_field(weights: Floats, width: int, height: int) -> Floats:
    return polynomials(height) @ weights @ polynomials(width).T


def polynomials(length: int) -> Floats:
    """Legendre's of degree 0 to 3 at the pixels' centres, scaled to unit RMS."""
    positions = (np.arange(length) + 0.5) / length * 2 - 1
    return np.asarray(legvander(positions, 3) * np.sqrt([1, 3, 5, 7]), np.float32)


def estimate_bias(thumbnail: Doubles) -> Doubles:
    """The coefficients, in the picture's own counts, from a thumbnail of GRID's size."""
    fitted = _fit_gradients(thumbnail)
    contrast = float((thumbnail - _basis() @ fitted).std()) + 1e-3
    scene = (SCENE_SIZES[:, None, None] * SCENE_TRENDS * contrast) ** 2
    bias = (BIAS_SIZES[:, None] * contrast) ** 2
    total = scene + bias
    log_posterior = LOG_PRIOR - (np.log(total) + fitted**2 / total).sum(axis=2) / 2
    posterior = np.exp(log_posterior - log_posterior.max())
    posterior /= posterior.sum()
    if posterior[:, 0].sum() > 0.5:
        return np.zeros(len(TERMS))
    return np.asarray((posterior[..., None] * bias / total).sum(axis=(0, 1)) * fitted)


def _fit_gradients(thumbnail: Doubles) -> Doubles:
    """Reweighted least squares that trusts smooth regions and ignores edges."""
    design, observed = _design(), _gradients(thumbnail)
    weights = np.ones_like(observed)
    for _ in range(6):
        weighted = design.T * weights.ravel()
        fitted = np.linalg.solve(weighted @ design, weighted @ observed.ravel())
        errors = (observed - (design @ fitted).reshape(observed.shape)) ** 2
        local = _sum_of_neighbours(errors)
        weights = 1 / (local + 0.1 * np.median(local) + 1e-4 * local.mean() + 1e-9)
    return np.asarray(fitted, np.float64)


def _sum_of_neighbours(maps: Doubles) -> Doubles:
    padded = np.pad(maps, ((0, 0), (1, 1), (1, 1)), mode="edge")
    rows = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    return rows[:, :, :-2] + rows[:, :, 1:-1] + rows[:, :, 2:]


def _gradients(values: Doubles) -> Doubles:
    corner = values[:-1, :-1]
    return np.stack([values[1:, :-1] - corner, values[:-1, 1:] - corner])


@functools.cache
def _basis() -> Doubles:
    return np.stack(
        [bias_field(bias_weights(unit), *GRID) for unit in np.eye(len(TERMS))], -1
    ).astype(float)


@functools.cache
def _design() -> Doubles:
    return _gradients(_basis()).reshape(-1, len(TERMS))
