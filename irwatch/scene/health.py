"""Tells a picture of nothing from a picture of a clear sky."""

import cv2
import numpy as np

from irwatch.scene.pyramid import Pyramid
from irwatch.types import Floats, Pixels
from irwatch.v1.state_pb2 import HealthState

# The (width, height) at which a picture is examined.
GRID = (40, 32)
SATURATED_SHARE = 0.9
# The lens counts as covered when the detail falls to this share of what the camera used to see.
COVERED_SHARE, DETAIL_MEMORY = 0.12, 50
# A picture is examined anew after this many, or once it has changed by this share of its spread.
EXAMINE_FRAMES, LEEWAY_SHARE = 6, 0.15


class FrameHealth:
    """Watches one camera. From its `snapshot()`, a new one goes on as this one would."""

    def __init__(self, snapshot: bytes = b"") -> None:
        self._state = HealthState.FromString(snapshot)

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    @property
    def fault(self) -> str:
        """Why the last picture that was examined shows nothing, or empty."""
        return self._state.fault

    def is_due(self, change: float) -> bool:
        """Counts a new picture, with its pixels' mean change. Says whether to examine it."""
        state = self._state
        state.leeway -= change
        state.unexamined += 1
        return bool(state.fault) or state.leeway <= 0 or state.unexamined >= EXAMINE_FRAMES

    def examine(
        self, raw: Pixels, corrected: Pyramid, removed: Floats | float = 0, turning: bool = False
    ) -> str:
        """Returns the fault. `removed` is the bias field that was subtracted, at GRID's size."""
        state = self._state
        state.leeway = state.unexamined = 0
        state.fault = self._fault(raw, corrected, removed, turning)
        return state.fault

    def _fault(
        self, raw: Pixels, corrected: Pyramid, removed: Floats | float, turning: bool
    ) -> str:
        state, pixels = self._state, corrected.pixels
        if min(pixels.shape) < GRID[1]:
            return "the picture is one flat level" if raw.min() == raw.max() else ""
        sample = raw[::16, :-1:16]
        if np.count_nonzero(sample == sample.max()) >= SATURATED_SHARE * sample.size:
            return "the picture is saturated, or one flat level"
        # The field may have been the gradient of a clear sky, which is all that such a sky shows.
        small = cv2.resize(corrected.thumbnail, GRID, interpolation=cv2.INTER_AREA) + removed
        # Ranks rather than means, so that burned-in text and stuck pixels count for nothing.
        steps = np.sort(cv2.absdiff(pixels[::16, :-1:16], pixels[::16, 1::16]), axis=None)
        sigma = 1.1 * float(steps[: len(steps) * 9 // 10].mean())
        noise = sigma / (pixels.size / small.size) ** 0.5  # What is left of it in a cell.
        spread = _rank(small, 0.9) - _rank(small, 0.1)
        if spread < max(0.8, 4 * noise):
            return "the picture is only noise, as from a covered lens"
        detail = _rank(
            np.abs(small - cv2.blur(small, (3, 3), borderType=cv2.BORDER_REPLICATE)), 0.9
        )
        detail = max(0, detail - 1.6 * noise)
        # A camera that turns may well have turned to an empty sky. Noise alone can seem to turn.
        if (turning and not state.fault) or not state.detail:
            state.detail, state.relative_detail, state.noise = detail, detail / spread, noise
        # Behind a cover, automatic gain makes much of the noise and the vignetting.
        is_fainter = detail < COVERED_SHARE * state.detail
        is_smoother = detail < min(noise, 2 * COVERED_SHARE * state.relative_detail * spread)
        if (is_fainter or is_smoother) and state.detail > max(0.5, 3 * state.noise):
            return "the scene has vanished, as behind a cover or in fog"
        state.leeway = LEEWAY_SHARE * spread
        state.detail += (detail - state.detail) / DETAIL_MEMORY
        state.relative_detail += (detail / spread - state.relative_detail) / DETAIL_MEMORY
        state.noise += (noise - state.noise) / DETAIL_MEMORY
        return ""


def _rank(values: cv2.typing.MatLike, share: float) -> float:
    rank = int(share * values.size)
    return float(np.partition(values, rank, axis=None)[rank])
