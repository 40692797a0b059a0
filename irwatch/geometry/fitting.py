"""Finds a camera's pose from things whose places are known: landmarks, or a drone with a log."""

import copy
import functools
import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from irwatch.errors import BadInputError
from irwatch.geometry.camera import CameraModel, focal_length
from irwatch.geometry.earth import (
    Array,
    angles_of,
    directions_at,
    has_place,
    local_points,
    point_of,
    points_at,
)
from irwatch.types import SECOND
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.types_pb2 import FrameResult
from irwatch.v1.world_pb2 import FlightPoint, Landmark, PoseFit

Flags = NDArray[np.bool_]

# How far the given roll, in degrees, and the given field of view, as a share, are trusted.
ROLL_ERROR, SCALE_ERROR = 5, 0.1
# A click, and a landmark's place in metres, are taken to be this good.
CLICK_PIXELS, LANDMARK_METRES = 1.5, 1
MIN_ERROR = 0.02
# Degrees: a fit that misses by more is a mistake in what was given.
MAX_RESIDUAL = 1.5
# A log's clock may be off by this many seconds, as GPS time is by 18.
MAX_OFFSET, OFFSET_STEP = 30, 0.25
MAX_LOG_GAP = 2
MIN_DETECTIONS, MAX_DETECTIONS, MAX_TRACKS = 30, 3000, 12
# The degrees that a flight must span in the picture.
MIN_SPAN = 1


class Seen(NamedTuple):
    """A camera's detections. Times are seconds, and places pixels."""

    times: Array
    places: Array
    tracks: Array
    size: tuple[int, int]


def fit_landmarks(pose: Pose, size: tuple[int, int], landmarks: Sequence[Landmark]) -> PoseFit:
    """One gives the heading and tilt. Two, far apart, also give the roll and field of view."""
    _check(pose)
    places = np.array([(each.point.x, each.point.y) for each in landmarks])
    targets = local_points(pose, np.array([point_of(each.place) for each in landmarks]))
    ranges = np.linalg.norm(targets, axis=1)
    if not (np.abs(places - 0.5) <= 0.5).all():
        raise BadInputError("a landmark's point is in shares of the picture, from 0 to 1")
    if not ((ranges > 5) & (ranges < 100_000)).all():
        raise BadInputError("a landmark lies 5 m to 100 km from the camera; check the coordinates")
    errors = np.hypot(CLICK_PIXELS / focal_length(pose, size[0]), LANDMARK_METRES / ranges)
    found, _, misses = _fit(pose, size, places * size, lambda _: targets, errors, "linear")
    if (residual := _degrees(misses)) > MAX_RESIDUAL:
        worst = f"number {misses.argmax() + 1} is {math.degrees(misses.max()):.1f}° off"
        raise BadInputError(f"the landmarks disagree: {worst}; check its point and its coordinates")
    found.pointing_error = round(max(MIN_ERROR, residual, _degrees(errors) / len(errors) ** 0.5), 3)
    return PoseFit(pose=found, points=len(landmarks), residual=round(residual, 3))


