"""What a camera's scene looks like without the things that move in it.

All pictures here are contrast pictures, so a change of level or gain leaves them as they are.
"""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple, cast

import cv2
import numpy as np
from safetensors.numpy import load, save

from irwatch.geometry.similarity import IDENTITY, Similarity
from irwatch.types import NO_DATA, SECOND, Grey
from irwatch.v1.state_pb2 import BackgroundState

# The background is the median of this many key frames, this far apart.
KEYS, KEY_NS = 5, int(0.19 * SECOND)
# The exchanges that sort five.
SORTING = ((0, 1), (3, 4), (2, 4), (2, 3), (1, 4), (0, 3), (0, 2), (1, 3), (1, 2))
# After a longer gap in the frames, the scene is learnt anew.
MAX_GAP_NS = 5 * SECOND
# Each warp blurs. So a picture stays where it is until the scene has moved this many pixels.
MIN_MOVE, MIN_LASTING_MOVE = 0.15, 16
_ONE = np.ones(1)


class Layer(NamedTuple):
    """A picture of the scene. It holds NO_DATA where nothing is known yet."""

    picture: Grey
    motion: Similarity = IDENTITY  # From the picture to where the scene is now.

    def moved(self, step: Similarity) -> "Layer":
        return Layer(self.picture, step.after(self.motion))

    def registered(self, interpolation: int = cv2.INTER_LINEAR) -> Grey:
        picture, motion = self
        if motion.largest_move(picture.shape) < MIN_MOVE:
            return picture
        # With a transparent border, no pixel is a blend with NO_DATA.
        out = np.full_like(picture, NO_DATA)
        size, matrix = picture.shape[::-1], motion.matrix()
        cv2.warpAffine(picture, matrix, size, out, interpolation, cv2.BORDER_TRANSPARENT)
        return out


class Background(NamedTuple):
    median: Grey  # Of the last second, registered to the present frame.
    spread: Layer  # How much each pixel has varied in that time.
    lasting: Layer  # What has been there for some 20 s, or since it came into view.


class SceneModel:
    """From its `snapshot()` and its last KEYS memories, a new one goes on as this one would."""

    def __init__(self, snapshot: bytes = b"", memories: Sequence[bytes] = ()) -> None:
        self.is_key = False  # The last frame has changed `memory()`.
        self._state = state = BackgroundState.FromString(snapshot)
        # Each key frame, with the motion to it from the one before.
        self._keys = deque[tuple[Grey, Similarity]](maxlen=KEYS)
        stored = [load(each) for each in memories[-state.keys :]]
        if stored and stored[-1]["time"][0] == state.key_ns:
            self._keys.extend((a["picture"], Similarity.from_numbers(a["motion"])) for a in stored)
            last = stored[-1]
            self._lasting = Layer(last["lasting"], Similarity.from_numbers(last["lasting_motion"]))
            self._combine()

    def snapshot(self) -> bytes:
        return self._state.SerializeToString()

    def memory(self) -> bytes:
        picture, motion = self._keys[-1]
        arrays = {
            "time": np.array([self._state.key_ns]),
            "picture": picture,
            "motion": np.array(motion.numbers(), float),
            "lasting": self._lasting.picture,
            "lasting_motion": np.array(self._lasting.motion.numbers(), float),
        }
        return save(arrays)

    def update(self, picture: Grey, step: Similarity, time_ns: int) -> Background | None:
        """The background of this frame, from those before it. It keeps `picture`."""
        state, keys, background = self._state, self._keys, None
        since_key = step.after(Similarity.from_numbers(state.since_key))
        waited = time_ns - state.key_ns
        if keys and (keys[-1][0].shape != picture.shape or not 0 <= waited <= MAX_GAP_NS):
            keys.clear()
        if keys:
            median = Layer(self._median, since_key).registered()
            background = Background(
                median, Layer(self._spread, since_key), self._lasting.moved(since_key)
            )
        self.is_key = not keys or waited >= KEY_NS
        if self.is_key:
            keys.append((picture, since_key))
            self._combine()
            self._lasting = self._learnt(background.lasting) if background else Layer(picture)
            state.key_ns, state.keys, since_key = time_ns, len(keys), IDENTITY
        state.since_key[:] = since_key.numbers()
        return background

    def _combine(self) -> None:
        pictures: list[Grey] = []
        to_newest = IDENTITY
        for picture, motion in reversed(self._keys):
            registered = Layer(picture, to_newest).registered()
            if registered is not picture:
                _fill(registered, pictures[-1])
            pictures.append(registered)
            to_newest = to_newest.after(motion)
        pictures += pictures[-1:] * (KEYS - len(pictures))
        for low, high in SORTING:
            one, other = pictures[low], pictures[high]
            pictures[low], pictures[high] = np.minimum(one, other), np.maximum(one, other)
        # Without the extremes, a target that has passed leaves no trace.
        self._median, self._spread = pictures[2], pictures[3] - pictures[1]

    def _learnt(self, lasting: Layer) -> Layer:
        """One grey level nearer to the background: a running median."""
        if lasting.motion.largest_move(self._median.shape) > MIN_LASTING_MOVE:
            lasting = Layer(lasting.registered(cv2.INTER_NEAREST))
            _fill(lasting.picture, self._median)
        old = lasting.picture
        seen = Layer(self._median, lasting.motion.inverse()).registered(cv2.INTER_NEAREST)
        if seen is not self._median:
            _fill(seen, old)
        new = cv2.min(cv2.max(seen, cv2.subtract(old, _ONE)), cv2.add(old, _ONE))
        return Layer(cast(Grey, new), lasting.motion)


def _fill(picture: Grey, source: Grey) -> None:
    cv2.copyTo(source, (picture == NO_DATA).view(np.uint8), picture)
