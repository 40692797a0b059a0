"""Reads results back from JSON Lines."""

import datetime
import json
import math
from collections.abc import Iterator
from pathlib import Path

from google.protobuf import json_format

from irwatch.errors import BadInputError
from irwatch.util.files import require
from irwatch.v1.types_pb2 import FrameResult


def read_results(path: Path) -> Iterator[FrameResult]:
    """Those that have detections. A missing field is zero, and an unknown one is passed over."""
    with require(path).open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            try:
                if line.strip() and (result := _parsed(line)).detections:
                    yield result
            except (
                ValueError,
                TypeError,
                AttributeError,
                RecursionError,
                json_format.ParseError,
            ) as error:
                reason = str(error).partition("\n")[0][:200]
                raise BadInputError(f"{path}:{number} is not a result as JSON: {reason}") from None


def _parsed(line: str) -> FrameResult:
    values, result = json.loads(line), FrameResult()
    time = values.pop("capture_time", None)
    if values.get("detections"):
        json_format.ParseDict(values, result, ignore_unknown_fields=True)
    if time:
        result.capture_time.FromDatetime(datetime.datetime.fromisoformat(time))
    for each in result.detections:
        if not all(math.isfinite(value) for _, value in each.bearing.ListFields()):
            raise ValueError("a bearing is not a number")
    return result
