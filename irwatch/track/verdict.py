"""What the tracker makes of a frame, whatever the state of its camera."""

from typing import NamedTuple

from irwatch.nuc.sight import Sight
from irwatch.track.tracker import Tracker
from irwatch.types import Detections, Offset
from irwatch.v1.types_pb2 import Detection


class Verdict(NamedTuple):
    time_ns: int
    shape: tuple[int, ...]
    tracks: list[Detection]
    blindness: str  # Empty if the camera sees.
    notice: str
    sigmas: dict[str, float]  # Of each track's place, in pixels.
    pan: Offset  # How fast the scene slides, in pixels a second.


def follow(
    tracker: Tracker,
    sight: Sight,
    found: Detections,
    time_ns: int,
    offset: Offset,
    shape: tuple[int, ...],
) -> Verdict:
    resized = tracker.shape not in ((), shape)
    notice = f"the picture is now {shape[1]}x{shape[0]}; tracks start anew" if resized else ""
    tracker.resize(shape)
    # A repeat, or a blind frame, is no look at the sky: it neither confirms a track nor ends one.
    if sight.fault and not len(found):
        tracks = []
    elif sight.repeat:
        tracks = tracker.current()
    else:
        tracks = tracker.update(found, time_ns, offset, shape)
    if sight.fault and all(each.coasting for each in tracks):
        return Verdict(time_ns, shape, [], sight.fault, notice, {}, tracker.pan)
    return Verdict(time_ns, shape, tracks, "", notice, tracker.sigmas(), tracker.pan)
