"""Results and tracks as CSV, JSON Lines or MOTChallenge text."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from irwatch.classes import CLASSES
from irwatch.errors import BadInputError
from irwatch.results.json_form import as_json
from irwatch.v1.alerts_pb2 import Alert
from irwatch.v1.types_pb2 import Bearing, FrameResult, Track

# Each one's media type and suffix.
FORMATS = {
    "csv": ("text/csv", ".csv"),
    "jsonl": ("application/jsonl", ".jsonl"),
    "mot": ("text/plain", ".txt"),
}
DETECTION_COLUMNS = (
    *("camera_id", "frame_index", "capture_time", "track_id", "label", "label_confidence"),
    *("score", "x", "y", "width", "height", "vx", "vy", "coasting"),
    *Bearing.DESCRIPTOR.fields_by_name,
    *("zones", "alert", "rule"),
)
TRACK_COLUMNS = tuple(name for name in Track.DESCRIPTOR.fields_by_name if name != "thumbnail")
ALERT_COLUMNS = (
    *("alert_id", "kind", "camera_id", "start_time", "end_time", "summary", "replay", "rule"),
    *("track_id", "label", "label_confidence", "azimuth", "elevation", "escalation_time"),
    *("acknowledged_by", "acknowledge_time", "verdict", "note", "muted", "locked", "reviewer"),
)
# Without it, a spreadsheet takes a CSV file's UTF-8 for the local code page.
BYTE_ORDER_MARK = "\ufeff"
# As in the labels that `irwatch train` reads. MOTChallenge has -1 for "not given".
MOT_CLASSES = {name: number for number, name in enumerate(CLASSES, 1)}
# A spreadsheet would run a cell that starts with one of these.
FORMULA_MARKS = ("=", "+", "-", "@")


def export_results(results: Iterable[FrameResult], format: str, one_camera: bool) -> Iterator[str]:
    """Lines, with their endings. `one_camera` says that the query can give no other's results."""
    if format == "mot":
        if not one_camera:
            raise BadInputError("MOTChallenge text holds one camera: name it in the query")
        return _mot(results)
    frames = map(as_json, results)
    if _checked(format) == "jsonl":
        return _json_lines(frames)
    rows = (
        frame
        | each
        | each["box"]
        | each.get("bearing", {})
        | {"vx": each["velocity"]["x"], "vy": each["velocity"]["y"]}
        | {"zones": "; ".join(each["zones"])}
        for frame in frames
        for each in frame["detections"]
    )
    return _csv(DETECTION_COLUMNS, rows)


def export_tracks(tracks: Iterable[Track], format: str) -> Iterator[str]:
    if _checked(format) == "mot":
        raise BadInputError("MOTChallenge text lists detections, and not tracks")
    records = map(as_json, tracks)
    return _csv(TRACK_COLUMNS, records) if format == "csv" else _json_lines(records)


def export_alerts(alerts: Iterable[Alert], format: str) -> Iterator[str]:
    if _checked(format) == "mot":
        raise BadInputError("MOTChallenge text lists detections, and not alerts")
    records = map(as_json, alerts)
    rows = (
        (seen := each.get("detection", {}))
        | seen.get("bearing", {})
        | each.get("review", {})
        | each
        for each in records
    )
    return _csv(ALERT_COLUMNS, rows) if format == "csv" else _json_lines(records)


def _checked(format: str) -> str:
    if format not in FORMATS:
        raise BadInputError(f"a format is one of {', '.join(FORMATS)}, not {format[:40]!r}")
    return format


def _json_lines(records: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    return (json.dumps(record) + "\n" for record in records)


def _csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    writer = csv.writer(SimpleNamespace(write=str))  # It returns what `write` does: the line.
    yield writer.writerow(columns)
    for row in rows:
        yield writer.writerow([_as_text(row.get(name)) for name in columns])


def _as_text(value: object) -> object:
    is_formula = isinstance(value, str) and value.lstrip().startswith(FORMULA_MARKS)
    return f"'{value}" if is_formula else value


def _mot(results: Iterable[FrameResult]) -> Iterator[str]:
    """frame,id,x,y,width,height,score,class,-1, where frames and IDs count from 1."""
    numbers: dict[str, int] = {}
    for result in results:
        for each in result.detections:
            box, number = each.box, numbers.setdefault(each.track_id, len(numbers) + 1)
            place = f"{box.x},{box.y},{box.width},{box.height}"
            kind = MOT_CLASSES.get(each.label, -1)
            yield f"{result.frame_index + 1},{number},{place},{each.score},{kind},-1\n"
