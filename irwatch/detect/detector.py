"""Opens a detector on whichever engine suits the model and the device."""

from irwatch.defaults import Device
from irwatch.detect.interface import Detector
from irwatch.errors import BadInputError
from irwatch.models.store import export_of, find_weights


def open_detector(model: str, device: Device = Device.CPU, threads: int = 0) -> Detector:
    """On the CPU, runs the model's int8 export if it has one. 0 threads means all."""
    weights = find_weights(model)
    # Each runtime takes long to import, so only the one in use is.
    if device == Device.AUTO:
        from irwatch.models.weights import torch_device

        device = Device(torch_device(device))
    if device == Device.CPU and export_of(weights, "proposer").exists():
        from irwatch.detect.openvino_engine import OpenVinoDetector

        return OpenVinoDetector(weights, threads)

    import torch

    from irwatch.detect.torch_engine import EagerDetector, TorchDetector
    from irwatch.models.default import ProposeAndVerify
    from irwatch.models.weights import load_model, torch_device

    if threads:
        torch.set_num_threads(threads)
    network = load_model(weights, torch_device(device))
    if not network.options["widths"]:
        raise BadInputError(f"{weights} holds only a correction; give it to --nuc")
    return (
        TorchDetector(network) if isinstance(network, ProposeAndVerify) else EagerDetector(network)
    )
