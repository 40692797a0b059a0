"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from irwatch.defaults import Device

Json = Annotated[bool, Option("--json", help="Print JSON Lines rather than a table.")]
MODEL_HELP = "The detector: a shipped model's name, or a path."
NUC_HELP = "The correction: default, unicd, none, or the path of a calibration or a model."
Model = Annotated[str, Option(help=MODEL_HELP)]
Nuc = Annotated[str, Option(help=NUC_HELP)]
DEVICE_HELP = "Where detection runs. `torch` is the GPU's engine on the CPU."
OnDevice = Annotated[Device, Option(help=DEVICE_HELP)]
MinScore = Annotated[float, Option(min=0, max=1, help="Leave out weaker detections.")]

Server = Annotated[str, Option(envvar="IRWATCH_SERVER", metavar="HOST:PORT", help="The service.")]
TokenFile = Annotated[
    Path | None, Option(envvar="IRWATCH_TOKEN_FILE", help="A file with your token.")
]
CaFile = Annotated[Path | None, Option(envvar="IRWATCH_CA_FILE", help="The service's ca.pem.")]
Cameras = Annotated[list[str] | None, Option("--camera", help="Only this camera; may be repeated.")]
Labels = Annotated[list[str] | None, Option("--label", help="Only this label; may be repeated.")]
