import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.errors import BadInputError
from irwatch.nuc.calibration import calibrate
from irwatch.nuc.field import bias_field, bias_weights
from irwatch.pipeline.chain import Chain
from irwatch.pipeline.correct import correct_pictures
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, PipelineSettings
from irwatch.simulation.faults import Faults, FaultyCamera
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.timeline import timed
from irwatch.v1.frame_pb2 import FrameInfo
from tests.support.footage import SWEEP, windows


def scene(**settings):
    return Scene(SceneSettings(**{"width": 320, "height": 256, "bias": 0} | settings))


def corrected(*frames, name="default"):
    """The last one."""
    *_, last = correct_pictures(timed((None, each) for each in frames), str(name))
    return last.pixels


def error(pixels, clean):
    return np.std(pixels - clean.astype(float))


@pytest.mark.parametrize(("deep", "bias"), [(False, 0.08), (True, 0.27)])
@pytest.mark.parametrize("seed", range(3))
def test_a_bias_field_is_reduced(deep, bias, seed):
    clean, biased = (scene(seed=seed, deep=deep, bias=k).render(0) for k in (0, bias))
    result = corrected(biased)
    assert (result.dtype, result.shape) == (biased.dtype, biased.shape)
    assert error(result, clean) < 0.7 * error(biased, clean)
    assert result.mean() == pytest.approx(biased.mean(), abs=2)


def test_vignetting_is_reduced():
    clean = scene(deep=True).render(0)
    y, x = np.ogrid[-128:128, -160:160]
    dimmed = (clean + 900 * np.cos(np.hypot(x, y) / 350) ** 4).astype(np.uint16)
    assert error(corrected(dimmed), clean) < 0.4 * error(dimmed, clean)


@pytest.mark.parametrize("seed", range(3))
def test_a_clean_picture_is_left_alone(seed):
    frames = [scene(seed=seed).render(index) for index in range(16)]
    assert np.array_equal(corrected(*frames), frames[-1])


def test_the_result_does_not_depend_on_the_place_in_the_range():
    low = scene(deep=True, bias=0.2).render(0)
    assert np.abs(corrected(low + 50_000) - 50_000.0 - corrected(low)).max() <= 1


def test_correction_does_not_clip_a_picture_at_the_end_of_its_range():
    picture = np.random.default_rng(0).normal(300, 3, (256, 320))
    picture[:, 150:170] -= 200
    picture += bias_field(bias_weights(np.array([0, 0, 0, 30, -90, 0, 0, 0, 20])), 320, 256)
    assert np.mean(corrected((picture - picture.min()).astype(np.uint16)) == 0) < 0.002


def test_panning_shows_the_field_far_better_than_one_frame():
    camera, frames = FaultyCamera(Faults(bias=0.15), 0), windows(SWEEP)
    seen = [camera(pixels) for pixels in frames]
    assert error(corrected(seen[-1]) / camera.gain, frames[-1]) > 8
    assert error(corrected(*seen) / camera.gain, frames[-1]) < 2


@pytest.mark.parametrize("shape", [(320,), (256, 1)])
def test_stripes_are_removed(shape):
    clean = scene(deep=True).render(0)
    striped = (clean + np.random.default_rng(0).normal(0, 20, shape)).astype(np.uint16)
    assert error(corrected(striped), clean) < 0.35 * error(striped, clean)


def test_a_pole_and_a_level_horizon_are_not_stripes():
    pixels = np.random.default_rng(0).normal(100, 2, (256, 320)).astype(np.uint8)
    pixels[:, 100:102] += 60
    pixels[200:] += 40
    assert np.array_equal(corrected(pixels), pixels)


@pytest.mark.parametrize("deep", [False, True])
def test_defects_go_and_a_hovering_target_of_two_pixels_stays(deep):
    def frames(dead):
        for pixels in map(scene(deep=deep, drones=0, dead=dead).render, range(40)):
            pixels[50, 80:82] += 70
            yield pixels

    def with_hot_pixel(pixels):
        pixels[90, 90] += 80
        return pixels

    *_, clean = frames(0)
    result = corrected(*map(with_hot_pixel, frames(30)))
    assert np.abs(result - clean.astype(int))[:190].max() < (40 if deep else 10)
    assert np.array_equal(result[50, 80:82], clean[50, 80:82])


def test_two_point_calibration(tmp_path):
    rng = np.random.default_rng(0)
    gains, offsets = rng.normal(1, 0.1, (256, 320)), rng.normal(0, 200, (256, 320))
    gains[5, 5] = 0

    def sensor(radiance):
        return (radiance * gains + offsets + rng.normal(0, 1, gains.shape)).astype(np.uint16)

    calibration = calibrate(*([sensor(level) for _ in range(8)] for level in (6000, 9000)))
    assert calibration.dead.tolist() == [5 * 320 + 5]
    calibration.save(tmp_path / "camera.safetensors")
    clean = scene(deep=True).render(0)
    assert error(corrected(sensor(clean), name=tmp_path / "camera.safetensors"), clean) < 2
    with pytest.raises(BadInputError, match="is for 320x256 at 16 bits"):
        calibration.apply(clean[:100])
    with pytest.raises(BadInputError, match="counts apart"):
        calibrate([sensor(6000)], [sensor(6000)])


layouts = st.tuples(
    st.integers(1, 90), st.integers(1, 90), st.sampled_from("BH"), st.integers(0, 255)
)


@given(st.lists(layouts, max_size=3))
def test_any_size_and_depth_in_any_order(layouts):
    chain, rng = Chain.load(["nuc", "motion"], PipelineSettings()), np.random.default_rng(0)
    states = chain.restore(CameraSettings())
    for number, (height, width, kind, top) in enumerate(layouts):
        for index in (20 * number, 20 * number + 1, 20 * number + 8):
            pixels = rng.integers(0, top + 1, (height, width)).astype(kind)
            chain.process([(states, frame := Frame(FrameInfo(number=index), pixels))])
            result = frame.corrected
            assert (result.shape, result.dtype) == (pixels.shape, pixels.dtype)
