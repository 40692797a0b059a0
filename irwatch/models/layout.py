"""The tensors that go into and come out of the default model. Needs only numpy.

Both networks see a *pair*: the frame's contrast picture, and that of an earlier frame, moved to
where the scene now is. A still has no earlier frame, so its second picture is all NO_DATA.

A cell is a square of STRIDE pixels. The proposer takes uint8 (batch, rows + 1, columns + 1, 32):
the pair's blocks of STRIDE pixels, straddling the cells' corners. It gives five floats a cell: the
logit that a target is centred near it, the centre's offset (x, y) from the cell's, and the log of
its (width, height), all in cells.

The verifier takes uint8 (batch, CLOSE_UP, CLOSE_UP, 2): a window on a candidate, with one sample
every `step` pixels. It gives the same five floats, from the window's middle and in STRIDE samples,
and then a logit for each class.
"""

import numpy as np
from numpy.typing import NDArray

Grey = NDArray[np.uint8]

STRIDE = 4
BORDER = STRIDE // 2
# The coarsest feature map's stride: a picture is padded to a multiple of it.
ALIGNMENT = 16
# The input values for "the same as its surroundings", and for "outside the picture".
MID_GREY, NO_DATA = 128, 0
CLOSE_UP = 64
# A target up to this large is seen pixel for pixel.
CLOSE_UP_TARGET = 40

# How `irwatch.detect.contrast` makes the input. Trained weights depend on each of these.
HALVINGS, BLUR_TAPS, BLUR_SIGMA = 3, 11, 2
CLUTTER_STEP, CLUTTER_PERCENTILE, LEVELS_PER_OCTAVE = 7, 95, 8
# Detail of this many times the clutter level reaches black or white.
FULL_SCALE = 64


def pair_up(picture: Grey, earlier: Grey | None = None, shift: tuple[int, int] = (0, 0)) -> Grey:
    """(2, height, width), with the earlier picture moved by `shift`, and both padded for cells."""
    pair, now, then = empty_pair(picture.shape)
    now[:] = picture
    put_earlier(then, earlier, shift)
    return pair


def empty_pair(shape: tuple[int, ...]) -> tuple[Grey, Grey, Grey]:
    """With the places of its two pictures."""
    pair = np.zeros((2, *(side + -side % ALIGNMENT + 2 * BORDER for side in shape)), np.uint8)
    now, then = pair[:, BORDER : BORDER + shape[0], BORDER : BORDER + shape[1]]
    return pair, now, then


def put_earlier(then: Grey, earlier: Grey | None, shift: tuple[int, int]) -> None:
    (height, width), (x, y) = then.shape, shift
    if earlier is None or x or y:
        then[:] = NO_DATA
    if earlier is not None and abs(x) < width and abs(y) < height:
        then[_overlap(y, height), _overlap(x, width)] = earlier[
            _overlap(-y, height), _overlap(-x, width)
        ]


def _overlap(shift: int, length: int) -> slice:
    return slice(max(0, shift), length + min(0, shift))
