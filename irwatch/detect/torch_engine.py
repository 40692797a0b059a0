"""Runs a model's PyTorch weights, on a GPU or a CPU. Needs only torch, numpy and safetensors."""

import functools
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from irwatch.detect.device_pass import DevicePass
from irwatch.detect.network import Networks
from irwatch.detect.verify import judge, verdicts
from irwatch.detect.weights import load_networks
from irwatch.errors import IrwatchError
from irwatch.limits import MAX_DETECTIONS
from irwatch.types import Detections, Floats, Pixels

# A graph has one batch size; a batch takes the smallest that holds it.
GPU_BATCHES = (1, 4, 16, 64)
# Bounds a batch's memory and its time, whatever the size of its frames.
MAX_BATCH_PIXELS = 64 * 640 * 512
# Enough for most frames. One with more is run again with the next.
CANDIDATES = (8, 64, MAX_DETECTIONS)
KEPT_RUNNERS = 24
NO_BIAS = np.zeros((4, 4), np.float32)


class TorchDetector:
    def __init__(
        self, weights: Path, device: str = "cpu", threads: int = 0, graphs: bool = True
    ) -> None:
        if device == "cuda" and not torch.cuda.is_available():
            raise IrwatchError(f"a GPU was asked for, but PyTorch {torch.__version__} finds none")
        if threads:
            torch.set_num_threads(threads)
        on_gpu = device == "cuda"
        self.device = f"cuda ({torch.cuda.get_device_name()})" if on_gpu else "cpu (torch)"
        self._batches = GPU_BATCHES if on_gpu else (1, 4)
        networks = load_networks(weights).to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._runner = functools.lru_cache(KEPT_RUNNERS)(
            functools.partial(_Runner, networks, on_gpu and graphs)
        )

    @torch.no_grad()
    def detect(
        self, pictures: Sequence[Pixels], min_score: float, biases: Sequence[Floats] = ()
    ) -> list[Detections]:
        """Each of `biases`, as `bias_weights` gives them, is first taken from its picture."""
        found: dict[int, Detections] = {}
        for candidates in CANDIDATES:
            groups = defaultdict(list)
            for number, pixels in enumerate(pictures):
                if number not in found:
                    groups[pixels.shape, pixels.itemsize].append(number)
            for (shape, depth), numbers in groups.items():
                fitting = [n for n in self._batches if n * shape[0] * shape[1] <= MAX_BATCH_PIXELS]
                most = fitting[-1] if fitting and candidates == CANDIDATES[0] else 1
                for start in range(0, len(numbers), most):
                    batch = numbers[start : start + most]
                    size = next(n for n in self._batches if n >= len(batch))
                    rows = self._runner(shape, depth, size, candidates).run(
                        [pictures[n] for n in batch],
                        [biases[n] if biases else NO_BIAS for n in batch],
                    )
                    is_last = candidates == CANDIDATES[-1]
                    for number, detections in zip(
                        batch, _read(rows, shape, min_score, is_last), strict=True
                    ):
                        if detections is not None:
                            found[number] = detections
        return [found[number] for number in range(len(pictures))]


def _read(
    rows: Floats, shape: tuple[int, ...], min_score: float, is_last: bool
) -> list[Detections | None]:
    """None for a frame whose candidates did not fit, unless there is no larger size to try."""
    centres, sizes, logits = judge(rows[..., :2], rows[..., 2:4], rows[..., 4], rows[..., 5:10])
    logits[rows[..., 10] == 0] = -np.inf
    return [
        verdicts(centres[n], sizes[n], logits[n], shape, min_score)
        if is_last or count >= 0
        else None
        for n, count in enumerate(rows[:, 0, 10])
    ]


class _Runner:
    """The buffers, and on a GPU the graph, for one kind of batch."""

    def __init__(
        self,
        networks: Networks,
        use_graph: bool,
        shape: tuple[int, ...],
        depth: int,
        size: int,
        candidates: int,
    ) -> None:
        device = next(networks.parameters()).device
        kind = torch.uint8 if depth == 1 else torch.int16
        # Frames are uploaded as integers, from pinned memory.
        self._staging = torch.zeros((size, *shape), dtype=kind, pin_memory=device.type == "cuda")
        self._pixels = self._staging.to(device)
        self._biases = torch.zeros((size, 4, 4), device=device)
        self._pass = DevicePass(networks, shape, candidates)
        self._graph = self._capture() if use_graph else None

    def run(self, pictures: Sequence[Pixels], biases: Sequence[Floats]) -> Floats:
        self._biases[: len(biases)].copy_(torch.from_numpy(np.stack(biases)))
        slots = self._staging.numpy()
        for number, pixels in enumerate(pictures):
            slots[number] = pixels.view(slots.dtype)
            if self._pixels.is_cuda:  # Each upload overlaps the copying of the next frame.
                self._pixels[number].copy_(self._staging[number], non_blocking=True)
        if self._graph:
            self._graph.replay()
        else:
            self._output = self._pass(self._pixels, self._biases)
        return self._output[: len(pictures)].cpu().numpy()

    def _capture(self) -> torch.cuda.CUDAGraph:
        # cuDNN and cuBLAS set themselves up in their first runs, which must precede the capture.
        side = torch.cuda.Stream()
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side):
            for _ in range(3):
                self._pass(self._pixels, self._biases)
        torch.cuda.current_stream().wait_stream(side)
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            self._output = self._pass(self._pixels, self._biases)
        return graph
