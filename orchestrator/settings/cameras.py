"""The cameras that a settings file declares."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, SecretStr

from irwatch.errors import BadInputError
from irwatch.site.setup import Setup
from irwatch.sources.options import source_options
from irwatch.v1.service_pb2 import AddCameraRequest


class SiteCamera(Setup):
    id: Annotated[str, AfterValidator(str.strip)]
    source: SecretStr = SecretStr("")  # `locate` and `align` need none.
    realtime: bool = False
    loop: bool = False
    calibration: str = ""
    profile: str = ""
    raw: str = ""
    rate: float = Field(default=0, ge=0)
    username: str = ""
    password: SecretStr = SecretStr("")
    password_file: Path | None = None
    camera_ca: str = ""

    def as_request(self) -> AddCameraRequest:
        if not self.source:
            raise BadInputError(f"camera {self.id!r} has no source")
        options = source_options(
            **self.model_dump(
                include={"profile", "raw", "rate", "username", "password_file", "camera_ca"}
            ),
            password=self.password.get_secret_value(),
        )
        return AddCameraRequest(
            camera_id=self.id,
            source=self.source.get_secret_value(),
            realtime=self.realtime,
            loop=self.loop,
            calibration=self.calibration,
            options=options,
            setup=self.as_message(),
        )


def _distinct(cameras: tuple[SiteCamera, ...]) -> tuple[SiteCamera, ...]:
    seen = set()
    for camera in cameras:
        if camera.id in seen:
            raise ValueError(f"the id {camera.id[:40]!r} is there twice")
        seen.add(camera.id)
    return cameras


SiteCameras = Annotated[tuple[SiteCamera, ...], AfterValidator(_distinct)]
