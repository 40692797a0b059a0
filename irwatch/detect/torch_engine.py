"""Runs a model's PyTorch weights, on a GPU or a CPU. Needs only torch, numpy and safetensors."""

import functools
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast

import numpy as np
import torch
from torch import nn

from irwatch.detect.device_pass import COUNTS, DevicePass
from irwatch.detect.interface import DetectorInput
from irwatch.detect.verify import judge
from irwatch.limits import MAX_DETECTIONS
from irwatch.models.base import Model, WholePictureModel
from irwatch.models.default import ProposeAndVerify
from irwatch.models.peaks import distinct_boxes
from irwatch.nuc.field import ORDERS
from irwatch.types import NO_DATA, Detections

# A graph has one batch size; a batch takes the smallest that holds it.
GPU_BATCHES = (1, 4, 16, 32)
# Bounds a batch's memory and its time, whatever the size of its frames.
MAX_BATCH_PIXELS = 32 * 640 * 512
# Enough for most frames. One with more is run again with the next.
CANDIDATES = (8, 64, MAX_DETECTIONS)
# The host fills one batch and reads another while the GPU works on a third.
LANES = 3
KEPT_RUNNERS = 36
# One core copies frames into pinned memory more slowly than a large GPU searches them.
COPY_FRAMES = 6
_COPIERS = ThreadPoolExecutor(6)


def _name_of(device: torch.device) -> str:
    return f"cuda ({torch.cuda.get_device_name()})" if device.type == "cuda" else "cpu (torch)"


class EagerDetector:
    """For the papers' models, which look at one picture at a time."""

    subtracts_bias = False

    def __init__(self, model: Model) -> None:
        assert isinstance(model, WholePictureModel)
        self._model, self.device = model, _name_of(model.device)

    @torch.no_grad()
    def detect(self, items: Sequence[DetectorInput], min_score: float) -> list[Detections]:
        return [self._model.find(item.pixels, min_score) for item in items]


