"""Tables for people, and JSON Lines for programs."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from irwatch.results.json_form import as_json, format_time
from irwatch.v1.types_pb2 import Detection, FrameResult

RESULT_ROW = "{:<16} {:>7} {:<24} {:<20} {:<6} {:>5} {:>7} {:>7} {:>6} {:>6} {:>7} {:>7} {:<6} {}"
RESULT_HEADER = (
    "CAMERA",
    "FRAME",
    "TIME",
    "TRACK",
    "LABEL",
    "SCORE",
    "X",
    "Y",
    "WIDTH",
    "HEIGHT",
    "VX",
    "VY",
    "ALERT",
    "WHERE",
)


def print_json(record: Mapping[str, Any]) -> None:
    print(json.dumps(record), flush=True)


def print_results(results: Iterable[FrameResult], json_lines: bool) -> None:
    """Prints each frame as it comes, so the table's columns are fixed."""
    notices: dict[str, str] = {}
    for number, result in enumerate(results):
        if json_lines:
            print_json(as_json(result))
            continue
        rows: list[Sequence[object]] = [] if number else [RESULT_HEADER]
        if result.notice and result.notice != notices.get(result.camera_id):
            print(f"{result.camera_id}: {result.notice}", file=sys.stderr)
        notices[result.camera_id] = result.notice
        frame = (result.camera_id, result.frame_index, format_time(result.capture_time))
        for each in result.detections:
            box = (
                f"{value:.1f}"
                for value in (each.box.x, each.box.y, each.box.width, each.box.height)
            )
            speed = (
                f"{value:.1f}" if each.track_id else ""
                for value in (each.velocity.x, each.velocity.y)
            )
            rows.append(
                (
                    *frame,
                    each.track_id or "-",
                    each.label,
                    f"{each.score:.2f}",
                    *box,
                    *speed,
                    each.alert or "-",
                    _where(each),
                )
            )
        if not result.detections:
            rows.append((*frame, "(blind)" if result.blind else "-", *[""] * 10))
        print("\n".join(RESULT_ROW.format(*row).rstrip() for row in rows), flush=True)


def _where(detection: Detection) -> str:
    bearing, parts = detection.bearing, list(detection.zones)
    if detection.HasField("bearing"):
        parts.insert(0, f"az {bearing.azimuth:.1f} el {bearing.elevation:.1f}")
    return ", ".join(parts)


def print_fields(record: Mapping[str, Any], json_lines: bool) -> None:
    """One record, with a line for each value."""
    if json_lines:
        print_json(record)
        return
    lists = {key: value if isinstance(value, list) else [value] for key, value in record.items()}
    print(
        _table([[key, _cell(each)] for key, values in lists.items() for each in values or [None]])
    )


def print_records(records: Iterable[Mapping[str, Any]], json_lines: bool, empty: str = "") -> None:
    """Records with the same keys make one table. Nothing is cut, but nested ones are left out."""
    if json_lines:
        for record in records:
            print_json(record)
        return
    tables: dict[tuple[str, ...], list[list[str]]] = {}
    for whole in records:
        record = {key: value for key, value in whole.items() if not isinstance(value, dict)}
        header = [key.upper() for key in record]
        tables.setdefault(tuple(record), [header]).append(
            [_cell(value) for value in record.values()]
        )
    print("\n\n".join(map(_table, tables.values())) or empty)


def _table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value) or "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{round(value, 3):g}"
    return "-" if value in (None, "") else str(value)
