"""What a camera's last frames have shown, which guides the search between two sweeps.

A sweep searches the whole frame and verifies every candidate, at four times the cost of following
leads. Needs only numpy.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from irwatch.classes import CLASSES
from irwatch.types import Detections, Floats, Offset

# A target that scored this well, and is not in its window, has jumped: the frame is searched whole.
SURE_SCORE = 0.6
# A lead with this score is followed even if it then hides, for this many frames.
LASTING_SCORE, PATIENCE = 0.3, 3
# A detection within this many pixels of a lead, or within the lead's size, is that lead again.
SAME_PLACE = 24
# A target that has had this score in this many frames in a row is steady. Its track is confirmed
# by then, so taking it on trust until the next sweep starts no false one.
STEADY_SCORE, STEADY_FRAMES = 0.9, 8
# It is taken on trust while it is this small, and the proposer finds it this surely and this near.
STEADY_SIZE, STEADY_PROPOSAL, STEADY_STEP = 32, 0.5, 10


@dataclass(frozen=True)
class Leads:
    # Centre x, centre y, width, height, score, run, and the classes. A run counts the frames in
    # a row at STEADY_SCORE or, below zero, those in which it was not seen.
    rows: Floats

    @classmethod
    def from_bytes(cls, data: bytes) -> "Leads":
        return cls(np.frombuffer(data, np.float32).reshape(-1, 6 + len(CLASSES)))

    def moved(self, by: Offset) -> "Leads":
        rows = self.rows.copy()
        rows[:, :2] += np.array(by, np.float32)
        return Leads(rows)

    def places(self) -> list[tuple[float, float, float]]:
        """Each one's centre and size."""
        return [(x, y, max(width, height)) for x, y, width, height in self.rows[:, :4].tolist()]

    def has_lost(self, found: Detections) -> bool:
        rows = self.rows
        sure = (rows[:, 4] >= SURE_SCORE) & (rows[:, 5] >= 0)
        return bool((sure & self._unseen(self._distances(found))).any())

    def trusted(self, candidates: Detections) -> tuple[NDArray[np.bool_], Floats]:
        """Which candidates are steady targets again, and the rows of those targets."""
        rows = self.rows
        steady = Leads(rows[(rows[:, 5] >= STEADY_FRAMES) & (rows[:, 2] <= STEADY_SIZE)])
        if not len(steady.rows) or not len(candidates):
            return np.zeros(len(candidates), bool), rows[:0]
        distances = steady._distances(candidates)
        nearest = distances.argmin(axis=0)
        # Each target vouches for one candidate, and not for clutter that it passes.
        is_mutual = distances.argmin(axis=1)[nearest] == np.arange(len(nearest))
        trusted = (
            is_mutual
            & (distances.min(axis=0) <= STEADY_STEP)
            & (candidates.scores >= STEADY_PROPOSAL)
        )
        return trusted, steady.rows[nearest[trusted]]

    def then(self, found: Detections) -> "Leads":
        """The leads after a frame that showed `found`."""
        old, distances = self.rows, self._distances(found)
        new = np.zeros((len(found), old.shape[1]), np.float32)
        new[:, :2], new[:, 2:4], new[:, 4] = found.centres, found.boxes[:, 2:], found.scores
        new[:, 6:] = found.class_probabilities
        if distances.size:
            runs = old[distances.argmin(axis=0), 5] * (distances.min(axis=0) <= STEADY_STEP)
            new[:, 5] = np.minimum(np.maximum(runs, 0) + 1, STEADY_FRAMES) * (
                found.scores >= STEADY_SCORE
            )
        hidden = old[
            self._unseen(distances) & (old[:, 4] >= LASTING_SCORE) & (old[:, 5] > -PATIENCE)
        ]
        if not len(hidden):
            return Leads(new)
        hidden[:, 5] = np.minimum(hidden[:, 5], 0) - 1
        return Leads(np.concatenate([new, hidden]))

    def _distances(self, found: Detections) -> Floats:
        """(leads, detections)."""
        ours, theirs = (
            np.ascontiguousarray(each, np.float32).view(np.complex64)
            for each in (self.rows[:, :2], found.centres)
        )
        return np.abs(ours - theirs.T)

    def _unseen(self, distances: Floats) -> NDArray[np.bool_]:
        return distances.min(axis=1, initial=np.inf) > np.maximum(self.rows[:, 2], SAME_PLACE)
