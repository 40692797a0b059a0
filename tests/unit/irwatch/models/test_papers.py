"""UniCD's and SODMamba's parts against their formulas, and the shipped weights at work."""

import numpy as np
import pytest
import scipy.fft
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from irwatch.errors import BadInputError
from irwatch.evaluation.matching import centres_inside
from irwatch.models.sodmamba import enhance
from irwatch.models.sodmamba.blocks import SS2D, high_pass
from irwatch.models.sodmamba.scan import selective_scan
from irwatch.models.store import SHIPPED
from irwatch.models.unicd.bias_net import CHANNELS, SIZE, BiasNet, SwinLayer
from irwatch.models.weights import new_model
from irwatch.nuc.field import terms
from irwatch.pipeline import Pipeline
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.training.crops import Targets
from irwatch.training.tasks.unicd import bias_robust_loss, tebs_loss


def plain_scan(u, delta, a, b, c):
    state, outputs = 0, []
    for t in range(len(u)):
        state = (delta[t, ..., None] * a).exp() * state + (delta[t] * u[t])[..., None] * b[
            t, :, None
        ]
        outputs.append((state * c[t, :, None]).sum(-1))
    return torch.stack(outputs)


@settings(max_examples=25)
@given(st.integers(1, 300), st.sampled_from([1, 4]))
def test_the_scan_equals_the_recurrence_in_values_and_gradients(length, states):
    torch.manual_seed(0)
    u, delta = torch.randn(length, 2, 3), torch.rand(length, 2, 3)
    b, c = torch.randn(2, length, 2, states)
    inputs = [each.double().requires_grad_() for each in (u, delta, -torch.rand(3, states), b, c)]
    ours, plain = selective_scan(*inputs), plain_scan(*inputs)
    torch.testing.assert_close(ours, plain)
    weights = torch.randn_like(ours)
    torch.testing.assert_close(*(torch.autograd.grad(y, inputs, weights) for y in (ours, plain)))


def test_the_four_scans_reach_along_rows_and_columns_both_ways():
    torch.manual_seed(0)
    features = torch.randn(1, 8, 21, 17, dtype=torch.float64, requires_grad=True)
    SS2D(8, 8, 2).double()(features)[0, 0, 10, 8].backward()
    reach = features.grad.abs().sum((0, 1))
    diagonal = max(reach[5, 3], reach[15, 13])
    assert min(reach[10, 3], reach[10, 13], reach[5, 8], reach[15, 8]) > diagonal > 0


def test_the_high_pass_zeroes_the_lowest_dct_coefficients():
    features = torch.randn(1, 2, 12, 20)
    spectrum = scipy.fft.dctn(features.numpy(), axes=(2, 3), norm="ortho")
    spectrum[..., :3, :5] = 0
    expected = scipy.fft.idctn(spectrum, axes=(2, 3), norm="ortho")
    assert high_pass(features).numpy() == pytest.approx(expected, abs=1e-4)


def test_the_robust_filter_ignores_an_outlier_that_a_gaussian_spreads():
    picture = np.random.default_rng(0).normal(0.5, 0.01, (64, 64)).astype(np.float32)
    picture[30:32, 30:32] = 3
    assert enhance._blur(picture)[30, 30] > 0.8
    assert enhance.robust_gaussian(picture)[30, 30] == pytest.approx(0.5, abs=0.02)


def test_otsu_and_the_tangents():
    picture = np.full((20, 20), 0.2, np.float32)
    picture[10:] = 0.7
    assert np.array_equal(enhance.otsu(picture), picture > 0.5)
    for pixels, direction in ((picture, 0), (picture.T.copy(), 2), (np.tri(20, dtype="f"), 3)):
        tangents, means = enhance.along_tangents(pixels)
        assert tangents[10, 10] == direction
        assert means[5:15, 5:15] == pytest.approx(pixels[5:15, 5:15], abs=1e-5)


@pytest.mark.parametrize(("shift", "reached"), [(0, 64), (4, 16)])
def test_a_corner_token_attends_only_to_its_own_window(shift, reached):
    tokens = torch.randn(1, 16, 16, CHANNELS, requires_grad=True)
    SwinLayer(16, 16, shift)(tokens)[0, 0, 0, 0].backward()
    assert (tokens.grad.abs().sum(3) > 1e-20).sum() == reached


@pytest.mark.parametrize(("degree", "patch"), [(2, 4), (3, 1), (5, 4)])
def test_the_bias_network_follows_gain_and_ignores_the_pedestal(degree, patch):
    network, pictures = BiasNet(degree, patch, detrend=False).eval(), torch.rand(1, 1, *SIZE)
    torch.nn.init.normal_(network.fc.weight)
    with torch.no_grad():
        coefficients = network(pictures)
        assert coefficients.shape == (1, len(terms(degree)))
        torch.testing.assert_close(
            network(pictures * 300 + 7000) / 300, coefficients, atol=1e-3, rtol=1e-2
        )


def test_the_tebs_and_bias_robust_losses():
    yes = torch.tensor([[True]])
    targets = Targets(torch.tensor([[[8.0, 8, 16, 16]]]), torch.zeros(1, 1), yes, yes)
    stages = [torch.full((1, 1, 32 // stride, 32 // stride), -20.0) for stride in (2, 4, 8, 16)]
    assert tebs_loss(stages, targets) == pytest.approx(20 / 4)
    for logits in stages:
        half = logits.shape[2] // 2
        logits[..., :half, :half] = 20
    assert tebs_loss(stages, targets) < 1e-6
    assert bias_robust_loss(stages, [3 * each for each in stages]) == pytest.approx(0, abs=1e-5)
    assert bias_robust_loss(stages, [-each for each in stages]) == pytest.approx(2)


def test_the_papers_size_of_sodmamba_runs():
    model = new_model("sodmamba").eval()
    assert 5.5e6 < sum(each.numel() for each in model.parameters()) < 7e6
    maps, _ = model(torch.rand(1, 3, 64, 96))
    assert [each.shape[1:] for each in maps] == [(8, 12, 5), (4, 6, 5), (2, 3, 5)]


@pytest.mark.parametrize("model", ["unicd", "sodmamba", "default"])
def test_each_detector_finds_drones_behind_unicds_correction(model):
    scene = Scene(SceneSettings(seed=1, width=333, height=250, size=14, deep=True, bias=0.15))
    found = Pipeline(model, "unicd", threads=1).detect(scene.render(0), 0.5)
    inside = centres_inside(found.centres, scene.truth(0))
    assert inside.any(axis=1).all()
    if model == "sodmamba":
        for mask, (x, y, width, height) in zip(
            found.masks, found.boxes.round().astype(int), strict=True
        ):
            assert mask[y - 1 : y + height + 1, x - 1 : x + width + 1].sum() > 0.9 * mask.sum() > 0


def test_a_correction_alone_is_no_detector():
    with pytest.raises(BadInputError, match="only a correction"):
        Pipeline(str(SHIPPED / "unicd" / "nuc.safetensors"))


def test_sodmambas_masks_are_printed_as_outlines():
    scene = Scene(SceneSettings(seed=1, width=320, height=256, drones=1, size=14))
    [found] = Pipeline("sodmamba", threads=1).describe(scene.render(0), 0.5)
    points = np.reshape(found.outline, (-1, 2))
    assert np.r_[points.min(axis=0), np.ptp(points, axis=0)] == pytest.approx(
        scene.truth(0)[0], abs=3
    )
