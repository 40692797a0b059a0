"""The selective scan of the S6 block. Needs only torch."""

from typing import Any

import torch
from torch import Tensor

CHUNK = 8


def selective_scan(u: Tensor, delta: Tensor, a: Tensor, b: Tensor, c: Tensor) -> Tensor:
    """y[t] = c[t] . h[t], where h[t] = exp(delta[t] a) h[t-1] + delta[t] b[t] u[t].

    `u` and `delta` are (time, ..., channels), `b` and `c` are (time, ..., states), and `a` is
    (..., channels, states).
    """
    decays = (delta[..., None] * a).exp()
    states: Tensor = _Recurrence.apply(decays, (delta * u)[..., None] * b[..., None, :])
    weighted = states * c[..., None, :]
    return weighted[..., 0] if weighted.shape[-1] == 1 else weighted.sum(-1)


class _Recurrence(torch.autograd.Function):
    """h[t] = decay[t] h[t-1] + input[t]. Its gradient is the same recurrence, run backwards."""

    @staticmethod
    def forward(context: Any, decays: Tensor, inputs: Tensor) -> Tensor:
        states = _recur(decays, inputs.clone(memory_format=torch.contiguous_format))
        context.save_for_backward(decays, states)
        return states

    @staticmethod
    def backward(context: Any, gradients: Tensor) -> tuple[Tensor, Tensor]:
        decays, states = context.saved_tensors
        backwards = torch.arange(len(decays), 0, -1, device=decays.device) % len(decays)
        of_inputs = _recur(decays[backwards], gradients.flip(0).contiguous()).flip(0)
        of_decays = torch.zeros_like(decays)
        torch.mul(of_inputs[1:], states[:-1], out=of_decays[1:])
        return of_decays, of_inputs


def _recur(decays: Tensor, states: Tensor) -> Tensor:
    """Turns inputs into states, in place.

    The recurrence is associative. So all chunks step at once from zero, their last states are the
    same problem CHUNK times shorter, and each chunk then adds what it inherits.
    """
    whole = len(states) // CHUNK * CHUNK if len(states) >= 2 * CHUNK else 0
    if whole:
        chunks, steps = (each[:whole].unflatten(0, (-1, CHUNK)) for each in (states, decays))
        for step in range(1, CHUNK):
            chunks[:, step].addcmul_(steps[:, step], chunks[:, step - 1])
        since_start = steps.cumprod(1)
        ends = _recur(since_start[:, -1], chunks[:, -1].clone())
        chunks[1:].addcmul_(since_start[1:], ends[:-1, None])
    for step in range(max(1, whole), len(states)):
        states[step].addcmul_(decays[step], states[step - 1])
    return states
