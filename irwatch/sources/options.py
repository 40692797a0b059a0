"""A source's options, under the names that the commands and the site file give them."""

from pathlib import Path

from irwatch.util.files import read_password
from irwatch.v1.types_pb2 import SourceOptions


def source_options(
    profile: str = "",
    raw: str = "",
    rate: float = 0,
    username: str = "",
    password_file: Path | None = None,
    camera_ca: str = "",
    password: str = "",
) -> SourceOptions:
    """A password in the file wins."""
    return SourceOptions(
        profile=profile,
        raw=raw,
        frame_rate=rate,
        username=username,
        password=read_password(password_file) or password,
        ca_file=camera_ca,
    )
