"""What passes from step to step."""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from irwatch.geometry.similarity import Similarity
from irwatch.nuc.field import ORDERS
from irwatch.scene.background import Background
from irwatch.scene.pyramid import Pyramid
from irwatch.types import Detections, Floats, Grey, Offset, Pixels
from irwatch.v1.frame_pb2 import FrameInfo

if TYPE_CHECKING:
    from irwatch.models.layout import TrackInput
    from irwatch.track.track import Track
    from irwatch.track.tracker import Tracker


class Frame:
    """Only its pixels and its `info` cross from one process to the next."""

    # What the steps from `background` to `looks` give each other, within their process.
    contrast: Grey
    background: Background | None = None
    spots: Floats = np.empty((0, 4), np.float32)
    detections = Detections()
    tracker: "Tracker"
    looks: "Sequence[tuple[Track, TrackInput]]" = ()

    def __init__(self, info: FrameInfo, raw: Pixels, buffer: Pixels | None = None) -> None:
        self.info, self.raw, self.corrected = info, raw, raw
        self.buffer = buffer  # Corrected pixels that are written here need no copy.

    @functools.cached_property
    def pyramid(self) -> Pyramid:
        """Of the corrected picture."""
        return Pyramid(self.corrected)

    @property
    def offset(self) -> Offset:
        motion = self.info.motion
        return motion.x, motion.y

    @functools.cached_property
    def step(self) -> Similarity:
        """The camera's motion since the last frame."""
        return Similarity.from_numbers(self.info.motion.step)

    @property
    def bias(self) -> Floats | None:
        data = self.info.bias
        return np.frombuffer(data, np.float32).reshape(ORDERS, ORDERS) if data else None

    @property
    def is_evidence(self) -> bool:
        """A repeat, or a blind frame, neither confirms a track nor ends one."""
        return not self.info.repeat and (not self.info.fault or len(self.detections) > 0)
