"""Builds results, and gives messages the JSON form that the commands print."""

import base64
import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from irwatch.classes import CLASSES
from irwatch.v1.types_pb2 import Box, CameraState, Detection, FrameResult

Convert = Callable[[Any], Any]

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
    fields = {}
    for name, is_optional, convert in _plan(message.DESCRIPTOR):
        if not is_optional or message.HasField(name):
            value = getattr(message, name)
            fields[name] = convert(value) if convert else value
    if isinstance(message, Detection):
        if not fields["track_id"]:
            del fields["track_id"], fields["coasting"], fields["zones"]
        if not fields["outline"]:
            del fields["outline"]
    return fields


@functools.cache
def _plan(descriptor: Any) -> list[tuple[str, bool, Convert | None]]:
    """Worked out once for each type, since a swarm has thousands of fields in a frame."""
    return [(field.name, field.has_presence, _conversion(field)) for field in descriptor.fields]


def _conversion(field: Any) -> Convert | None:
    convert: Convert | None = None
    if field.message_type:
        if field.message_type.GetOptions().map_entry:
            return dict
        convert = format_time if field.message_type is Timestamp.DESCRIPTOR else as_json
    elif field.enum_type is CameraState.DESCRIPTOR:
        convert = state_name
    elif field.type == field.TYPE_BYTES:
        convert = _base64
    if not field.is_repeated:
        return convert
    return (lambda values: [convert(each) for each in values]) if convert else _listed


def _listed(values: Sequence[object]) -> Sequence[object]:
    return values[:]


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
