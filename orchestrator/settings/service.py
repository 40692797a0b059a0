"""The service's settings. docs/service.md describes each key."""

import ipaddress
import os
import socket
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PositiveFloat, PositiveInt, model_validator

from irwatch import defaults
from irwatch.errors import BadInputError
from irwatch.limits import MAX_CAMERAS, MAX_NAME_LENGTH
from irwatch.site.setup import Areas
from irwatch.util.config import Section, read_yaml, validate
from orchestrator.settings.alerts import AlertSettings
from orchestrator.settings.cameras import SiteCameras
from orchestrator.settings.credentials import Credentials
from orchestrator.settings.world import MapSettings, OutputSettings
from workers.stages.table import STAGES
from workers.transport.connection import TlsFiles, tcp_url

# Child processes get their settings here: unlike a command line, it is private to the user.
ENVIRONMENT_KEY = "IRWATCH_SETTINGS"
# In a file, these are relative to its folder.
PATH_KEYS = (
    "data_dir",
    "media_dir",
    "credentials",
    "password_file",
    "secret_file",
    "ca_file",
    "cert_file",
    "key_file",
    "picture",
)

Port = Annotated[int, Field(ge=0, le=65535)]
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
RedisUrl = Annotated[str, Field(pattern=r"^((rediss?|unix)://.+)?$")]


class Bounds(Section):
    min: PositiveInt = 1
    max: PositiveInt = 64

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min > self.max:
            raise ValueError("min is greater than max")
        return self


class Retention(Section):
    days: PositiveFloat = 30
    gigabytes: PositiveFloat = 10
    clip_gigabytes: float = Field(default=10, ge=0)
    # How many results a subscriber can fall behind before it gets a gap notice.
    live_results: PositiveInt = 100_000

    @property
    def redis_bytes(self) -> int:
        """For the durable Redis's files, beside the history's."""
        return max(2**20, int(self.gigabytes * 1e9 / 4))


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "irwatch"


class Settings(Section):
    name: str = Field(default="", max_length=MAX_NAME_LENGTH)  # Of the site, for reports.
    host: str = "127.0.0.1"
    port: Port = defaults.PORT
    http_port: Port | None = None
    http_hosts: tuple[str, ...] = ()
    log_format: Literal["text", "json"] | None = None
    data_dir: Folder = Field(default_factory=_default_data_dir)
    media_dir: Folder | None = None
    credentials: Folder | None = None
    model: str = defaults.MODEL
    nuc: str = defaults.NUC
    device: defaults.Device = defaults.Device.AUTO
    sweep_seconds: float = Field(default=defaults.SWEEP_SECONDS, ge=0, le=1)
    gpu_share: float = Field(default=0.45, gt=0, le=1)
    nvdec: bool = False
    retention: Retention = Retention()
    # Without the key, the cameras that were declared before stay as they are.
    cameras: SiteCameras | None = Field(default=None, max_length=MAX_CAMERAS, exclude=True)

    alerts: AlertSettings = Field(default=AlertSettings(), exclude=True)
    outputs: OutputSettings = Field(default=OutputSettings(), exclude=True)
    map: MapSettings = Field(default=MapSettings(), exclude=True)
    # Without the key, those that were drawn or declared before stay.
    areas: Areas | None = Field(default=None, exclude=True)

    ray_address: str = Field(default="", pattern=r"^(|auto|[^/]+:[0-9]{1,5})$")
    redis_url: RedisUrl = ""
    frame_redis_url: RedisUrl = ""
    cluster_ip: str = ""
    ray_port: Port = 6380
    redis_port: int = Field(default=6381, ge=1, le=65535)
    cluster_tls: bool | None = None  # By default, wherever there is a `cluster_ip`.
    cpus: int | None = Field(default=None, ge=0)
    gpus: int | None = Field(default=None, ge=0)
    pools: dict[Annotated[str, Field(pattern=f"^({'|'.join(STAGES)})$")], Bounds] = Field(
        default_factory=dict
    )
    nodes: Bounds = Bounds()

    @model_validator(mode="after")
    def _cluster_has_secrets(self) -> Self:
        if (self.cluster_ip or self.cluster_tls) and not self.credentials:
            raise ValueError("a cluster needs --credentials; `irwatch credentials` makes them")
        return self

    @property
    def media(self) -> Path:
        return self.media_dir or self.data_dir / "media"

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def cluster_tls_files(self) -> TlsFiles | None:
        """For Redis. They are Ray's too if `cluster_tls` itself is set."""
        is_on = bool(self.cluster_ip) if self.cluster_tls is None else self.cluster_tls
        if not (is_on and self.credentials):
            return None
        return replace(Credentials(self.credentials).tls, names_nodes=bool(self.cluster_tls))

    def with_own_ray(self) -> Self:
        """For a process that starts its Ray node, and so decides whether that has TLS."""
        if not (self.cluster_ip and self.credentials) or self.cluster_tls is False:
            return self
        if self.cluster_ip not in Credentials(self.credentials).hosts():
            raise BadInputError(
                f"the certificate in {self.credentials} is not for {self.cluster_ip}: make new "
                "credentials with a --host for each node, or pass --no-cluster-tls everywhere"
            )
        return self.model_copy(update={"cluster_tls": True})

    @property
    def redis_password(self) -> str:
        return (
            Credentials(self.credentials).secrets("redis.password")[0] if self.credentials else ""
        )

    @property
    def cluster_redis_url(self) -> str:
        """Where a head at `cluster_ip` has its own durable Redis."""
        return self.cluster_ip and tcp_url(
            self.cluster_ip, self.redis_port, self.redis_password, self.cluster_tls_files
        )

    def as_environment(self) -> dict[str, str]:
        return {ENVIRONMENT_KEY: self.model_dump_json()}

    @classmethod
    def from_environment(cls) -> Self:
        return cls.model_validate_json(os.environ[ENVIRONMENT_KEY])


def load_settings(file: Path | None, **options: Any) -> Settings:
    """The file's settings, overridden by the options that were given."""
    values = read_yaml(file) if file else {}
    if file:
        _resolve_paths(values, file.parent, depth=3)
    given = {key: value for key, value in options.items() if value is not None}
    return validate(Settings, values | given, file or "serve")


def _resolve_paths(part: object, folder: Path, depth: int) -> None:
    if isinstance(part, dict):
        for key in PATH_KEYS:
            if isinstance(part.get(key), str):
                part[key] = folder / os.path.expanduser(part[key])  # noqa: PTH111
    if depth and isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            _resolve_paths(each, folder, depth - 1)


def is_loopback(host: str) -> bool:
    try:
        found = socket.getaddrinfo(host, None)
    except (OSError, UnicodeError):
        raise BadInputError(f"the host {host!r} is unknown") from None
    return all(ipaddress.ip_address(entry[4][0]).is_loopback for entry in found)
