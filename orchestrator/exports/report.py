"""The evidence's report: one page that needs nothing else, and that prints."""

import base64
import datetime
import html
import importlib.metadata
import math
import time
import zoneinfo
from collections.abc import Iterable, Iterator, Sequence

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from irwatch.clips.originals import Written
from irwatch.errors import BadInputError
from irwatch.results.json_form import as_json, format_duration, format_time
from irwatch.v1.alerts_pb2 import Review
from irwatch.v1.review_pb2 import GetAlertResponse
from irwatch.v1.types_pb2 import Detection
from irwatch.visual.render import marked_snapshot

STYLE = (
    "body{font:15px/1.4 system-ui,sans-serif;max-width:52rem;margin:2rem auto;padding:0 1rem}"
    "h2{margin:1.5em 0 .3em;font-size:1.1em}table{border-collapse:collapse;width:100%}"
    "th,td{border-top:1px solid #ccc;padding:.3em .6em .3em 0;text-align:left;vertical-align:top}"
    "th{width:11em}td{white-space:pre-wrap;overflow-wrap:anywhere}img{max-width:100%}"
)
Rows = Iterable[tuple[str, str]]


def time_zone(name: str) -> datetime.tzinfo | None:
    """None stands for this machine's."""
    try:
        return zoneinfo.ZoneInfo(name.strip()) if name.strip() else None
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        raise BadInputError(f"{name[:40]!r} is no time zone; give one like Europe/Oslo") from None


def report(
    case: GetAlertResponse, videos: Sequence[tuple[Written, str]], zone: datetime.tzinfo | None
) -> str:
    writer, title = _Writer(case, zone), html.escape(case.alert.summary)
    sections = {
        "Alert": writer.alert(),
        "Track": writer.track(),
        "Place": writer.place(),
        "Review": writer.reviews(),
        "Camera, as it was set up then": writer.setup(),
        "Gaps": writer.gaps(),
        "Files": writer.files(videos),
    }
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{title}</title><style>{STYLE}</style><h1>{title}</h1>",
    ]
    if case.HasField("snapshot"):
        jpeg = base64.b64encode(marked_snapshot(case.snapshot)).decode()
        parts.append(f'<img alt="The picture at its start" src="data:image/jpeg;base64,{jpeg}">')
    for heading, rows in sections.items():
        if cells := [f"<tr><th>{html.escape(a)}<td>{html.escape(b)}" for a, b in rows]:
            parts += [f"<h2>{heading}</h2><table>", *cells, "</table>"]
    return "\n".join(parts) + "\n"


