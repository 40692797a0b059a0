"""What every way of sending events has in common."""

import hashlib
import ssl
from typing import Protocol

from irwatch.errors import BadInputError
from irwatch.util.files import require
from irwatch.v1.alerts_pb2 import AlertEvent
from orchestrator.settings.alerts import Endpoint, Receiver

TIMEOUT_SECONDS = 5


class RefusedError(ConnectionError):
    """The receiver has answered, and has not taken the event."""

    def __init__(self, answer: str, is_final: bool = False) -> None:
        """`is_final` says that the fault lies with this event, so that a retry is of no use."""
        super().__init__(answer)
        self.is_final = is_final


class Sender(Protocol):
    """It connects when it has to. Every failure is an OSError."""

    name: str  # For people.
    key: str  # Under which its progress is stored.
    receiver: Receiver
    settings: object  # With its secret. While this stays the same, it need not be replaced.

    def send(self, event: AlertEvent) -> None:
        """Returning means that the receiver has it."""

    def report(self, is_ready: bool) -> None:
        """Lets the receiver tell a quiet sky from a dead service. Call it about once a second."""

    def close(self) -> None: ...


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def tls_for(settings: Endpoint) -> ssl.SSLContext | None:
    if not settings.name.startswith(("https:", "mqtts:", "tls:", "ssl:")):
        return None
    try:
        return ssl.create_default_context(cafile=settings.ca_file and require(settings.ca_file))
    except ssl.SSLError:
        raise BadInputError(f"{settings.ca_file} holds no PEM certificate") from None
