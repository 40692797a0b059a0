"""Looks for tracks where they are expected: through the detector, or else as faint spots."""

import math
from collections.abc import Iterator

from irwatch.classes import CLUTTER
from irwatch.detect.regions import RegionOfInterest
from irwatch.scene.background import Background
from irwatch.scene.spots import spot_near
from irwatch.track.measurements import Measurement
from irwatch.track.settings import TrackerSettings
from irwatch.track.track import Track
from irwatch.track.tracker import Tracker
from irwatch.types import SECOND, Grey

# A target that takes longer than this to fly its own length is a part of the background.
MOVING_SECONDS = 0.4
# With a less certain place, in pixels, some spot is always near.
MAX_SIGMA = 6
# The detector looks for a target for this long after it last saw it, for faint ones flicker.
WANTED_NS = SECOND // 3


def expected_regions(tracker: Tracker) -> Iterator[RegionOfInterest]:
    """For the next frame."""
    now, ahead = tracker.time_ns, tracker.interval
    for track in tracker.tracks:
        if now - track.detected_ns <= WANTED_NS and not track.is_dormant:
            is_sure = track.detected_ns == now and track.label != CLUTTER
            x, y = track.x + track.vx * ahead, track.y + track.vy * ahead
            yield RegionOfInterest(x, y, track.extent, track.detected_score * is_sure)


def follow(
    track: Track, picture: Grey, background: Background | None, settings: TrackerSettings
) -> Measurement | None:
    sigma = math.sqrt(track.innovation_variance)
    if sigma > MAX_SIGMA + track.extent / 4 and track.hits > 1:
        return None
    is_moving = math.hypot(track.vx, track.vy) * MOVING_SECONDS > track.extent
    median = background.median if background and is_moving else None
    reach = 2 * sigma if track.hits > 1 else 1
    spot = spot_near(picture, median, track.place, track.extent, reach)
    if spot is None or spot[1] < settings.follow_strength:
        return None
    place, strength = spot
    return Measurement(place.real, place.imag, track.width, track.height, 0, strength)
