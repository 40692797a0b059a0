"""Gives messages the JSON form that the commands print."""

import base64
import functools
from collections.abc import Callable, Sequence
from typing import Any

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from irwatch.v1.types_pb2 import CameraState, Detection

Convert = Callable[[Any], Any]


def state_name(state: CameraState.ValueType) -> str:
    return CameraState.Name(state).removeprefix("CAMERA_STATE_").lower()


def format_time(time: Timestamp) -> str:
    return time.ToDatetime().isoformat(timespec="milliseconds") + "Z"


def format_duration(seconds: float) -> str:
    """For people."""
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def as_json(message: Message) -> dict[str, Any]:
    """Unlike protobuf's own JSON, this keeps zeros, and gives 64-bit counts as numbers."""
    fields = {}
    for name, is_optional, convert in _plan(message.DESCRIPTOR):
        if not is_optional or message.HasField(name):
            value = getattr(message, name)
            fields[name] = convert(value) if convert else value
    if isinstance(message, Detection):
        if not fields["track_id"]:
            del fields["track_id"], fields["coasting"], fields["zones"], fields["alert"]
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
            of_value = _conversion(field.message_type.fields_by_name["value"])
            return (lambda items: {k: of_value(v) for k, v in items.items()}) if of_value else dict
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
