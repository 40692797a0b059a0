"""Shift, roll and zoom of a picture. A point (x, y) is the complex number x + iy."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Similarity(NamedTuple):
    """Takes the point z to `scale * z + shift`. Pixel (0, 0) covers the square from 0 to 1."""

    scale: complex = 1
    shift: complex = 0

    def __call__(self, points: Any) -> Any:
        return self.scale * points + self.shift

    def after(self, first: "Similarity") -> "Similarity":
        return Similarity(self.scale * first.scale, self(first.shift))

    def inverse(self) -> "Similarity":
        return Similarity(1 / self.scale, -self.shift / self.scale)

    def largest_move(self, shape: tuple[int, ...]) -> float:
        """How far it takes any point of a picture, at most."""
        middle = complex(shape[1], shape[0]) / 2
        return float(abs(self(middle) - middle) + abs((self.scale - 1) * middle))

    def matrix(self) -> NDArray[np.float64]:
        """For OpenCV's warps, which count from the first pixel's centre."""
        scale, shift = self.scale, self(0.5 + 0.5j) - (0.5 + 0.5j)
        return np.array(
            [[scale.real, -scale.imag, shift.real], [scale.imag, scale.real, shift.imag]]
        )

    def numbers(self) -> list[float]:
        """As it is stored."""
        return [self.scale.real, self.scale.imag, self.shift.real, self.shift.imag]

    @classmethod
    def from_numbers(cls, numbers: Any) -> "Similarity":
        """Without any, it moves nothing."""
        return cls(complex(*numbers[:2]), complex(*numbers[2:])) if len(numbers) else cls()

    @classmethod
    def about(cls, centre: complex, scale: complex) -> "Similarity":
        return cls(scale, centre * (1 - scale))


IDENTITY = Similarity()
