"""Opens a track classifier on whichever engine suits the device."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from irwatch.defaults import Device
from irwatch.models.layout import TrackInput
from irwatch.models.store import export_of
from irwatch.types import Floats

# Gives a row of logits for each track.
Classifier = Callable[[Sequence[TrackInput]], Floats]


def open_classifier(weights: Path, device: Device = Device.CPU) -> Classifier:
    if device == Device.AUTO:
        from irwatch.models.weights import torch_device

        device = Device(torch_device(device))
    if device == Device.CPU and export_of(weights, "network").exists():
        return _on_openvino(weights)
    return _on_torch(weights, device)


def _on_openvino(weights: Path) -> Classifier:
    from irwatch.models.exported import compile_export, read_export

    request = compile_export(read_export(weights, "network"), threads=1)
    buffers = [tensor.data[0] for tensor in request.input_tensors]
    output = request.get_output_tensor().data[0]

    def classify(inputs: Sequence[TrackInput]) -> Floats:
        logits = np.empty((len(inputs), len(output)), np.float32)
        for row, one in zip(logits, inputs, strict=True):
            for buffer, values in zip(buffers, one, strict=True):
                buffer[:] = values
            request.infer(share_outputs=True)
            row[:] = output
        return logits

    return classify


def _on_torch(weights: Path, device: Device) -> Classifier:
    import torch

    from irwatch.models.weights import load_model, torch_device

    network = load_model(weights, torch_device(device))

    @torch.no_grad()
    def classify(inputs: Sequence[TrackInput]) -> Floats:
        batch = (np.array(each) for each in zip(*inputs, strict=True))
        logits: Floats = (
            network(*(torch.from_numpy(each).to(network.device) for each in batch)).cpu().numpy()
        )
        return logits

    return classify
