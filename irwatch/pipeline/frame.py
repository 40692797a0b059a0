"""What passes from step to step."""

import functools

import numpy as np

from irwatch.classes import CLASSES
from irwatch.nuc.field import ORDERS
from irwatch.scene.pyramid import Pyramid
from irwatch.types import Detections, Floats, Offset, Pixels
from irwatch.v1.frame_pb2 import FrameInfo


class Frame:
    """Only its pixels and its `info` cross from one process to the next.

    The properties give the parts of `info` that are arrays.
    """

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

    @property
    def bias(self) -> Floats | None:
        data = self.info.bias
        return np.frombuffer(data, np.float32).reshape(ORDERS, ORDERS) if data else None

    @property
    def detections(self) -> Detections:
        rows = np.frombuffer(self.info.detections, np.float32).reshape(-1, 5 + len(CLASSES))
        return Detections(rows[:, :4], rows[:, 4], rows[:, 5:])

    @detections.setter
    def detections(self, found: Detections) -> None:
        columns = (found.boxes, found.scores[:, None], found.class_probabilities)
        self.info.detections = np.concatenate(columns, axis=1, dtype=np.float32).tobytes()
