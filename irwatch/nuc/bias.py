"""Estimates a cubic bias field from one picture. Needs only numpy.

A robust fit to the picture's gradients gives c = bias + scene, nine Legendre coefficients, for a
scene has smooth trends too. They differ in kind: a scene's are mostly vertical and in proportion
to its contrast, while a bias has no favourite direction, unless it is vignetting. Each is taken as
normal, of an unknown size, and the estimate is the posterior mean over a grid of sizes. Where there
may well be no bias at all, it is exactly zero.
"""

import functools

import numpy as np

from irwatch.nuc.field import Doubles, basis

# The (width, height) of the thumbnail that is fitted.
GRID = (40, 32)
# Each term's typical size in a clean scene, relative to the scene's contrast about its fit.
# From the medians over open-sirst-v2 and Halmstad training scenes.
SCENE_TRENDS = np.array([0.22, 0.08, 0.10, 0.065, 0.08, 0.07, 0.036, 0.032, 0.02])
# The first term's means and their odds: the ground is mostly warmer than the sky, and shown white.
GROUND = {0.6: 0.55, 0.0: 0.3, -0.6: 0.15}
# x^2 + y^2, in a frame of 5:4.
RADIAL = np.array([0, 0, 0.54, 0, 0.84, 0, 0, 0, 0])
# A clear sky has next to no contrast, and yet a steep vertical trend, of this shape.
SKY_TRENDS, SKY_SHARE = np.array([1, 0.07, 0.3, 0.04, 0.06, 0.12, 0.02, 0.03, 0.01]), 0.1
_SIZES, _SKY_SIZES = 2 ** np.arange(-2, 3, 0.7), 2 ** np.arange(3, 7.0)
# Each kind of scene: the variances of its terms, and its odds. Sizes are log-normal.
SCENES = np.r_[
    (_SIZES[:, None] * SCENE_TRENDS) ** 2, SCENE_TRENDS**2 + (_SKY_SIZES[:, None] * SKY_TRENDS) ** 2
]
_SCENE_ODDS = np.r_[
    np.exp(-(np.log(_SIZES) ** 2) / 0.72), np.full(len(_SKY_SIZES), 3 * SKY_SHARE / len(_SKY_SIZES))
]
# One axis each: the ground's mean, the scene, and the sizes of the bias and of vignetting.
MEANS, SCENE_SIZES, BIAS_SIZES, VIGNETTING_SIZES = np.ix_(
    np.array(list(GROUND)),
    np.r_[_SIZES, _SKY_SIZES],
    np.r_[0, 2 ** np.arange(-3, 8, 0.7)] / 3,
    np.array([0, 2, 10]),
)
# Half of all cameras have no bias, and most no vignetting.
LOG_PRIOR = (
    np.log(list(GROUND.values())).reshape(MEANS.shape)
    + np.log(_SCENE_ODDS).reshape(SCENE_SIZES.shape)
    + np.log(np.where(BIAS_SIZES, 1, BIAS_SIZES.size))
    + np.log(np.where(VIGNETTING_SIZES, 0.05, 1))
)
# The chance of no bias at all, above which a picture is left alone.
MAX_DOUBT = 0.01
# More is lost by leaving a field that is this share of the scene's contrast.
STRONG, MAX_DOUBT_IF_STRONG = 0.6, 0.2


def estimate_bias(thumbnail: Doubles) -> tuple[Doubles, Doubles]:
    """The coefficients, in the picture's own counts, and their variances, from GRID's size."""
    fitted = _fit_gradients(thumbnail)
    contrast = float((thumbnail - _basis() @ fitted).std()) + 1e-3
    expected = (MEANS * SCENE_SIZES)[..., None] * np.eye(len(fitted))[0]
    scene = SCENES[:, None, None]
    total, rest = scene + BIAS_SIZES[..., None] ** 2, fitted / contrast - expected
    # Vignetting adds one direction to the covariance, which Sherman and Morrison's formula inverts.
    along = (RADIAL * rest / total).sum(axis=-1)
    spread = 1 + VIGNETTING_SIZES**2 * (RADIAL**2 / total).sum(axis=-1)
    radial = VIGNETTING_SIZES**2 * along / spread
    misfit = (np.log(total) + rest**2 / total).sum(axis=-1) + np.log(spread) - radial * along
    posterior = np.exp(LOG_PRIOR - (misfit - misfit.min()) / 2)
    posterior /= posterior.sum()
    variances = posterior.sum(axis=(0, 2, 3)) @ SCENES * contrast**2
    of_scene = expected + scene / total * (rest - radial[..., None] * RADIAL)
    bias = fitted - np.tensordot(posterior, of_scene, 4) * contrast
    is_strong = np.linalg.norm(bias) > STRONG * contrast
    is_sure = posterior[..., 0, 0].sum() <= (MAX_DOUBT_IF_STRONG if is_strong else MAX_DOUBT)
    return bias * is_sure, variances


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
