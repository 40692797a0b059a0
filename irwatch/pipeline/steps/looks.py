"""Picks the classifier's looks that the history keeps, for learning from verdicts."""

from collections import Counter
from collections.abc import Sequence

from irwatch.classes import CLASSES, DRONE, UNKNOWN
from irwatch.classify.history import centre_of
from irwatch.classify.looks import pack_inputs
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved, Step

# A track's looks are counted apart while it may alert, and while it is called something else.
ALERTING_LOOKS = frozenset({1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, *(2**n for n in range(6, 20))})
OTHER_LOOKS = frozenset({1, 3, 9, 27})
# In one frame, so that a swarm does not flood the history.
MAX_LOOKS = 4

Counts = Counter[tuple[str, bool]]


class LooksStep(Step[Counts]):
    """It saves nothing: after a restart, each track just gets some more looks."""

    def restore(self, camera: CameraSettings, saved: Saved) -> Counts:
        return Counter()

    def process(self, batch: Sequence[tuple[Counts, Frame]]) -> None:
        for counts, frame in batch:
            info = frame.info
            if not frame.looks or not info.tracked.tracks:
                continue
            for ended in [key for key in counts if key[0] not in info.tracked.sigmas]:
                del counts[ended]
            shown = {each.track_id for each in info.tracked.tracks}
            for track, inputs in frame.looks:
                if track.track_id not in shown or len(info.looks) >= MAX_LOOKS:
                    continue
                may_alert = track.label in (CLASSES[DRONE], UNKNOWN)
                counts[track.track_id, may_alert] += 1
                if counts[track.track_id, may_alert] in (
                    ALERTING_LOOKS if may_alert else OTHER_LOOKS
                ):
                    look, centre = info.looks[track.track_id], centre_of(track)
                    look.time_ns, look.x, look.y = info.time_ns, centre.real, centre.imag
                    look.extent, look.vx, look.vy = track.extent, track.vx, track.vy
                    look.inputs = pack_inputs(inputs)
