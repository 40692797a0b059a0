import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.nuc.bias import bias_field, bias_weights
from irwatch.nuc.correctors import REFRESH_FRAMES, CubicCorrector
from irwatch.simulation.scene import Scene, SceneSettings


def scene(**settings):
    return Scene(SceneSettings(width=320, height=256, **settings))


@pytest.mark.parametrize(("deep", "bias"), [(False, 0.08), (True, 0.27)])
@pytest.mark.parametrize("seed", range(3))
def test_a_bias_field_is_reduced(deep, bias, seed):
    clean, biased = (scene(seed=seed, deep=deep, bias=k).render(0) for k in (0, bias))
    corrected = CubicCorrector().correct(biased, 0)
    assert (corrected.dtype, corrected.shape) == (biased.dtype, biased.shape)
    assert np.std(corrected - clean.astype(float)) < 0.7 * np.std(biased - clean.astype(float))
    assert corrected.mean() == pytest.approx(biased.mean(), abs=2)


@pytest.mark.parametrize("seed", range(3))
def test_a_clean_picture_is_left_alone(seed):
    clean = scene(seed=seed, bias=0).render(0)
    assert np.array_equal(CubicCorrector().correct(clean, 0), clean)


def test_the_result_does_not_depend_on_the_place_in_the_range():
    low = scene(deep=True, bias=0.2).render(0)
    assert np.array_equal(
        CubicCorrector().correct(low, 0) + 50_000, CubicCorrector().correct(low + 50_000, 0)
    )


def test_correction_does_not_clip_a_picture_at_the_end_of_its_range():
    picture = np.random.default_rng(0).normal(300, 3, (256, 320))
    picture[:, 150:170] -= 200
    picture += bias_field(bias_weights(np.array([0, 0, 0, 30, -90, 0, 0, 0, 20])), 320, 256)
    pixels = (picture - picture.min()).astype(np.uint16)
    assert np.mean(CubicCorrector().correct(pixels, 0) == 0) < 0.002


def test_a_restored_corrector_goes_on_exactly():
    steady, snapshot, biased = CubicCorrector(), b"", scene(bias=0.1)
    for index in range(0, 3 * REFRESH_FRAMES, 7):
        restored = CubicCorrector(snapshot)
        assert np.array_equal(
            *(each.correct(biased.render(index), index) for each in (steady, restored))
        )
        snapshot = restored.snapshot()


@given(
    st.lists(
        st.tuples(
            st.integers(1, 90), st.integers(1, 90), st.sampled_from("BH"), st.integers(0, 255)
        ),
        max_size=3,
    )
)
def test_any_size_and_depth_in_any_order(layouts):
    corrector = CubicCorrector()
    for index, (height, width, kind, top) in enumerate(layouts):
        pixels = np.linspace(0, top, height * width).reshape(height, width).astype(kind)
        corrected = corrector.correct(pixels, index)
        assert (corrected.shape, corrected.dtype) == (pixels.shape, pixels.dtype)
