"""The tensors that go into and come out of the default model. Needs only numpy.

Both networks see a *pair*: the frame's contrast picture, and that of the scene before,
registered to it. A still has no scene before, so its second picture is all NO_DATA.

A cell is a square of STRIDE pixels. The proposer takes uint8 (batch, rows + 1, columns + 1, 32):
the pair's blocks of STRIDE pixels, straddling the cells' corners. It gives five floats a cell: the
logit that a target is centred near it, the centre's offset (x, y) from the cell's, and the log of
its (width, height), all in cells.

The verifier takes uint8 (batch, CLOSE_UP, CLOSE_UP, 2): a window on a candidate, with one sample
every `step` pixels. It gives the same five floats, from the window's middle and in STRIDE samples,
and then a logit for each class.

The track classifier takes a batch of `TrackInput`. It gives the log-odds that the track is of a
flying thing and not of clutter, and then a logit for each class.
"""

from typing import NamedTuple

import numpy as np

from irwatch.types import NO_DATA, Floats, Grey

STRIDE = 4
BORDER = STRIDE // 2
# The coarsest feature map's stride: a picture is padded to a multiple of it.
ALIGNMENT = 16
CLOSE_UP = 64
# A target up to this large is seen pixel for pixel.
CLOSE_UP_TARGET = 40

# How `irwatch.detect.contrast` makes the input. Trained weights depend on each of these.
HALVINGS, BLUR_TAPS, BLUR_SIGMA = 3, 11, 2
CLUTTER_STEP, CLUTTER_PERCENTILE, LEVELS_PER_OCTAVE = 7, 95, 8
# Detail of this many times the clutter level reaches black or white.
FULL_SCALE = 64

CROP = 24
# How many samples back each crop of a tube lies, and the grey levels of the target's contrast.
TUBE_AGES, TUBE_LEVELS = (0, 1, 2, 3, 5, 8, 16, 36), 80
# The pixels of the picture in one of a small target's wide view.
WIDE_PITCH = 4
MEASURES = 57
# Those that are the detector's logits. The one before them says whether it saw the track at all.
DETECTOR_MEASURES = slice(6, 8)
# The logarithm of its longer side, in units of 8 pixels.
EXTENT_MEASURE = 8
# Half the logarithm of the pixels that it has travelled, on the sensor and across the scene.
TRAVEL_MEASURES = slice(14, 16)


class TrackInput(NamedTuple):
    tube: Grey  # (ages, CROP, CROP): the target, white on MID_GREY.
    # (6, CROP, CROP): the contrast picture, the background and the lasting scene; near, then wide.
    views: Grey
    measures: Floats  # Of its sightings, its path and its flicker.


def pair_up(picture: Grey, background: Grey | None = None) -> Grey:
    """(2, height, width), padded for cells."""
    pair, now, then = empty_pair(picture.shape)
    now[:], then[:] = picture, NO_DATA if background is None else background
    return pair


def empty_pair(shape: tuple[int, ...]) -> tuple[Grey, Grey, Grey]:
    """With the places of its two pictures."""
    pair = np.zeros((2, *(side + -side % ALIGNMENT + 2 * BORDER for side in shape)), np.uint8)
    now, then = pair[:, BORDER : BORDER + shape[0], BORDER : BORDER + shape[1]]
    return pair, now, then
