"""The `map` and `outputs` parts of the settings. docs/fusion.md and docs/outputs.md have them."""

from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, model_validator

from irwatch.site.setup import FieldOfView, Metres, Place
from irwatch.util.config import Section
from irwatch.util.files import read_password
from orchestrator.settings.alerts import MAX_RECEIVERS, TOPIC, Endpoint, MqttLogin


class MapSettings(Section):
    range: float = Field(default=1000, ge=10, le=50_000)
    ground_altitude: Metres | None = None
    geoid_height: float = Field(default=0, ge=-120, le=120)
    picture: Path | None = None
    north_west: Place | None = None
    south_east: Place | None = None

    @model_validator(mode="after")
    def _picture_has_corners(self) -> Self:
        top, bottom = self.north_west, self.south_east
        if self.picture and not (top and bottom):
            raise ValueError("a picture needs its corners, north_west and south_east")
        if (
            top
            and bottom
            and not (top.latitude > bottom.latitude and top.longitude != bottom.longitude)
        ):
            raise ValueError(
                "north_west must lie north and west of south_east, as [latitude, longitude]"
            )
        return self


class Stream(Endpoint):
    """A receiver of tracks over TCP, or TLS."""

    rate: float = Field(default=2, ge=0.1, le=10)
    cert_file: Path | None = None
    key_file: Path | None = None

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        self._check_url("tcp", "tls", "ssl")
        if not urlsplit(self.url.get_secret_value()).port:
            raise ValueError("its URL needs a port")
        return self


class TrackBroker(MqttLogin):
    topic: str = Field(default="irwatch/tracks", pattern=TOPIC)
    rate: float = Field(default=2, ge=0.1, le=10)


class Mount(Section):
    """An ONVIF camera that pans and tilts."""

    camera: str = ""  # Its ID, if irwatch watches it too.
    url: SecretStr = SecretStr("")
    username: str = ""
    password: SecretStr = SecretStr("")
    password_file: Path | None = None
    place: Place | None = None
    heading: float = Field(default=0, ge=-360, le=360)  # At a pan of 0.
    # The degrees at the ends of its own scales: at -1 and 1, and at a zoom of 0 and 1.
    pan_range: tuple[float, float] = (-180, 180)
    tilt_range: tuple[float, float] = (-90, 90)
    fov_range: tuple[FieldOfView, FieldOfView] | None = None
    follow: bool = False

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if not (self.camera or (self.url.get_secret_value() and self.place)):
            raise ValueError("give the `camera` that it is, or its `url` and its `place`")
        if self.url.get_secret_value():
            Endpoint(url=self.url)._check_url("onvif")
        if self.pan_range[0] == self.pan_range[1] or self.tilt_range[0] == self.tilt_range[1]:
            raise ValueError("a range has two different ends")
        return self

    def read_password(self) -> str:
        return read_password(self.password_file) or self.password.get_secret_value()


class OutputSettings(Section):
    cot: tuple[Stream, ...] = Field(default=(), max_length=MAX_RECEIVERS)
    sapient: tuple[Stream, ...] = Field(default=(), max_length=MAX_RECEIVERS)
    mqtt: tuple[TrackBroker, ...] = Field(default=(), max_length=MAX_RECEIVERS)
    onvif: tuple[Mount, ...] = Field(default=(), max_length=4 * MAX_RECEIVERS)
