"""NUC and detection for a batch of frames, as one function of tensors. Needs only torch and numpy.

Every shape is fixed and nothing is read back, so a CUDA graph can replay it. It mirrors the CPU's
steps in `contrast`, `peaks` and `verify`, and a test holds the two together.
"""

import torch
from torch import Tensor
from torch.nn import functional

from irwatch.detect import verify
from irwatch.detect.device_steps import close_ups, compand, strongest_cells, to_cells
from irwatch.models import layout
from irwatch.models.default import ProposeAndVerify
from irwatch.models.peaks import logit, suppress
from irwatch.nuc.field import polynomials
from irwatch.types import NO_DATA

# The last column of a candidate's row: 1 if it counts, 0 if not, and -1 throughout a frame that
# has more candidates than fit.
COUNTS = -1
# A graph cannot wait for suppression to settle. This is exact for a chain of five boxes, each of
# which holds the next one's centre.
SUPPRESSION_PASSES = 4


class DevicePass:
    def __init__(self, model: ProposeAndVerify, shape: tuple[int, ...], candidates: int) -> None:
        """For pictures of `shape`, verifying at most this many `candidates` in each."""
        self._model, self._candidates = model, candidates
        height, width = shape
        device = model.device
        self._down, self._across = (torch.tensor(polynomials(n), device=device) for n in shape)
        self._bounds = torch.tensor([width, height], device=device).float()
        taps = torch.arange(layout.BLUR_TAPS, device=device) - layout.BLUR_TAPS // 2
        bell = torch.softmax(-((taps / layout.BLUR_SIGMA) ** 2) / 2, 0)
        self._blur = torch.outer(bell, bell)[None, None]
        self._taller, self._wider = (_enlarger(length, device) for length in shape)

    def __call__(self, pixels: Tensor, biases: Tensor, backgrounds: Tensor) -> Tensor:
        """Each frame's candidates. The arguments are batched inputs.

        A candidate is its centre, size and logit, the verifier's values, and COUNTS. 16-bit pixels
        come as int16, for torch does little with uint16.
        """
        top = 255 if pixels.dtype == torch.uint8 else 65535
        field = (self._down @ biases @ self._across.T).round_()
        picture = self._contrast(
            ((pixels if top == 255 else pixels.int() & top) - field).clamp_(0, top)
        )
        pair = torch.stack([picture, backgrounds], 1)
        maps = self._model.proposer(to_cells(pair))
        found, counts = self._shortlist(maps.float(), backgrounds.amax((1, 2))[:, None] == NO_DATA)
        frames = torch.arange(len(pair), device=pair.device).repeat_interleave(found.shape[1])
        windows, _, _ = close_ups(pair, frames, found.flatten(0, 1))
        values = self._model.verifier(windows).unflatten(0, found.shape[:2])
        return torch.cat([found, values.float(), counts[..., None]], 2)

    def _contrast(self, pixels: Tensor) -> Tensor:
        small = pixels[:, None]
        for _ in range(layout.HALVINGS):
            if small.shape[2] % 2 or small.shape[3] % 2:
                half = [max(1, side // 2) for side in small.shape[2:]]
                small = functional.interpolate(small, half, mode="area")
            else:  # The same, faster.
                small = functional.avg_pool2d(small, 2)
            small = small.add_(0.5).floor_()
        # About its mean: a GPU convolves with too few bits for a narrow 16-bit range.
        level = small.mean((2, 3), keepdim=True)
        padded = functional.pad(small - level, [layout.BLUR_TAPS // 2] * 4, "replicate")
        small = (functional.conv2d(padded, self._blur) + level).round()
        # The batch as channels would be one slow thread a pixel; matrices are far faster.
        background = self._taller @ (small - level)[:, 0] @ self._wider.T
        detail = pixels - background.add_(level[:, 0]).round_()

        sample = detail[:, :: layout.CLUTTER_STEP, :: layout.CLUTTER_STEP].abs().flatten(1)
        rank = sample.shape[1] * layout.CLUTTER_PERCENTILE // 100
        cap = sample.topk(sample.shape[1] - rank, sorted=False).values.amin(1, keepdim=True)
        clutter = sample.minimum(cap).mean(1).clamp(min=1)
        octaves = (clutter.log2() * layout.LEVELS_PER_OCTAVE).round() / layout.LEVELS_PER_OCTAVE
        return compand(detail.div_(octaves.exp2()[:, None, None]))

    def _shortlist(self, maps: Tensor, is_still: Tensor) -> tuple[Tensor, Tensor]:
        centres, sizes, logits = strongest_cells(maps, 2 * self._candidates).split([2, 2, 1], 2)
        logits = logits[..., 0]
        (least, weak), (still_least, still_weak) = verify.WEAK_IN_VIDEO, verify.WEAK_IN_STILLS
        floor = torch.where(is_still, logit(still_least), logit(least))
        spare = torch.where(is_still, still_weak, weak)
        starts = (centres - sizes / 2).clamp(min=0).minimum(self._bounds)
        ends = (centres + sizes / 2).clamp(min=0).minimum(self._bounds)
        valid = (ends > starts).all(2) & (logits >= floor)
        kept = suppress(centres, sizes, valid, SUPPRESSION_PASSES)
        strong = logits >= logit(verify.STRONG_SCORE)
        kept &= kept.cumsum(1) <= (kept & strong).sum(1, keepdim=True) + spare
        overflows = (kept.sum(1) > self._candidates) | strong[:, -1]

        counts, order = kept.float().sort(dim=1, descending=True, stable=True)
        found = torch.cat(
            [(starts + ends) / 2, (ends - starts).clamp(min=0.01), logits[..., None]], 2
        )
        found = found.gather(1, order[:, : self._candidates, None].expand(-1, -1, 5))
        return found, counts[:, : self._candidates].masked_fill(overflows[:, None], -1)


def _enlarger(length: int, device: torch.device) -> Tensor:
    """The matrix of linear interpolation from the halved picture back to this length."""
    identity = torch.eye(max(1, length >> layout.HALVINGS), device=device)
    return functional.interpolate(identity[:, None], length, mode="linear")[:, 0].T
