"""The scene model, from the pictures to the spots."""

import cv2
import numpy as np
import pytest

from irwatch.detect.contrast import local_contrast
from irwatch.geometry.similarity import IDENTITY, Similarity
from irwatch.scene.background import SceneModel
from irwatch.scene.motion import MotionEstimator
from irwatch.scene.pyramid import Pyramid
from irwatch.scene.spots import STRENGTH, distinct, find_spots
from irwatch.simulation.scene import _fractal
from tests.support.footage import MS

WORLD = 120 + 25 * _fractal(np.random.default_rng(0), 640, 512, 1.2)
MIDDLE = 160 + 128j


def view(motion):
    matrix = motion.after(Similarity(1, -MIDDLE)).matrix()
    return cv2.warpAffine(WORLD, matrix, (320, 256), flags=cv2.INTER_CUBIC)


def steps_of(pictures):
    estimator = MotionEstimator()
    for number, each in enumerate(pictures):
        yield Similarity.from_numbers(estimator.update(Pyramid(each), number).step)


def filmed(picture):
    return picture.clip(0, 255).astype(np.uint8)


def turning(number):
    twist = Similarity.about(MIDDLE, np.exp((0.002 + 0.003j) * number))
    return Similarity(1, (1.3 - 0.4j) * number).after(twist)


@pytest.mark.parametrize("zoom", [1, 1.5, 2, 0.7])
def test_shift_roll_and_a_step_of_zoom_are_measured_to_a_fraction_of_a_pixel(zoom):
    motions = [
        Similarity.about(MIDDLE, zoom if n >= 17 else 1).after(turning(n)) for n in range(25)
    ]
    steps = list(steps_of(filmed(view(each)) for each in motions))
    for step, now, before in zip(steps[1:], motions[1:], motions, strict=False):
        error = step.after(before).after(now.inverse()).largest_move((256, 320))
        assert error < (0.5 if abs(abs(step.scale) - 1) < 0.1 else 1.5)


def test_a_dot_over_terrain_is_the_strongest_spot_though_the_camera_turns():
    rows, columns = np.mgrid[:256, :320] + 0.5
    places = [100 + 120j + (2 + 1j) * n for n in range(50)]
    pictures = [
        filmed(view(turning(n)) + 25 * np.exp(-(abs(columns + 1j * rows - place) ** 2) / 2))
        for n, place in enumerate(places)
    ]
    scene, found = SceneModel(), []
    for n, (pixels, step) in enumerate(zip(pictures, steps_of(pictures), strict=True)):
        picture = local_contrast(pixels)
        if background := scene.update(picture, step, n * 40 * MS):
            spots = distinct(find_spots(picture, background, 3))
            found.append(len(spots) and abs(complex(*spots[0, :2]) - places[n]) < 1.5)
    assert np.mean(found[15:]) > 0.9
    assert not (find_spots(picture, None, 3)[:, STRENGTH] > spots[0, STRENGTH]).any()


def test_what_has_come_is_in_the_background_after_a_second_and_in_the_lasting_scene_much_later():
    scene, empty = SceneModel(), np.full((40, 40), 128, np.uint8)
    seen = [scene.update(empty + 80 * (n > 5), IDENTITY, n * 200 * MS) for n in range(120)]
    assert [each.median[0, 0] for each in (seen[7], seen[11])] == [128, 208]
    assert [each.lasting.picture[0, 0] < 140 for each in (seen[11], seen[-1])] == [True, False]
    assert scene.update(empty, IDENTITY, 60_000 * MS) is None


def test_a_jump_across_a_horizon_is_no_zoom():
    ground = np.arange(256)[:, None] > 200 + 4 * np.sin(np.arange(320) / 9)
    views = [view(Similarity(1, 150 * (n > 9))) for n in range(14)]
    steps = steps_of(filmed(np.where(ground, each + 60, 40)) for each in views)
    assert all(abs(each.scale - 1) < 0.02 for each in steps)
