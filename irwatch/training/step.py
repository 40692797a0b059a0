"""One optimisation step. Needs only torch."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

WEIGHT_DECAY, MAX_GRADIENT = 0.05, 5
# The optimiser's state and the GPU's libraries are set up in the first steps.
STEPS_BEFORE_CAPTURE = 3


class Stepper:
    """On a GPU it replays a step as a CUDA graph, for launching its kernels takes longer than
    running them. So `losses_at` must keep all its state in tensors, and read none back.
    """

    def __init__(
        self, learner: nn.Module, losses_at: Callable[[Tensor], dict[str, Tensor]]
    ) -> None:
        self._learner, self._losses_at = learner, losses_at
        device = next(learner.parameters()).device
        self._rate, self._progress = (torch.zeros((), device=device) for _ in range(2))
        decaying = {m.weight for m in learner.modules() if isinstance(m, nn.Conv2d | nn.Linear)}
        groups = [
            {
                "params": [each for each in learner.parameters() if (each in decaying) == decays],
                "weight_decay": WEIGHT_DECAY * decays,
            }
            for decays in (True, False)
        ]
        on_gpu = device.type == "cuda"
        self.optimiser = torch.optim.AdamW(
            groups, self._rate, (0.9, 0.99), fused=True, capturable=on_gpu
        )
        self._stream = torch.cuda.Stream() if on_gpu else None
        self._graph: torch.cuda.CUDAGraph | None = None
        self._count = 0

    def __call__(self, rate: float, progress: float) -> dict[str, Tensor]:
        """Returns the terms of the loss."""
        self._rate.fill_(rate)
        self._progress.fill_(progress)
        self._count += 1
        if self._stream is None:
            self._step()
        elif self._count <= STEPS_BEFORE_CAPTURE:
            torch.cuda.synchronize()
            with torch.cuda.stream(self._stream):
                self._step()
            torch.cuda.synchronize()
        else:
            if self._graph is None:
                self._graph = torch.cuda.CUDAGraph()
                with torch.cuda.graph(self._graph, stream=self._stream):
                    self._step()
            self._graph.replay()
        return dict(zip(self._names, self._losses.clone(), strict=True))

    def _step(self) -> None:
        for group in self.optimiser.param_groups:  # Loading a checkpoint replaces it with a copy.
            group["lr"] = self._rate
        self.optimiser.zero_grad()
        terms = self._losses_at(self._progress)
        losses = torch.stack(list(terms.values()))
        losses.sum().backward()
        nn.utils.clip_grad_norm_(self._learner.parameters(), MAX_GRADIENT)
        self.optimiser.step()
        self._names, self._losses = list(terms), losses.detach()
