"""Builds results, and gives messages the JSON form that the commands print."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from irwatch.classes import CLASSES
from irwatch.v1.types_pb2 import Box, CameraState, Detection, FrameResult

UNKNOWN = "unknown"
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


def state_name(state: CameraState.ValueType) -> str:
    return CameraState.Name(state).removeprefix("CAMERA_STATE_").lower()


def format_time(time: Timestamp) -> str:
    return time.ToDatetime().isoformat(timespec="milliseconds") + "Z"


def as_json(message: Message) -> dict[str, Any]:
    """Unlike protobuf's own JSON, this keeps zeros, and gives 64-bit counts as numbers."""
    fields: dict[str, Any] = {}
    for field in message.DESCRIPTOR.fields:
        value = getattr(message, field.name)
        if isinstance(value, Mapping):
            fields[field.name] = dict(value)
        elif field.is_repeated:
            fields[field.name] = [_json_value(field, each) for each in value]
        elif not field.has_presence or message.HasField(field.name):
            fields[field.name] = _json_value(field, value)
    if isinstance(message, Detection) and not message.track_id:
        del fields["track_id"], fields["coasting"], fields["zones"]
    if isinstance(message, Detection) and not message.outline:
        del fields["outline"]
    return fields


def _json_value(field: Any, value: Any) -> Any:
    if isinstance(value, Timestamp):
        return format_time(value)
    if isinstance(value, Message):
        return as_json(value)
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return state_name(value) if field.enum_type is CameraState.DESCRIPTOR else value
