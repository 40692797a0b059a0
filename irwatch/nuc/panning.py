"""Learns the bias field from the camera's motion: it stays on the sensor while the scene slides.

Where two frames show the same place, a shift s apart, the scene cancels:

    now(x) - before(x - s) = B(x) - B(x - s)

That is linear in B's coefficients. A pan along one axis says nothing of the terms that vary only
along the other, so the result is evidence to add to the estimate from single frames.
"""

import cv2
import numpy as np

from irwatch.nuc.bias import GRID
from irwatch.nuc.field import Doubles, basis, terms
from irwatch.types import Floats, Offset

# The fourth degree holds what a cubic leaves of vignetting.
DEGREE = 4
TERMS = len(terms(DEGREE))
# Neighbouring cells err together: about this many count as one measurement.
CORRELATED_CELLS = 20
# The noise of a cell's mean, and the change in level between frames, in counts at the least.
NOISE_FLOOR, LEVEL_DRIFT = 0.05, 0.05
MIN_OVERLAP = 0.3


def evidence_from(before: Floats, now: Floats, shift: Offset) -> Doubles | None:
    """[H | b] of the normal equations H a = b, from thumbnails and a shift in their pixels."""
    height, width = now.shape
    move = np.array([[1, 0, shift[0]], [0, 1, shift[1]]])
    # About the mean, for float32's sake. NaN marks what the earlier frame did not see.
    level = np.float32(now.mean())
    moved = cv2.warpAffine(before - level, move, (width, height), borderValue=(np.nan,))
    change, scene = (
        cv2.resize(each, GRID, interpolation=cv2.INTER_AREA)
        for each in (now - level - moved, moved)
    )
    seen = np.isfinite(change)
    if seen.mean() < MIN_OVERLAP:
        return None
    back = (-shift[0] * GRID[0] / width, -shift[1] * GRID[1] / height)
    fields = (basis(DEGREE, *GRID) - basis(DEGREE, *GRID, back))[seen]
    observed, scene = change[seen].astype(float), scene[seen] - scene[seen].mean()
    # Automatic gain may have changed the picture's scale and level in between.
    design = np.column_stack([fields, scene, np.ones_like(observed)])
    weights = np.ones_like(observed)
    for _ in range(2):
        weighted = design.T * weights
        normal = weighted @ design
        fitted = np.linalg.solve(
            normal + 1e-9 * np.diag(normal.diagonal() + 1), weighted @ observed
        )
        errors = (observed - design @ fitted) ** 2
        variance = 2.2 * np.median(errors) + NOISE_FLOOR**2
        weights = 1 / (CORRELATED_CELLS * (variance + errors / 4))
    system = (design.T * weights) @ np.column_stack([design, observed])
    # A change of level looks like a tilted field, so it is ruled out only if the gain held still.
    gain_change = abs(fitted[TERMS]) * scene.std()
    system[TERMS + 1, TERMS + 1] += (LEVEL_DRIFT + 5 * gain_change) ** -2
    system[TERMS, TERMS] += 1
    without = system[:TERMS] - system[:TERMS, TERMS:-1] @ np.linalg.solve(
        system[TERMS:, TERMS:-1], system[TERMS:]
    )
    return np.delete(without, [TERMS, TERMS + 1], axis=1)


def combine(means: Doubles, variances: Doubles, evidence: Doubles) -> Doubles:
    """The likeliest coefficients, given a cubic's from single frames and the summed evidence."""
    higher = TERMS - len(means)
    unexpected = 0.01 * (means**2).sum() + variances.min()
    precisions = 1 / (np.r_[variances, [unexpected] * higher] + 1e-6)
    return np.asarray(
        np.linalg.solve(
            evidence[:, :-1] + np.diag(precisions),
            evidence[:, -1] + precisions * np.pad(means, (0, higher)),
        ),
        np.float64,
    )
