"""Builds detections and frames' results."""

from collections.abc import Iterable, Sequence

from irwatch.classes import CLASSES, UNKNOWN
from irwatch.v1.types_pb2 import Box, Detection, FrameResult

# A target whose likeliest class is less likely than this is of unknown class.
MIN_CONFIDENCE = 0.4


def rounded(pixels: float) -> float:
    return round(pixels, 2) + 0.0  # The sum turns -0.0, which SQLite does not keep, into 0.0.


def make_box(box: Sequence[float]) -> Box:
    x, y, width, height = map(rounded, box)
    return Box(x=x, y=y, width=width, height=height)


def make_detection(box: Sequence[float], score: float, classes: Sequence[float]) -> Detection:
    """In a still, which only its looks can be judged by."""
    confidence = max(classes)
    return Detection(
        label=CLASSES[classes.index(confidence)] if confidence >= MIN_CONFIDENCE else UNKNOWN,
        label_confidence=round(confidence, 3),
        score=round(score, 4),
        box=make_box(box),
    )


def make_result(
    camera_id: str,
    index: int,
    time_ns: int,
    detections: Iterable[Detection],
    blind: bool,
    notice: str = "",
    shape: Sequence[int] = (0, 0),
    model: str = "",
) -> FrameResult:
    result = FrameResult(
        camera_id=camera_id,
        frame_index=index,
        detections=detections,
        blind=blind,
        notice=notice or None,
        width=shape[1],
        height=shape[0],
        model=model or None,
    )
    result.capture_time.seconds, result.capture_time.nanos = divmod(time_ns, 10**9)
    return result


def box_centre(box: Box) -> tuple[float, float]:
    return box.x + box.width / 2, box.y + box.height / 2
