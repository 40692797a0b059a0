"""Finds a frozen picture that still changes a little: by a burned-in clock, or by its compression.

Even at a low bit rate, a live camera's noise changes about half of the pixels by each key frame.
"""

import numpy as np

from irwatch.types import SECOND, Pixels
from irwatch.v1.state_pb2 import RenewalState

# About this many pixels squared are compared, and this share of them must change.
SAMPLES, RENEWED_SHARE = 12, 0.2
# How long that may take; and how long if each of this many pictures in a row has done it.
PATIENCE_NS, LIVELY_PATIENCE_NS, LIVELY_PICTURES = 12 * SECOND, 3 * SECOND, 25


def note_picture(state: RenewalState, pixels: Pixels, time_ns: int) -> None:
    """Takes each picture that is no repeat, and sets `state.is_stale`."""
    down, across = (max(1, side // SAMPLES) for side in pixels.shape)
    sample = pixels[down // 2 :: down, across // 2 :: across].ravel()
    before, now = np.frombuffer(state.sample, np.uint8), sample.astype(np.uint8)
    if len(before) == len(now) and time_ns >= state.renewed_ns:
        unclipped = np.count_nonzero((sample > sample.min()) & (sample < sample.max()))
        if np.count_nonzero(before != now) <= RENEWED_SHARE * unclipped:
            patience = LIVELY_PATIENCE_NS if state.in_a_row == LIVELY_PICTURES else PATIENCE_NS
            state.has_paused, state.is_stale = True, time_ns - state.renewed_ns > patience
            return
    state.in_a_row = 0 if state.has_paused else min(state.in_a_row + 1, LIVELY_PICTURES)
    state.sample, state.renewed_ns = now.tobytes(), time_ns
    state.has_paused = state.is_stale = False
