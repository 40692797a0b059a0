"""Builds detections and frames' results."""

from collections.abc import Iterable, Sequence

from irwatch.classes import CLASSES, UNKNOWN
from irwatch.v1.types_pb2 import Box, Detection, FrameResult

# A target whose likeliest class is less likely than this is of unknown class.
MIN_CONFIDENCE = 0.4


def rounded(pixels: float) -> float:
    return round(pixels, 2) + 0.0  # The sum turns -0.0, which SQLite does not keep, into 0.0.


def make_detection(box: Sequence[float], score: float, classes: Sequence[float]) -> Detection:
    x, y, width, height = map(rounded, box)
    confidence = max(classes)
    return Detection(
        label=CLASSES[classes.index(confidence)] if confidence >= MIN_CONFIDENCE else UNKNOWN,
        label_confidence=round(confidence, 3),
        score=round(score, 4),
        box=Box(x=x, y=y, width=width, height=height),
    )


def make_result(
    camera_id: str,
    index: int,
    time_ns: int,
    detections: Iterable[Detection],
    blind: bool,
    notice: str = "",
    shape: Sequence[int] = (0, 0),
) -> FrameResult:
    result = FrameResult(
        camera_id=camera_id,
        frame_index=index,
        detections=detections,
        blind=blind,
        notice=notice or None,
        width=shape[1],
        height=shape[0],
    )
    result.capture_time.seconds, result.capture_time.nanos = divmod(time_ns, 10**9)
    return result
