"""Options that several commands share."""

import functools
import os
from pathlib import Path
from typing import Annotated

from typer import Option

from irwatch.defaults import Device
from irwatch.sources import options
from irwatch.v1.setup_pb2 import CameraSetup

PASSWORD_VARIABLE = "IRWATCH_CAMERA_PASSWORD"

Json = Annotated[bool, Option("--json", help="Print JSON Lines rather than a table.")]
SOURCE_HELP = "A video, a stack, a folder of frames, a URL, a V4L2 device, or sim:SEED."
MODEL_HELP = "The detector: a shipped model's name, or a path."
NUC_HELP = "The correction: default, unicd, none, or the path of a calibration or a model."
Model = Annotated[str, Option(help=MODEL_HELP)]
Nuc = Annotated[str, Option(help=NUC_HELP)]
DEVICE_HELP = "Where detection runs. `torch` is the GPU's engine on the CPU."
OnDevice = Annotated[Device, Option(help=DEVICE_HELP)]
SWEEP_HELP = "On a CPU, how often the whole frame is searched. 0 is in every frame."
Sweep = Annotated[float, Option(min=0, max=1, help=SWEEP_HELP)]
MinScore = Annotated[float, Option(min=0, max=1, help="Leave out weaker detections.")]

Server = Annotated[str, Option(envvar="IRWATCH_SERVER", metavar="HOST:PORT", help="The service.")]
TokenFile = Annotated[
    Path | None, Option(envvar="IRWATCH_TOKEN_FILE", help="A file with your token.")
]
CaFile = Annotated[Path | None, Option(envvar="IRWATCH_CA_FILE", help="The service's ca.pem.")]
Cameras = Annotated[list[str] | None, Option("--camera", help="Only this camera; may be repeated.")]
Labels = Annotated[list[str] | None, Option("--label", help="Only this label; may be repeated.")]

Profile = Annotated[str, Option(help="boson, lepton, infiray or plain.", show_default="auto")]
Raw = Annotated[
    str, Option(metavar="WxH:TYPE", help="A headerless file's layout: 640x512:gray16le.")
]
Rate = Annotated[
    float, Option(help="Frames a second, where there are no timestamps.", show_default="25")
]
Username = Annotated[str, Option(help="For a network camera.")]
PasswordFile = Annotated[
    Path | None, Option(help=f"A file with its password; or set {PASSWORD_VARIABLE}.")
]
CameraCa = Annotated[str, Option(metavar="FILE", help="What signed its certificate, or `none`.")]
SetupFile = Annotated[
    Path | None, Option(metavar="FILE", help="YAML with a pose, zones and rules.")
]


def read_setup_file(path: Path | None) -> CameraSetup | None:
    if path is None:
        return None
    from irwatch.site.setup import read_setup

    return read_setup(path).as_message()


source_options = functools.partial(
    options.source_options, password=os.environ.get(PASSWORD_VARIABLE, "")
)
