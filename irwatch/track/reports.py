"""Decides which tracks are reported, and under which IDs."""

import math
import secrets

from irwatch.classes import CLASSES, CLUTTER, DRONE, UNKNOWN
from irwatch.limits import MAX_DETECTIONS
from irwatch.results.build import make_box, rounded
from irwatch.track.track import Track
from irwatch.track.tracker import Tracker
from irwatch.v1.types_pb2 import Detection, Velocity

# A new track is not a lost one if their sizes differ by more than this factor.
MAX_SIZE_RATIO = 2.5
# An alert goes with its ID, so only a track that is this sure to fly takes a lost drone's.
SURE_SCORE = 0.95


def report(tracker: Tracker) -> list[Detection]:
    """The tracks that fly, as of the tracker's last frame. Those that are new get their IDs."""
    for track in tracker.tracks:
        if not track.track_id and _is_shown(track, tracker):
            _identify(track, tracker)
    shown = [track for track in tracker.tracks if track.track_id and _is_shown(track, tracker)]
    return [_detection(track, tracker.pan) for track in shown[:MAX_DETECTIONS]]


def sigmas(tracker: Tracker) -> dict[str, float]:
    """For each track that still has its ID, the standard deviation of its place."""
    return {t.track_id: math.sqrt(t.position_variance) for t in tracker.tracks if t.track_id}


def _is_shown(track: Track, tracker: Tracker) -> bool:
    if track.label in ("", CLUTTER) or not track.is_held(tracker.time_ns, tracker.settings):
        return False
    height, width = tracker.shape
    return not track.misses or (0 <= track.x <= width and 0 <= track.y <= height)


def _identify(track: Track, tracker: Tracker) -> None:
    """It is the nearest lost target that it could be, or else a new one.

    It takes only the ID. Its class rests on its own evidence. It waits while it may be a lost
    drone, but may also be clutter.
    """
    settings = tracker.settings

    def distance(other: Track) -> float:
        """It may have flown on, or have stopped where it was last seen."""
        flown = other.velocity * other.unseen_seconds(tracker.time_ns)
        return min(abs(other.place - share * flown - track.place) for share in (0, 0.5, 1))

    lost = [
        other
        for other in tracker.tracks
        if other.track_id and (other.misses >= settings.confirm_hits or other.label == CLUTTER)
        if other.label == track.label or {other.label, track.label} & {UNKNOWN, CLUTTER}
        if 1 / MAX_SIZE_RATIO < other.extent / track.extent < MAX_SIZE_RATIO
        if distance(other)
        <= min(other.reach(settings), settings.lost_reach) + settings.jump * bool(other.misses)
    ]
    if lost:
        former = min(lost, key=distance)
        if former.label != CLASSES[DRONE] or track.score >= SURE_SCORE:
            track.track_id, former.track_id = former.track_id, ""
            former.evidence = 0
    else:
        track.track_id = secrets.token_hex(10)  # 80 random bits need no shared counter.


def _detection(track: Track, pan: complex) -> Detection:
    box = (track.x - track.width / 2, track.y - track.height / 2, track.width, track.height)
    return Detection(
        track_id=track.track_id,
        label=track.label,
        label_confidence=round(track.confidence, 3),
        score=round(track.score, 4),
        box=make_box(box),
        velocity=Velocity(x=rounded(track.vx + pan.real), y=rounded(track.vy + pan.imag)),
        coasting=track.misses > 0,
    )
