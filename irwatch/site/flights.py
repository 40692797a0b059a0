"""Reads a drone's GPS log, and fits cameras' poses to it."""

import csv
import datetime
import io
import itertools
import math
import re
import statistics
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from xml.etree import ElementTree

from irwatch.errors import BadInputError, LimitError
from irwatch.geometry.fitting import MAX_OFFSET, fit_flight, seen_in
from irwatch.site.setup import MAX_CLOCK_OFFSET
from irwatch.types import SECOND
from irwatch.util.files import require
from irwatch.util.numbers import parse_number
from irwatch.v1.setup_pb2 import Place, Pose
from irwatch.v1.types_pb2 import FrameResult
from irwatch.v1.world_pb2 import FitPosesResponse, FlightPoint, PoseFit

MAX_LOG_BYTES, MAX_POINTS, MIN_POINTS = 2**27, 20_000, 10
MAX_SECONDS = 3 * 3600
COLUMNS = {
    "time": r"(date ?time|time ?stamp|time|utc)",
    "latitude": r"lat(itude)?",
    "longitude": r"lon(g|gitude)?|lng",
    "altitude": r"alt(itude)?( above sea ?level| a?msl)?|ele(vation)?",
}
FOOT = 0.3048
# All cameras seem this much off only if the log's clock is.
MAX_COMMON_OFFSET = 2

Row = tuple[int, Sequence[str]]  # Its number in the file, and its texts in the order of COLUMNS.


def read_flight(path: Path) -> list[FlightPoint]:
    """GPX, or CSV with a header."""
    if require(path).stat().st_size > MAX_LOG_BYTES:
        raise LimitError(f"{path} is over the limit of {MAX_LOG_BYTES:,} bytes")
    text, points, metres = path.read_text("utf-8-sig", "replace").strip(), {}, 1.0
    is_gpx = text.startswith("<")
    if is_gpx:
        rows = _gpx_rows(path)
    else:
        rows, metres = _csv_rows(path, text)
    for number, (time, *texts) in rows:
        try:
            values = [
                parse_number(each, name)
                for each, name in zip(texts, list(COLUMNS)[1:], strict=True)
            ]
            point = FlightPoint(
                place=Place(latitude=values[0], longitude=values[1], altitude=values[2])
            )
            point.time.FromDatetime(_time(time))
        except (ValueError, OverflowError, OSError) as error:
            raise BadInputError(
                f"{path}: {'point' if is_gpx else 'line'} {number}: {error}"
            ) from None
        point.place.altitude *= metres
        if any(values[:2]):  # A receiver without a fix writes zeros.
            points[point.time.ToNanoseconds()] = point
    ordered = [points[each] for each in sorted(points)]
    try:
        check_flight(thinned := ordered[:: len(ordered) // MAX_POINTS + 1])
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None
    return thinned


def check_flight(flight: Sequence[FlightPoint]) -> None:
    times = [each.time.seconds + each.time.nanos / SECOND for each in flight]
    if not MIN_POINTS <= len(flight) <= MAX_POINTS:
        raise BadInputError(
            f"a flight has {MIN_POINTS} to {MAX_POINTS:,} points, not {len(flight)}"
        )
    if (
        any(a >= b for a, b in itertools.pairwise(times))
        or not 0 < times[-1] - times[0] <= MAX_SECONDS
    ):
        raise BadInputError(f"a flight's times rise, and span at most {MAX_SECONDS // 3600} hours")
    for place in (each.place for each in flight):
        if not (
            abs(place.latitude) <= 90
            and abs(place.longitude) <= 180
            and math.isfinite(place.altitude)
        ):
            raise BadInputError(f"{place.latitude:g}, {place.longitude:g} is no place in degrees")


def fit_poses(
    poses: Mapping[str, Pose],
    flight: Sequence[FlightPoint],
    results_of: Callable[[str, int, int], Sequence[FrameResult]],
) -> FitPosesResponse:
    """`results_of` gives a camera's results between two times."""
    check_flight(flight)
    start_ns, end_ns, answer = (
        flight[0].time.ToNanoseconds(),
        flight[-1].time.ToNanoseconds(),
        FitPosesResponse(),
    )
    for camera_id, pose in poses.items():
        results = results_of(
            camera_id, start_ns - MAX_OFFSET * SECOND, end_ns + MAX_OFFSET * SECOND
        )
        try:
            if not results:
                raise BadInputError("it has no track of that time; check the log's time zone")
            fit = fit_flight(pose, seen_in(results, start_ns, pose), flight)
        except BadInputError as error:
            fit = PoseFit(failure=str(error))
        fit.camera_id = camera_id
        answer.fits.append(fit)
    found = [each for each in answer.fits if each.HasField("pose")]
    common = statistics.median(each.pose.clock_offset for each in found) if found else 0
    answer.log_offset = round(common, 3) * (abs(common) > MAX_COMMON_OFFSET)
    for fit in found:
        fit.pose.clock_offset = round(fit.pose.clock_offset - answer.log_offset, 3)
        if abs(fit.pose.clock_offset) > MAX_CLOCK_OFFSET:
            fit.failure = f"its clock seems {fit.pose.clock_offset:.0f} s off the other cameras'"
            fit.ClearField("pose")
    return answer


def _gpx_rows(path: Path) -> Iterator[Row]:
    try:
        points = ElementTree.parse(path).findall(".//{*}trkpt")
    except ElementTree.ParseError as error:
        raise BadInputError(f"{path} is not valid GPX: {error}") from None
    for number, point in enumerate(points, 1):
        time, altitude = (point.findtext(f"{{*}}{each}") for each in ("time", "ele"))
        if not (time and altitude):
            raise BadInputError(f"{path}: point {number} has no time, or no elevation")
        yield number, (time, point.get("lat", ""), point.get("lon", ""), altitude)


def _csv_rows(path: Path, text: str) -> tuple[Iterator[Row], float]:
    """With the metres in its unit of altitude."""
    separator = max(",;\t", key=text.partition("\n")[0].count)
    header, *lines = list(csv.reader(io.StringIO(text), delimiter=separator)) or [[]]
    names, places = [each.lower().replace("_", " ").strip() for each in header], []
    for name, pattern in COLUMNS.items():
        # A unit may follow the name. The longest is the most exact, as "datetime" beside "time".
        found = [
            n
            for n, each in enumerate(names)
            if re.fullmatch(rf"({pattern})( ?[(\[].*| (m|ft|utc|deg))?", each)
        ]
        if not found:
            raise BadInputError(
                f"{path} has no column for the {name}; it needs {', '.join(COLUMNS)}"
            )
        places.append(max(found, key=lambda n: len(re.split(r"[(\[]", names[n])[0])))
    rows = (
        (number, [(line + [""] * len(names))[n] for n in places])
        for number, line in enumerate(lines, 2)
        if any(each.strip() for each in line)
    )
    return rows, FOOT if re.search(r"\b(ft|feet)\b", names[places[-1]]) else 1


def _time(text: str) -> datetime.datetime:
    """ISO 8601, in UTC unless it says otherwise; or seconds, or parts of them, since 1970."""
    if re.fullmatch(r"[0-9]+([.,][0-9]*)?", text := text.strip()):
        seconds = float(text.replace(",", "."))
        while seconds > 1e11:
            seconds /= 1000
        if seconds < 1e8:
            raise ValueError(f"the time {text} has no date; give UTC, or the seconds since 1970")
        return datetime.datetime.fromtimestamp(seconds, datetime.UTC)
    time = datetime.datetime.fromisoformat(text.upper())
    return time if time.tzinfo else time.replace(tzinfo=datetime.UTC)