class _Writer:
    def __init__(self, case: GetAlertResponse, zone: datetime.tzinfo | None) -> None:
        self._case, self._zone = case, zone

    def alert(self) -> Rows:
        alert = self._case.alert
        yield "Site", self._case.site_name or "Not named"
        yield "Camera", alert.camera_id or "None: it concerns the whole service"
        yield "Alert", f"{alert.alert_id}, of the kind {alert.kind}"
        if alert.rule:
            yield "Rule", alert.rule
        if alert.replay:
            yield "Replay", "It is from a recording, so its times need not be when it was filmed"
        yield "Start", self._time(alert.start_time)
        yield "End", self._time(alert.end_time) if alert.HasField("end_time") else "It still lasts"
        if alert.HasField("escalation_time"):
            yield "Escalated", self._time(alert.escalation_time)

    def track(self) -> Rows:
        alert, path = self._case.alert, self._case.path
        if not alert.HasField("detection"):
            return
        yield "Track", alert.detection.track_id
        yield "At the alert", _described(alert.detection)
        for name, frames in (("First seen", path[:1]), ("Last seen", path[-1:])):
            for each in frames:
                yield name, f"{self._time(each.capture_time)}\n{_described(each.detections[0])}"
        if not path:
            yield "Path", "It is no longer stored"
        yield "Model", ", ".join(sorted({each.model for each in path})) or "Not stored"

    def place(self) -> Rows:
        fixes = self._case.fixes
        for name, fix in zip(("First fix", "Last fix"), [*fixes[:1], *fixes[-1:]], strict=False):
            error, speed = (
                fix.error,
                math.hypot(fix.velocity.east, fix.velocity.north, fix.velocity.up),
            )
            yield (
                name,
                (
                    f"{self._time(fix.time)}\n{fix.latitude:.6f}, {fix.longitude:.6f} (WGS 84) "
                    f"± {math.hypot(error.east, error.north):.1f} m; "
                    f"{fix.height:.0f} m above the ground "
                    f"± {error.up:.1f} m; {speed:.0f} m/s\n"
                    f"From {', '.join(each.camera_id for each in fix.sources)}"
                ),
            )
        yield from (
            ("Same incident", f"{each.alert_id}: {each.summary}") for each in self._case.related
        )

    def reviews(self) -> Rows:
        review = self._case.alert.review
        if not self._case.alert.HasField("review"):
            yield "Acknowledged", "No"
            return
        yield (
            "Acknowledged",
            f"{_who(review.acknowledged_by)}, {self._time(review.acknowledge_time)}",
        )
        for each in self._case.reviews:
            yield _who(each.reviewer), f"{self._time(each.time)}\n{_said(each)}"

    def setup(self) -> Rows:
        setup = self._case.setup
        if not self._case.alert.HasField("detection"):
            return
        if not self._case.HasField("setup"):
            yield "Setup", "Not stored"
            return
        yield "Pose", _fields(setup.pose) if setup.HasField("pose") else "None, so no bearings"
        for zone in setup.zones:
            points = " ".join(f"({point.x:g}, {point.y:g})" for point in zone.points)
            yield "Mask" if zone.ignore else "Zone", f"{zone.name}: {points}"
        if not setup.zones:
            yield "Zones", "None"
        yield from (("Rule", _fields(rule)) for rule in setup.rules)

    def gaps(self) -> Rows:
        case = self._case
        for gap in case.gaps:
            end = self._time(gap.end_time) if gap.HasField("end_time") else "now"
            cause = gap.cause + (gap.reason and f": {gap.reason}")
            yield "Not watched", f"From {self._time(gap.start_time)}\nuntil {end}\n{cause}"
        if case.alert.camera_id and not (case.gaps or case.alert.replay):
            yield "Coverage", "The record has no gap during the clip"
        for each in case.clip.missing:
            seconds = (each.end.ToNanoseconds() - each.start.ToNanoseconds()) / 1e9
            length = f"{seconds:.1f} s" if seconds < 90 else format_duration(seconds)
            yield "No video", f"For {length} from {self._time(each.start)}"
        if case.clip.is_recording:
            yield "Video", "It was still being recorded when this was made"
        elif case.clip.parts and not case.clip.missing:
            yield "Video", "Nothing is missing"

    def files(self, videos: Sequence[tuple[Written, str]]) -> Rows:
        for (path, start_ns), what in videos:
            yield path.name, f"{what}. It starts at {self._time_ns(start_ns)}"
        yield "path.csv", "Each frame's box and bearing. Times are in UTC, and angles in degrees"
        if self._case.fixes:
            yield "target.geojson, .kml", "The target's path, for maps"
        yield "alert.json", "What this report says, for programs"
        yield "SHA256SUMS", "Each file's hash. Check them with: sha256sum --check SHA256SUMS"
        version = importlib.metadata.version("irwatch")
        yield "Made", f"By irwatch {version}, {self._time_ns(time.time_ns())}"

    def _time_ns(self, time_ns: int) -> str:
        return self._time(Timestamp(seconds=time_ns // 10**9, nanos=time_ns % 10**9))

    def _time(self, when: Timestamp) -> str:
        local = when.ToDatetime(datetime.UTC).astimezone(self._zone)
        return f"{local:%Y-%m-%d %H:%M:%S %Z (UTC%z)}, or {format_time(when)}"


def _who(name: str) -> str:
    return name or "Somebody unnamed"


def _said(review: Review) -> str:
    marks = ["Its track is muted"] * review.muted + ["Locked"] * review.locked
    note = [f"Note: {review.note}"] * bool(review.note)
    return "\n".join([f"Verdict: {review.verdict or 'none'}", *note, *marks])


def _described(detection: Detection) -> str:
    box, bearing = detection.box, detection.bearing
    parts = [
        f"{detection.label.capitalize()}, class confidence {detection.label_confidence:.0%}",
        f"{box.width:.0f} by {box.height:.0f} pixels",
    ]
    if detection.HasField("bearing"):
        parts.append(f"azimuth {bearing.azimuth:.1f}° ± {bearing.azimuth_error:.1f}°")
        parts.append(f"elevation {bearing.elevation:.1f}° ± {bearing.elevation_error:.1f}°")
    return "; ".join(parts + [f"in {', '.join(detection.zones)}"] * bool(detection.zones))


def _fields(message: Message) -> str:
    def texts() -> Iterator[str]:
        for name, value in as_json(message).items():
            if value or name in ("heading", "tilt", "roll", "latitude", "longitude", "altitude"):
                shown = ", ".join(value) if isinstance(value, list) else value
                yield f"{name.replace('_', ' ')}: {shown}"

    return "; ".join(texts())
