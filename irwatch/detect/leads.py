"""Decides which of a camera's frames are swept whole, and where to look in those between.

A sweep costs ten times as much as a look at a few windows. So between sweeps the networks see only
the leads, which are what recent frames have shown, and the spot that has changed most.
"""

from collections.abc import Sequence

from irwatch.detect.memory import Lead
from irwatch.types import SECOND, Detections, Offset
from irwatch.v1.state_pb2 import LeadsState

# A target that scores this well, and is not in its window, has jumped: the frame is swept.
SURE_SCORE = 0.6
# A lead with this score is followed even if it then hides, for this many frames.
LASTING_SCORE, PATIENCE = 0.3, 3
# A detection within this many pixels of a lead is that lead again.
SAME_PLACE = 24
# Timestamps jitter, and a sweep that is nearly due must not wait for another frame.
EARLY_SHARE = 0.95
# More would fill the frame with windows anyway.
MAX_LEADS = 64


class Leads:
    """From its `snapshot()`, a new one goes on exactly as this one would."""

    def __init__(self, sweep_seconds: float, snapshot: bytes = b"") -> None:
        self._sweep_ns = EARLY_SHARE * sweep_seconds * SECOND
        self._state = LeadsState.FromString(snapshot)

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def at(self, time_ns: int, offset: Offset) -> list[Lead] | None:
        """Where to look in the frame that was captured then. None is everywhere."""
        state = self._state
        if not state.HasField("swept_ns") or not 0 < time_ns - state.swept_ns < self._sweep_ns:
            return None
        return [
            Lead(each.x + offset[0], each.y + offset[1], each.size, each.is_sure)
            for each in state.leads
        ]

    def note(self, found: Detections, swept: bool, time_ns: int, offset: Offset) -> None:
        old, self._state = self._state, LeadsState()
        if len(found) > MAX_LEADS or not self._sweep_ns:
            return
        self._state.swept_ns = time_ns if swept else old.swept_ns
        leads, places = self._state.leads, []
        for (left, top, width, height), score, _ in found.rows():
            x, y = left + width / 2 - offset[0], top + height / 2 - offset[1]
            places.append((x, y))
            patience = PATIENCE * (score >= LASTING_SCORE)
            leads.add(
                x=x, y=y, size=max(width, height), is_sure=score >= SURE_SCORE, patience=patience
            )
        for each in old.leads:
            if each.patience and not _is_among(each.x, each.y, places, SAME_PLACE):
                leads.add(x=each.x, y=each.y, size=each.size, patience=each.patience - 1)


def has_lost(leads: Sequence[Lead], found: Detections) -> bool:
    """Whether a sure lead has no detection near it."""
    places = found.centres.tolist()
    return any(
        lead.is_sure and not _is_among(lead.x, lead.y, places, max(SAME_PLACE, lead.size))
        for lead in leads
    )


def _is_among(x: float, y: float, places: Sequence[Sequence[float]], reach: float) -> bool:
    return any(abs(x - each[0]) <= reach and abs(y - each[1]) <= reach for each in places)
