"""Recognises things that have been judged to be clutter.

A track is such a thing only while it is where that was, is as large, moves as that did, and looks
the same. One that has once failed that test stays reported. So a drone that flies through the same
place is not hidden.
"""

import functools
import itertools
import math

import cv2
import numpy as np

from irwatch.classify.crops import cut, pitch_for
from irwatch.classify.looks import newest_crop
from irwatch.results.build import box_centre
from irwatch.types import SECOND, Floats, Pixels
from irwatch.v1.frame_pb2 import FrameInfo
from irwatch.v1.looks_pb2 import Look, QuietedThings, TrackLooks
from irwatch.v1.state_pb2 import QuietState
from irwatch.v1.types_pb2 import Detection

MIN_RADIUS = 6  # Pixels. A larger thing has half of its size.
MAX_SIZE_RATIO, SIZE_SLACK = 1.5, 2
# Velocities may differ by this many pixels a second, and by this share.
SPEED_SLACK, SPEED_SHARE = 6, 0.3
MIN_CORRELATION, MAX_SHIFT = 0.75, 2
# A thing that stays in its place may flicker or jerk for this long.
GRACE_NS = SECOND // 2
# A drone that comes within this many sizes of it may swap tracks with it, so it is reported for
# this long.
CROSSING_SIZES, CROSSING_NS = 1.5, SECOND
# One that is slower than this, as a cloud is, is expected to drift on for this long.
MAX_DRIFT_SPEED, MAX_DRIFT_NS = 5, 600 * SECOND


class _Thing:
    def __init__(self, stored: TrackLooks) -> None:
        self.track_id, self._looks = stored.track_id, stored.looks
        self._places = [complex(look.x, look.y) for look in stored.looks]
        first, last = stored.looks[0], stored.looks[-1]
        drift = (self._places[-1] - self._places[0]) * SECOND / max(1, last.time_ns - first.time_ns)
        has_moved = abs(self._places[-1] - self._places[0]) > MIN_RADIUS
        self._drift = drift if has_moved and abs(drift) < MAX_DRIFT_SPEED else 0j

    def looks_at(self, place: complex, time_ns: int) -> list[Look]:
        """Those at either end of each stretch of its path that passes this place."""
        looks, last = self._looks, self._looks[-1]
        ends = list(zip(self._places, looks, strict=True))
        found = [
            look
            for (a, first), (b, second) in itertools.pairwise([*ends, ends[-1]])
            if _distance(place, a, b) <= max(MIN_RADIUS, first.extent / 2)
            for look in (first, second)
        ]
        if self._drift and 0 < time_ns - last.time_ns < MAX_DRIFT_NS:
            way = self._drift * (time_ns - last.time_ns) / SECOND
            if abs(self._places[-1] + way - place) <= MIN_RADIUS + abs(way) / 4:
                found += looks[-2:]
        return found

    def all_looks(self) -> list[Look]:
        return list(self._looks)

    def resembles(self, crop: Floats) -> bool:
        """In either polarity, for the stored crops have the target white."""
        return any(
            np.abs(cv2.matchTemplate(crop, each, cv2.TM_CCOEFF_NORMED)).max() >= MIN_CORRELATION
            for each in self._templates
        )

    @functools.cached_property
    def _templates(self) -> list[Floats]:
        inner = np.s_[MAX_SHIFT:-MAX_SHIFT, MAX_SHIFT:-MAX_SHIFT]
        return [newest_crop(look)[inner].astype(np.float32) for look in self._looks]


class Quieter:
    """For one camera. From its `snapshot()`, a new one goes on as this one would."""

    def __init__(self, quieted: QuietedThings, snapshot: bytes = b"") -> None:
        self._things = [_Thing(each) for each in quieted.things if each.looks]
        self._judged = {each.track_id for each in self._things}
        self._state = QuietState.FromString(snapshot if self._things else b"")

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def apply(self, info: FrameInfo, pixels: Pixels) -> None:
        if not self._things or info.result.blind:
            return
        matched, crossed = self._state.matched_ns, self._state.crossed_ns
        for times in (matched, crossed):
            for ended in [name for name in times if name not in info.tracked.sigmas]:
                del times[ended]
        detections = info.result.detections
        quiet = {n for n, each in enumerate(detections) if self._is_quiet(each, info, pixels)}
        drones = [d for n, d in enumerate(detections) if n not in quiet and d.label == "drone"]
        for number in sorted(quiet, reverse=True):
            name = detections[number].track_id
            if any(_is_passing(each, detections[number]) for each in drones):
                crossed[name] = info.time_ns
            elif name not in crossed or abs(info.time_ns - crossed[name]) > CROSSING_NS:
                del detections[number]

    def _is_quiet(self, detection: Detection, info: FrameInfo, pixels: Pixels) -> bool:
        matched, name, now, box = (
            self._state.matched_ns,
            detection.track_id,
            info.time_ns,
            detection.box,
        )
        last_ns = matched.get(name)
        if last_ns == 0 and name not in self._judged:
            return False
        place, extent = complex(*box_centre(box)), max(box.width, box.height)
        pan = complex(info.tracked.pan_x, info.tracked.pan_y)
        velocity = complex(detection.velocity.x, detection.velocity.y) - pan
        is_in_place = False
        for thing in self._things:
            there = thing.looks_at(place, now)
            is_in_place |= bool(there)
            # The judged track itself may go where it has not been.
            looks = thing.all_looks() if thing.track_id == name else there
            if any(_behaves_like(look, extent, velocity) for look in looks) and (
                (last_ns and detection.coasting)
                or thing.resembles(cut(pixels, place, pitch_for(extent)).astype(np.float32))
            ):
                matched[name] = now
                return True
        if last_ns and now - last_ns <= GRACE_NS and (is_in_place or name in self._judged):
            return True
        matched[name] = 0
        return False


def _is_passing(drone: Detection, thing: Detection) -> bool:
    size = max(drone.box.width, drone.box.height, thing.box.width, thing.box.height)
    return math.dist(box_centre(drone.box), box_centre(thing.box)) < CROSSING_SIZES * size


def _behaves_like(look: Look, extent: float, velocity: complex) -> bool:
    then = complex(look.vx, look.vy)
    smaller, larger = sorted([look.extent, extent])
    return larger <= MAX_SIZE_RATIO * smaller + SIZE_SLACK and abs(
        velocity - then
    ) <= SPEED_SLACK + SPEED_SHARE * abs(then)


def _distance(point: complex, start: complex, end: complex) -> float:
    """From a line segment."""
    share = ((point - start) / (end - start)).real if end != start else 0
    return abs(start + (end - start) * min(max(share, 0), 1) - point)
