"""Arrays in a frame's letter."""

import numpy as np

from irwatch.classes import CLASSES
from irwatch.nuc.field import ORDERS
from irwatch.types import Detections, Floats
from irwatch.v1.streams_pb2 import FrameInfo


def put_detections(frame: FrameInfo, found: Detections) -> None:
    if len(found):
        columns = (found.boxes, found.scores[:, None], found.class_probabilities)
        frame.detections = np.concatenate(columns, axis=1, dtype=np.float32).tobytes()


def detections_of(frame: FrameInfo) -> Detections:
    rows = np.frombuffer(frame.detections, np.float32).reshape(-1, 5 + len(CLASSES))
    return Detections(rows[:, :4], rows[:, 4], rows[:, 5:])


def bias_of(frame: FrameInfo) -> Floats | None:
    return np.frombuffer(frame.bias, np.float32).reshape(ORDERS, ORDERS) if frame.bias else None
