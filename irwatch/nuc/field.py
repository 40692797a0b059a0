"""A bias field as a sum of products of Legendre polynomials. Needs only numpy."""

import functools

import numpy as np
from numpy.polynomial.legendre import legvander
from numpy.typing import NDArray

from irwatch.types import Floats

Doubles = NDArray[np.float64]

MAX_DEGREE = 6
ORDERS = MAX_DEGREE + 1


def terms(degree: int) -> list[tuple[int, int]]:
    """The degrees in x and in y of each term but the constant, lowest first."""
    return [(x, total - x) for total in range(1, degree + 1) for x in range(total + 1)]


def bias_weights(coefficients: Doubles | Floats, level: float = 0) -> Floats:
    """W, for a field of polynomials(height) @ W @ polynomials(width).T with mean `level`."""
    weights = np.zeros((ORDERS, ORDERS), np.float32)
    columns, rows = zip(*terms(MAX_DEGREE)[: len(coefficients)], strict=True)
    weights[rows, columns] = coefficients
    weights[0, 0] = level
    return weights


def bias_field(weights: Floats, width: int, height: int) -> Floats:
    return _unshifted(height) @ weights @ _unshifted(width).T


def polynomials(length: int, shift: float = 0) -> Floats:
    """(length, ORDERS): each polynomial, of unit RMS, at the pixels' centres plus `shift`."""
    positions = (np.arange(length) + 0.5 + shift) / length * 2 - 1
    return np.asarray(
        legvander(positions, MAX_DEGREE) * np.sqrt(2 * np.arange(ORDERS) + 1), np.float32
    )


_unshifted = functools.lru_cache(32)(polynomials)


def basis(degree: int, width: int, height: int, shift: tuple[float, float] = (0, 0)) -> Floats:
    """(height, width, terms): each term's field."""
    x, y = zip(*terms(degree), strict=True)
    return polynomials(height, shift[1])[:, None, y] * polynomials(width, shift[0])[None, :, x]


def random_field(rng: np.random.Generator, rms: float, width: int, height: int) -> Floats:
    """A cubic field with no favourite direction."""
    coefficients = rng.normal(size=len(terms(3)))
    return bias_field(
        bias_weights(coefficients * rms / np.linalg.norm(coefficients)), width, height
    )
