"""The tensors that go into and come out of the networks. Needs only numpy.

A cell is a square of STRIDE pixels. The proposer takes uint8 (batch, rows, columns, STRIDE**2):
each cell's pixels as channels. It gives five floats a cell: the logit that a target is centred near
it, the centre's offset (x, y) from the cell's, and the log of its (width, height), all in cells.

The verifier takes uint8 (batch, CLOSE_UP, CLOSE_UP, 1): a window on a candidate, with one sample
every `step` pixels. It gives the same five floats, from the window's middle and in STRIDE samples.
"""

import numpy as np
from numpy.typing import NDArray

STRIDE = 4
# The coarsest feature map's stride: a picture is padded to a multiple of it.
ALIGNMENT = 16
# The input value for "the same as its surroundings".
MID_GREY = 128
CLOSE_UP = 48
# A target up to this large is seen pixel for pixel.
CLOSE_UP_TARGET = 32

# How `irwatch.detect.contrast` makes the input. Trained weights depend on each of these.
HALVINGS, BLUR_TAPS, BLUR_SIGMA = 3, 11, 2
CLUTTER_STEP, CLUTTER_PERCENTILE, LEVELS_PER_OCTAVE = 7, 95, 8
# Detail of this many times the clutter level reaches black or white.
FULL_SCALE = 64


def to_cells(picture: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Rearranges a picture of any size into (rows, columns, STRIDE**2)."""
    height, width = picture.shape
    if height % ALIGNMENT or width % ALIGNMENT:
        margins = ((0, -height % ALIGNMENT), (0, -width % ALIGNMENT))
        picture = np.pad(picture, margins, constant_values=MID_GREY)
    rows, columns = picture.shape[0] // STRIDE, picture.shape[1] // STRIDE
    # A cell's line is four bytes; moving it as one word is several times faster.
    lines = np.ascontiguousarray(picture).view(np.uint32).reshape(rows, STRIDE, columns)
    cells = np.empty((rows, columns, STRIDE), np.uint32)
    for line in range(STRIDE):
        cells[:, :, line] = lines[:, line]
    return cells.view(np.uint8)
