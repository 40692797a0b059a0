"""What the tracker makes of a frame, whatever the state of its camera."""

from typing import NamedTuple

from irwatch.nuc.sight import Sight
from irwatch.track.tracker import Tracker
from irwatch.types import Detections, Offset
from irwatch.v1.types_pb2 import Detection


class Verdict(NamedTuple):
    tracks: list[Detection]
    blindness: str  # Empty if the camera sees.
    notice: str


def follow(
    tracker: Tracker,
    sight: Sight,
    found: Detections,
    time_ns: int,
    offset: Offset,
    shape: tuple[int, ...],
) -> Verdict:
    # A repeat, or a blind frame, is no look at the sky: it neither confirms a track nor ends one.
    if sight.fault and not len(found):
        return Verdict([], sight.fault, "")
    if sight.repeat:
        return Verdict(tracker.current(), "", "")
    resized = tracker.shape not in ((), shape)
    notice = f"the picture is now {shape[1]}x{shape[0]}; tracks start anew" if resized else ""
    tracks = tracker.update(found, time_ns, offset, shape)
    if sight.fault and all(each.coasting for each in tracks):
        return Verdict([], sight.fault, notice)
    return Verdict(tracks, "", notice)
