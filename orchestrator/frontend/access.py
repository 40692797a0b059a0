"""Who may call what."""

import contextlib
import hashlib
import logging
import time
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import grpc

from irwatch.errors import BadInputError, ForbiddenError, IrwatchError, UnauthenticatedError
from irwatch.util.files import read_tokens, require
from orchestrator.frontend.sessions import Sessions
from orchestrator.settings.credentials import MIN_SECRET_LENGTH, Credentials
from orchestrator.settings.service import Settings, is_loopback

log = logging.getLogger(__name__)

RELOAD_SECONDS = 0.25
# Beside "Bearer TOKEN", the console's side gives this and its cookie.
SESSION = "Session"


class Role(IntEnum):
    """Each may do all that those before it may."""

    READER = 0
    GUARD = 1  # Reviews alerts.
    ADMIN = 2


# In this order, so that a token in several has the highest role.
TOKEN_FILES = {"read.token": Role.READER, "guard.token": Role.GUARD, "admin.token": Role.ADMIN}
REFUSALS = {
    Role.READER: "this token is read-only",
    Role.GUARD: "this token may review alerts, but may not change the setup",
}


class Caller(NamedTuple):
    role: Role
    name: str = ""
    token_digest: str = ""


def check_access(settings: Settings) -> None:
    if not settings.credentials and not is_loopback(settings.host):
        raise IrwatchError(
            f"off loopback, on {settings.host}, the service needs TLS and tokens: "
            "make them with `irwatch credentials DIR`, and pass --credentials DIR"
        )
    if settings.credentials:
        _server_credentials(Credentials(settings.credentials))
        for name, role in TOKEN_FILES.items():
            path = settings.credentials / name
            tokens = read_tokens(require(path)) if role != Role.GUARD or path.exists() else ()
            if any(len(token) < MIN_SECRET_LENGTH for token in tokens):
                raise BadInputError(
                    f"each line of {path} must begin with a token of at least "
                    f"{MIN_SECRET_LENGTH} characters"
                )


class Access:
    """With credentials, every connection uses TLS and every call needs a token."""

    def __init__(self, settings: Settings, sessions: Sessions) -> None:
        self.sessions, self._folder = sessions, settings.credentials
        self.tls = _server_credentials(Credentials(self._folder)) if self._folder else None
        self._callers: dict[str, Caller] = {}
        self._reload_due = 0.0

    def check(self, authorization: str, needed: Role = Role.READER) -> Caller:
        if self._folder is None:
            return Caller(Role.ADMIN)
        kind, secret, *_ = *authorization.split(), "", ""
        # A table is looked up by digest, so the time that this takes tells nothing of a token.
        digest = self.sessions.token_of(secret) if kind == SESSION else _digest(secret)
        caller = (
            self._read_callers(self._folder).get(digest) if kind in (SESSION, "Bearer") else None
        )
        if caller is None:
            raise UnauthenticatedError("the token is missing or wrong")
        if caller.role < needed:
            raise ForbiddenError(REFUSALS[caller.role])
        return caller

    def _read_callers(self, folder: Path) -> dict[str, Caller]:
        """A file that cannot be read lets nobody in."""
        if (now := time.monotonic()) >= self._reload_due:
            callers = {}
            for file, role in TOKEN_FILES.items():
                with contextlib.suppress(OSError):
                    for token, name in read_tokens(folder / file).items():
                        if len(token) >= MIN_SECRET_LENGTH:
                            callers[_digest(token)] = Caller(role, name, _digest(token))
            if self._reload_due and callers != self._callers:
                log.info("the tokens have changed: there are now %d", len(callers))
            self._callers, self._reload_due = callers, now + RELOAD_SECONDS
        return self._callers


def _server_credentials(credentials: Credentials) -> grpc.ServerCredentials:
    files = (credentials.tls.key, credentials.tls.certificate)
    key, certificate = (require(each).read_bytes() for each in files)
    return grpc.ssl_server_credentials([(key, certificate)])


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
