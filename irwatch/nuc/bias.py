"""Estimates a cubic bias field from one picture. Needs only numpy.

A robust fit to the picture's gradients gives c = bias + scene, nine Legendre coefficients, for a
scene has smooth trends too. They differ in kind: a scene's are mostly vertical and in proportion
to its contrast, while a bias has no favourite direction. With both normal, of unknown sizes,

    E[bias | c] = sum over sizes of P(sizes | c) * var(bias) / (var(bias) + var(scene)) * c

and where no bias at all is the likelier cause, the estimate is exactly zero.
"""

import functools

import numpy as np

from irwatch.nuc.field import Doubles, basis

# The (width, height) of the thumbnail that is fitted.
GRID = (40, 32)
# Each term's typical size in a clean scene, relative to the scene's contrast about its fit.
# From the medians over open-sirst-v2 and Halmstad training scenes.
SCENE_TRENDS = np.array([0.63, 0.10, 0.12, 0.08, 0.09, 0.09, 0.04, 0.03, 0.02])
SCENE_SIZES = 2 ** np.arange(-2, 3, 0.5)
BIAS_SIZES = np.r_[0, 2 ** np.arange(-3, 8, 0.5)] / 3
VIGNETTING_SIZES = np.array([0, 1, 4, 16])
# x^2 + y^2, with a frame of 5:4.
RADIAL = np.array([0, 0, 0.54, 0, 0.84, 0, 0, 0, 0])
# Scene sizes are log-normal. Half of all cameras have no bias, and most no vignetting.
LOG_PRIOR = (
    -(np.log(SCENE_SIZES)[:, None, None] ** 2) / 0.72
    + np.log(np.where(BIAS_SIZES, 1, 15))[:, None]
    + np.log(np.where(VIGNETTING_SIZES, 0.04, 1))
)


def estimate_bias(thumbnail: Doubles) -> tuple[Doubles, Doubles]:
    """The coefficients, in the picture's own counts, and their variances, from GRID's size."""
    fitted = _fit_gradients(thumbnail)
    contrast = float((thumbnail - _basis() @ fitted).std()) + 1e-3
    scene = (SCENE_SIZES[:, None, None, None] * SCENE_TRENDS * contrast) ** 2
    bias = (BIAS_SIZES[:, None, None] * contrast) ** 2
    vignetting = (VIGNETTING_SIZES * contrast) ** 2
    total = scene + bias
    # Vignetting adds one direction to the covariance, which Sherman and Morrison's formula inverts.
    along = (RADIAL * fitted / total).sum(axis=3)
    spread = 1 + vignetting * (RADIAL**2 / total).sum(axis=3)
    radial = vignetting * along / spread
    misfit = (np.log(total) + fitted**2 / total).sum(axis=3) + np.log(spread) - radial * along
    posterior = np.exp(LOG_PRIOR - (misfit - misfit.min()) / 2)[..., None]
    posterior /= posterior.sum()
    variances = (posterior * scene).sum(axis=(0, 1, 2))
    if posterior[:, 0, 0].sum() > 0.5:
        return np.zeros_like(fitted), variances
    of_scene = scene / total * (fitted - radial[..., None] * RADIAL)
    return fitted - (posterior * of_scene).sum(axis=(0, 1, 2)), variances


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
    return basis(3, *GRID).astype(float)


@functools.cache
def _design() -> Doubles:
    return _gradients(_basis()).reshape(-1, len(SCENE_TRENDS))