def seen_in(results: Sequence[FrameResult], start_ns: int, pose: Pose) -> Seen:
    """Results without a picture's size, as from other software, have only their bearings."""
    size = next(((r.width, r.height) for r in reversed(results) if r.width), (2000, 2000))
    numbers, rows, bearings = dict[str, int](), [], []
    for result in results:
        for each in (d for d in result.detections if not d.coasting):
            box, seconds = each.box, (result.capture_time.ToNanoseconds() - start_ns) / SECOND
            number = numbers.setdefault(each.track_id, len(numbers))
            has_box = (result.width, result.height) == size and (box.x or box.y)
            middle = (box.x + box.width / 2, box.y + box.height / 2) if has_box else (math.nan,) * 2
            rows.append((seconds, *middle, number))
            bearings.append(
                (each.bearing.azimuth, each.bearing.elevation)
                if each.HasField("bearing")
                else (math.nan,) * 2
            )
    table = np.reshape(rows, (-1, 4))
    if (bare := np.isnan(table[:, 1])).any():
        table[bare, 1:3] = CameraModel(pose, *size).places(
            directions_at(*np.array(bearings)[bare].T)
        )
    table = table[~np.isnan(table[:, 1])]
    table = table[:: len(table) // MAX_DETECTIONS + 1]
    return Seen(table[:, 0], table[:, 1:3], table[:, 3], size)


def fit_flight(pose: Pose, seen: Seen, flight: Sequence[FlightPoint]) -> PoseFit:
    """Its times count from the flight's first point. Other things' tracks may be among them."""
    _check(pose)
    start_ns = flight[0].time.ToNanoseconds()
    times = np.array([(each.time.ToNanoseconds() - start_ns) / SECOND for each in flight])
    columns = np.array([(p.place.latitude, p.place.longitude, p.place.altitude) for p in flight]).T
    path = local_points(pose, points_at(*columns))
    gaps = np.diff(times, append=math.inf)

    def flown(seconds: Array, shift: float = 0) -> Array:
        return np.transpose([np.interp(seconds + shift, times, each) for each in path.T])

    def is_logged(seconds: Array) -> Flags:
        return (seconds >= 0) & (gaps[np.searchsorted(times, seconds, "right") - 1] <= MAX_LOG_GAP)

    rough, offset, kept = _first_guess(pose, seen, flown, is_logged)
    pixel = 1 / focal_length(pose, seen.size[0])
    for _ in range(3):
        if kept.sum() < MIN_DETECTIONS:
            raise BadInputError("it saw too little of the flight; check the log's time zone")
        when = seen.times[kept] + offset
        errors = np.full(len(when), 2 * pixel)
        targets = functools.partial(flown, when)
        rough, more, _ = _fit(rough, seen.size, seen.places[kept], targets, errors, "soft_l1")
        offset += more
        misses = _misses(rough, seen.size, seen.places, flown(seen.times + offset))
        misses = np.linalg.norm(misses, axis=1)
        kept = is_logged(seen.times + offset) & (
            misses < max(4 * np.median(misses[kept]), 3 * pixel)
        )
    if math.degrees(np.ptp(seen.places[kept], axis=0).max() * pixel) < MIN_SPAN:
        raise BadInputError("the drone hardly moved in its picture; fly across the view")
    if (residual := _degrees(misses[kept])) > MAX_RESIDUAL:
        raise BadInputError(
            f"no track follows the log to better than {residual:.1f}°; check the camera's place, "
            "and that the log's altitudes are above sea level"
        )
    rough.pointing_error, rough.clock_offset = (
        round(max(MIN_ERROR, residual / 2**0.5), 3),
        round(offset, 3),
    )
    return PoseFit(pose=rough, points=int(kept.sum()), residual=round(residual, 3))


def _first_guess(
    pose: Pose, seen: Seen, flown: Callable[[Array], Array], is_logged: Callable[[Array], Flags]
) -> tuple[Pose, float, Flags]:
    """The turn and offset that keep one track's errors steady, and fit the most detections."""
    azimuths, elevations = angles_of(CameraModel(pose, *seen.size).directions(seen.places))
    numbers, counts = np.unique(seen.tracks, return_counts=True)
    longest = [seen.tracks == each for each in numbers[np.argsort(-counts)[:MAX_TRACKS]]]
    best = (0.0, pose, 0.0, np.zeros(len(seen.times), np.bool_))
    for offset in sorted(np.arange(-MAX_OFFSET, MAX_OFFSET, OFFSET_STEP).tolist(), key=abs):
        true, usable = angles_of(flown(seen.times + offset)), is_logged(seen.times + offset)
        errors = np.exp(1j * np.radians(true[0] - azimuths)), true[1] - elevations
        for own in (each & usable for each in longest if (each & usable).any()):
            turn, lift = errors[0][own].mean(), np.median(errors[1][own])
            misses = np.hypot(np.angle(errors[0] * turn.conjugate(), deg=True), errors[1] - lift)
            if (score := (usable / (1 + misses**2)).sum()) > best[0]:
                turned = copy.copy(pose)
                turned.heading, turned.tilt = (
                    pose.heading + np.angle(turn, deg=True),
                    pose.tilt + lift,
                )
                best = score, turned, offset, usable & (misses < max(2, 3 * np.median(misses[own])))
    return best[1:]


def _fit(
    pose: Pose,
    size: tuple[int, int],
    places: Array,
    targets: Callable[[float], Array],
    errors: Array,
    loss: Literal["linear", "soft_l1"],
) -> tuple[Pose, float, Array]:
    """The pose, the seconds by which `targets` is shifted, and each place's miss in radians."""

    def changed(values: Array) -> Pose:
        made, scale = copy.copy(pose), math.exp(values[3])
        made.heading, made.tilt, made.roll = values[:3]
        for name in ("horizontal_fov", "vertical_fov")[: 1 + pose.HasField("vertical_fov")]:
            half = math.atan(scale * math.tan(math.radians(getattr(pose, name) / 2)))
            setattr(made, name, 2 * math.degrees(half))
        return made

    def residuals(values: Array) -> Array:
        misses = _misses(changed(values), size, places, targets(values[4])) / errors[:, None]
        trusted = [(values[2] - pose.roll) / ROLL_ERROR, values[3] / SCALE_ERROR, values[4]]
        return np.concatenate([misses.ravel(), trusted])

    seen, true = (
        angles_of(each) for each in (CameraModel(pose, *size).directions(places), targets(0))
    )
    turn = np.angle(np.exp(1j * np.radians(true[0] - seen[0])).mean(), deg=True)
    start = [pose.heading + turn, pose.tilt + np.median(true[1] - seen[1]), pose.roll, 0, 0]
    values = least_squares(residuals, start, loss=loss, x_scale=[1, 1, 1, 0.02, 0.1]).x
    found = changed(values)
    found.heading %= 360
    for name in ("heading", "tilt", "roll", "horizontal_fov", "vertical_fov")[
        : 4 + pose.HasField("vertical_fov")
    ]:
        setattr(found, name, round(getattr(found, name), 3))
    return (
        found,
        values[4],
        np.linalg.norm(_misses(found, size, places, targets(values[4])), axis=1),
    )


def _misses(pose: Pose, size: tuple[int, int], places: Array, targets: Array) -> Array:
    wanted = targets / np.linalg.norm(targets, axis=1, keepdims=True).clip(1e-6)
    return CameraModel(pose, *size).directions(places) - wanted


def _check(pose: Pose) -> None:
    if not (has_place(pose) and pose.horizontal_fov):
        raise BadInputError(
            "its pose needs its latitude, longitude, altitude and field of view first"
        )
    if pose.HasField("time"):
        raise BadInputError("it is on a moving mount, so no one pose fits it")


def _degrees(radians: Array) -> float:
    """Their root mean square."""
    return math.degrees(math.sqrt(np.mean(radians**2)))
