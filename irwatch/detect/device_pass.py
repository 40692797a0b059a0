"""NUC and detection for a batch of frames, as one function of tensors. Needs only torch and numpy.

Every shape is fixed and nothing is read back, so a CUDA graph can replay it. It mirrors the CPU's
steps in `contrast`, `peaks` and `verify`, and a test holds the two together.
"""

import math

import torch
from torch import Tensor
from torch.nn import functional

from irwatch.detect import layout, verify
from irwatch.detect.layout import CLOSE_UP, MID_GREY, STRIDE
from irwatch.detect.network import Networks
from irwatch.detect.peaks import MIN_SEPARATION, logit
from irwatch.nuc.bias import polynomials


class DevicePass:
    def __init__(self, networks: Networks, shape: tuple[int, ...], candidates: int) -> None:
        """For pictures of `shape`, verifying at most this many `candidates` in each."""
        self._networks, self._candidates = networks, candidates
        self._height, self._width = shape
        device = next(networks.parameters()).device
        self._down, self._across = (
            torch.tensor(polynomials(n), device=device).float() for n in shape
        )
        self._bounds = torch.tensor([self._width, self._height], device=device).float()
        self._samples = torch.arange(CLOSE_UP, device=device)
        taps = torch.arange(layout.BLUR_TAPS, device=device) - layout.BLUR_TAPS // 2
        bell = torch.softmax(-((taps / layout.BLUR_SIGMA) ** 2) / 2, 0)
        self._blur = torch.outer(bell, bell)[None, None]

    def __call__(self, pixels: Tensor, biases: Tensor) -> Tensor:
        """From (batch, height, width) and each frame's (4, 4) bias weights, 11 floats a candidate.

        They are its centre, size and logit, the verifier's five values, and whether it counts: 1
        if so, 0 if not, and -1 throughout a frame that has more candidates than fit. 16-bit pixels
        come as int16, for torch does little with uint16.
        """
        top = 255 if pixels.dtype == torch.uint8 else 65535
        field = (self._down @ biases @ self._across.T).round()
        picture = self._contrast(((pixels.int() & top) - field).clamp(0, top))
        with torch.autocast("cuda", torch.float16, enabled=pixels.is_cuda, cache_enabled=False):
            maps = self._networks.proposer(self._cells(picture))
        found, counts = self._shortlist(maps.float())
        with torch.autocast("cuda", torch.float16, enabled=pixels.is_cuda, cache_enabled=False):
            values = self._networks.verifier(self._close_ups(picture, found))
        return torch.cat([found, values.float().view(*found.shape[:2], 5), counts[..., None]], 2)

    def _contrast(self, pixels: Tensor) -> Tensor:
        small = pixels[:, None]
        for _ in range(layout.HALVINGS):
            half = [max(1, side // 2) for side in small.shape[2:]]
            small = (functional.interpolate(small, half, mode="area") + 0.5).floor()
        # About its mean: a GPU convolves with too few bits for a narrow 16-bit range.
        level = small.mean((2, 3), keepdim=True)
        padded = functional.pad(small - level, [layout.BLUR_TAPS // 2] * 4, "replicate")
        small = (functional.conv2d(padded, self._blur) + level).round()
        background = functional.interpolate(small, pixels.shape[1:], mode="bilinear")
        detail = pixels - background[:, 0].round()

        sample = detail[:, :: layout.CLUTTER_STEP, :: layout.CLUTTER_STEP].abs().flatten(1)
        rank = sample.shape[1] * layout.CLUTTER_PERCENTILE // 100
        clutter = sample.minimum(sample.sort().values[:, rank, None]).mean(1).clamp(min=1)
        octaves = (clutter.log2() * layout.LEVELS_PER_OCTAVE).round() / layout.LEVELS_PER_OCTAVE
        grey = (detail / octaves.exp2()[:, None, None]).asinh() * (
            127 / math.asinh(layout.FULL_SCALE)
        )
        return (grey + (MID_GREY + 0.5)).clamp(0, 255).to(torch.uint8)

    def _cells(self, picture: Tensor) -> Tensor:
        margins = [0, -self._width % layout.ALIGNMENT, 0, -self._height % layout.ALIGNMENT]
        padded = functional.pad(picture, margins, value=MID_GREY)
        return padded.unfold(1, STRIDE, STRIDE).unfold(2, STRIDE, STRIDE).flatten(3)

    def _shortlist(self, maps: Tensor) -> tuple[Tensor, Tensor]:
        logits, columns = maps[..., 0], maps.shape[2]
        is_peak = logits == functional.max_pool2d(logits[:, None], 3, 1, 1)[:, 0]
        peaks = logits.masked_fill(~is_peak, -100).flatten(1)
        logits, cells = peaks.topk(min(2 * self._candidates, peaks.shape[1]))
        values = maps.flatten(1, 2).gather(1, cells[..., None].expand(-1, -1, 5))
        centres = (
            torch.stack([cells % columns, cells // columns], 2) + 0.5 + values[..., 1:3]
        ) * STRIDE
        sizes = values[..., 3:].clamp(max=6).exp() * STRIDE

        reach = (sizes / 2).clamp(min=MIN_SEPARATION)
        inside = ((centres[:, None] - centres[:, :, None]).abs() <= reach[:, :, None]).all(3)
        starts = (centres - sizes / 2).clamp(min=0).minimum(self._bounds)
        ends = (centres + sizes / 2).clamp(min=0).minimum(self._bounds)
        kept = (
            ~inside.triu(1).any(1) & (ends > starts).all(2) & (logits >= logit(verify.WEAK_SCORE))
        )
        strong = logits >= logit(verify.STRONG_SCORE)
        kept &= kept.cumsum(1) <= (kept & strong).sum(1, keepdim=True) + verify.WEAK_CANDIDATES
        overflows = (kept.sum(1) > self._candidates) | strong[:, -1]

        counts, order = kept.float().sort(dim=1, descending=True, stable=True)
        found = torch.cat(
            [(starts + ends) / 2, (ends - starts).clamp(min=0.01), logits[..., None]], 2
        )
        found = found.gather(1, order[:, : self._candidates, None].expand(-1, -1, 5))
        return found, counts[:, : self._candidates].masked_fill(overflows[:, None], -1)

    def _close_ups(self, picture: Tensor, found: Tensor) -> Tensor:
        steps = (found[..., 2:4].amax(2, keepdim=True) / layout.CLOSE_UP_TARGET).ceil()
        corners = (found[..., :2] - steps * ((CLOSE_UP - 1) / 2)).floor()
        # Beyond the edge, every sample lands on a mid-grey border.
        places = (corners[..., None] + steps[..., None] * self._samples).long() + 1
        x, y = places[:, :, 0].clamp(0, self._width + 1), places[:, :, 1].clamp(0, self._height + 1)
        bordered = functional.pad(picture, [1] * 4, value=MID_GREY).flatten(1)
        flat = (y[..., None] * (self._width + 2) + x[..., None, :]).flatten(1)
        return bordered.gather(1, flat).view(-1, CLOSE_UP, CLOSE_UP, 1)
