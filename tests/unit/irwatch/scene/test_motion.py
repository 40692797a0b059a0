import numpy as np

from irwatch.scene.motion import MotionEstimator
from irwatch.scene.pyramid import Pyramid
from tests.support.footage import SWEEP, windows


def test_motion_is_measured_through_gain_jumps_and_burned_in_marks():
    estimator, offsets = MotionEstimator(), []
    for index, pixels in enumerate(windows(SWEEP)):
        pixels = pixels // (1 + index // 20 % 2)
        pixels[10:20, 10:150:5] = 255
        motion = estimator.update(Pyramid(pixels), index)
        offsets.append((motion.x, motion.y))
    assert np.abs(offsets - SWEEP).max() < 3
