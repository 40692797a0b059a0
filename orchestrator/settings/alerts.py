"""The `alerts` part of the settings. docs/alerts.md describes each key."""

from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, model_validator

from irwatch.results.json_form import as_json
from irwatch.site.events import KINDS, TARGET
from irwatch.site.rules import DEFAULT_RULES
from irwatch.site.setup import Rule, Rules, Setup
from irwatch.sources.address import HIDDEN
from irwatch.util.config import Section
from irwatch.util.files import read_password
from irwatch.v1 import setup_pb2
from orchestrator.settings.credentials import MIN_SECRET_LENGTH

MAX_RECEIVERS = 16
TOPIC = r"^[^#+$\x00-\x1f][^#+\x00-\x1f]{0,200}$"


class Endpoint(Section):
    url: SecretStr  # Its path may be a secret.
    ca_file: Path | None = None

    @property
    def name(self) -> str:
        """For people and logs."""
        address = urlsplit(self.url.get_secret_value())
        return f"{address.scheme}://{address.netloc}"

    def _check_url(self, *schemes: str) -> None:
        url = self.url.get_secret_value()
        if any(isinstance(v, SecretStr) and v.get_secret_value().endswith(HIDDEN) for _, v in self):
            raise ValueError(f"an export hides its secrets as {HIDDEN}: write them in again")
        if "@" in url.partition("//")[2].partition("/")[0]:
            raise ValueError("its URL takes no login")
        try:
            address = urlsplit(url)
            is_sound = address.scheme in schemes and address.hostname and address.port != 0
        except ValueError:  # Its text would show a part of the URL.
            is_sound = False
        if not (is_sound and url.isascii() and url.isprintable()) or " " in url:
            raise ValueError(f"its URL is {' or '.join(schemes)}://HOST[:PORT], in ASCII")


class Receiver(Endpoint):
    """Of alerts."""

    escalation: bool = False  # It hears only of those that nobody has acknowledged.
    every_camera: bool = False  # It also hears of those that follow another camera's.


class Webhook(Receiver):
    secret: SecretStr = SecretStr("")
    secret_file: Path | None = None
    heartbeat_seconds: float | None = Field(default=None, ge=1, le=86_400)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        self._check_url("http", "https")
        if not self.secret_file and len(self.secret) < MIN_SECRET_LENGTH:
            raise ValueError(
                f"give a secret of {MIN_SECRET_LENGTH} characters or more, or a secret_file"
            )
        return self

    def read_secret(self) -> str:
        return read_password(self.secret_file) or self.secret.get_secret_value()


class MqttLogin(Endpoint):
    username: str = ""
    password: SecretStr = SecretStr("")
    password_file: Path | None = None

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        self._check_url("mqtt", "mqtts")
        return self

    def read_password(self) -> str:
        return read_password(self.password_file) or self.password.get_secret_value()


class Broker(Receiver, MqttLogin):
    topic: str = Field(default="irwatch/alerts", pattern=TOPIC)
    availability_topic: str | None = Field(default=None, pattern=TOPIC)


class AlertSettings(Section):
    rules: Rules = Field(default=[Rule(**as_json(each)) for each in DEFAULT_RULES])
    camera_seconds: float = Field(default=5, ge=0, le=86_400)
    send_replays: bool = False
    escalate_seconds: float = Field(default=60, ge=0, le=86_400)
    escalate_kinds: tuple[Annotated[str, Field(pattern=f"^({'|'.join(KINDS)})$")], ...] = (TARGET,)
    console_url: str = Field(default="", pattern=r"^(https?://[^\s?#@]+)?$")
    webhooks: tuple[Webhook, ...] = Field(default=(), max_length=MAX_RECEIVERS)
    mqtt: tuple[Broker, ...] = Field(default=(), max_length=MAX_RECEIVERS)

    @property
    def rule_messages(self) -> list[setup_pb2.Rule]:
        # Not validated as a setup, for these may name any camera's zones.
        return list(Setup.model_construct(rules=self.rules).as_message().rules)
