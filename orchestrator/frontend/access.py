"""Who may call what."""

import hmac

import grpc

from irwatch.errors import ForbiddenError, IrwatchError, UnauthenticatedError
from irwatch.util.files import require
from orchestrator.settings.credentials import Credentials
from orchestrator.settings.service import Settings, is_loopback


def check_access(settings: Settings) -> None:
    if not settings.credentials and not is_loopback(settings.host):
        raise IrwatchError(
            f"off loopback, on {settings.host}, the service needs TLS and tokens: "
            "make them with `irwatch credentials DIR`, and pass --credentials DIR"
        )
    Access(settings)


class Access:
    """With credentials, every connection uses TLS and every call needs a token."""

    def __init__(self, settings: Settings) -> None:
        self.tls: grpc.ServerCredentials | None = None
        self._tokens: list[tuple[bytes, bool]] = []
        if settings.credentials:
            credentials = Credentials(settings.credentials)
            pair = (
                require(credentials.tls.key).read_bytes(),
                require(credentials.tls.certificate).read_bytes(),
            )
            self.tls = grpc.ssl_server_credentials([pair])
            for name, is_admin in (("admin.token", True), ("read.token", False)):
                self._tokens += [
                    (f"Bearer {token}".encode(), is_admin) for token in credentials.secrets(name)
                ]

    def check(self, authorization: str, changes: bool) -> None:
        if not self.is_admin(authorization) and changes:
            raise ForbiddenError("this token is read-only")

    def is_admin(self, authorization: str) -> bool:
        """Whether the caller may change things. A caller who may not even read is refused."""
        if self.tls is None:
            return True
        given = authorization.encode(errors="replace")
        roles = [is_admin for token, is_admin in self._tokens if hmac.compare_digest(given, token)]
        if not roles:
            raise UnauthenticatedError("the token is missing or wrong")
        return any(roles)