class TorchDetector:
    """For the default model: whole batches, with NUC and peak picking on the device."""

    subtracts_bias = True

    def __init__(self, model: ProposeAndVerify) -> None:
        self.device = _name_of(model.device)
        on_gpu = model.device.type == "cuda"
        self._batches = GPU_BATCHES if on_gpu else (1, 4)
        _fuse(model)
        if on_gpu:
            model.to(torch.float16, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._runner = functools.lru_cache(KEPT_RUNNERS)(functools.partial(_Runner, model))

    @torch.no_grad()
    def detect(self, items: Sequence[DetectorInput], min_score: float) -> list[Detections]:
        found: dict[int, Detections] = {}
        for candidates in CANDIDATES:
            running: deque[tuple[list[int], _Runner]] = deque()
            left = {number: item for number, item in enumerate(items) if number not in found}
            for turn, batch in enumerate(self._batches_of(left, candidates)):
                if len(running) == LANES:
                    found |= _results(*running.popleft(), min_score)
                pixels = items[batch[0]].pixels
                size = next(size for size in self._batches if size >= len(batch))
                runner = self._runner(pixels.shape, pixels.itemsize, size, candidates, turn % LANES)
                runner.start([items[number] for number in batch])
                running.append((batch, runner))
            for batch, runner in running:
                found |= _results(batch, runner, min_score)
        return [found[number] for number in range(len(items))]

    def _batches_of(self, items: dict[int, DetectorInput], candidates: int) -> Iterator[list[int]]:
        alike = defaultdict(list)
        for number, item in items.items():
            alike[item.pixels.shape, item.pixels.itemsize].append(number)
        for ((height, width), _), numbers in alike.items():
            fitting = [size for size in self._batches if size * height * width <= MAX_BATCH_PIXELS]
            most = fitting[-1] if fitting and candidates == CANDIDATES[0] else 1
            yield from (numbers[start : start + most] for start in range(0, len(numbers), most))


class _ConvRelu(nn.Module):
    """A convolution, its bias and a ReLU as one cuDNN kernel."""

    def __init__(self, convolution: nn.Conv2d) -> None:
        super().__init__()
        self.convolution = convolution

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        c: Any = self.convolution
        return torch.cudnn_convolution_relu(
            features, c.weight, c.bias, c.stride, c.padding, c.dilation, 1
        )


def _fuse(model: Model) -> None:
    for block in list(model.modules()):
        match list(block.children()):
            case [nn.Conv2d() as convolution, nn.BatchNorm2d() as norm, activation]:
                layers: list[nn.Module] = [
                    nn.utils.fuse_conv_bn_eval(convolution, norm),
                    activation,
                ]
                if (
                    model.device.type == "cuda"
                    and isinstance(activation, nn.ReLU)
                    and convolution.in_channels % 8 == 0
                ):
                    layers = [_ConvRelu(cast(nn.Conv2d, layers[0])), nn.Identity()]
                for number, layer in enumerate([*layers, nn.Identity()]):
                    block.set_submodule(str(number), layer)


def _results(batch: list[int], runner: "_Runner", min_score: float) -> dict[int, Detections]:
    return {
        number: output
        for number, output in zip(batch, runner.finish(min_score), strict=True)
        if output is not None
    }


class _Runner:
    """The buffers, and on a GPU the stream and the graph, for one kind of batch."""

    def __init__(
        self,
        model: ProposeAndVerify,
        shape: tuple[int, ...],
        depth: int,
        size: int,
        candidates: int,
        lane: int,
    ) -> None:
        device = model.device
        self._on_gpu = device.type == "cuda"
        self._shape, self._is_largest = shape, candidates == CANDIDATES[-1]
        # Frames are uploaded as integers, from pinned memory.
        self._staging = [
            torch.zeros((size, *each), dtype=kind, pin_memory=self._on_gpu)
            for each, kind in (
                (shape, torch.uint8 if depth == 1 else torch.int16),
                ((ORDERS, ORDERS), torch.float32),
                (shape, torch.uint8),
            )
        ]
        self._inputs = [each.to(device) for each in self._staging]
        self._pass = DevicePass(model, shape, candidates)
        self._stream = torch.cuda.Stream() if self._on_gpu else None
        self._graph = self._capture(self._stream) if self._stream else None

    def start(self, items: Sequence[DetectorInput]) -> None:
        pixels, biases, backgrounds = (each.numpy() for each in self._staging)

        def fill(first: int) -> None:
            for number, item in enumerate(items[first : first + COPY_FRAMES], first):
                pixels[number] = item.pixels.view(pixels.dtype)
                biases[number] = 0 if item.bias is None else item.bias
                backgrounds[number] = NO_DATA if item.background is None else item.background

        spread = _COPIERS.map if len(items) > COPY_FRAMES else map
        list(spread(fill, range(0, len(items), COPY_FRAMES)))
        self._count = len(items)
        with torch.cuda.stream(self._stream):
            for there, here in zip(self._inputs, self._staging, strict=True):
                there[: len(items)].copy_(here[: len(items)], non_blocking=True)
            if self._graph:
                self._graph.replay()
            else:
                self._run()

    def finish(self, min_score: float) -> list[Detections | None]:
        """None for a frame whose candidates did not fit, unless there is no larger size to try."""
        with torch.cuda.stream(self._stream):
            rows = self._rows[: self._count].cpu().numpy()
        centres, sizes, logits, classes = judge(
            rows[..., :2], rows[..., 2:4], rows[..., 4], rows[..., 5:COUNTS]
        )
        logits[rows[..., COUNTS] == 0] = -np.inf
        found = distinct_boxes(centres, sizes, logits, self._shape, min_score, classes)
        return [
            detections if self._is_largest or count >= 0 else None
            for detections, count in zip(found, rows[:, 0, COUNTS], strict=True)
        ]

    def _run(self) -> None:
        self._rows = self._pass(*self._inputs)

    def _capture(self, stream: torch.cuda.Stream) -> torch.cuda.CUDAGraph:
        # cuDNN and cuBLAS set themselves up in their first runs, which must precede the capture.
        torch.cuda.synchronize()
        with torch.cuda.stream(stream):
            for _ in range(3):
                self._run()
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, stream=stream):
            self._run()
        return graph
