"""Failures that the user can act on. Each message is one line that names its cause."""

# How a camera's notice begins when it has lost what it knew.
DAMAGED_STATE = "its saved state was damaged"


class IrwatchError(Exception):
    """The base of every expected failure. Commands print it without a traceback."""


class BadInputError(IrwatchError):
    """A file, frame or argument is malformed."""


class NotFoundError(IrwatchError):
    """A file, camera or track does not exist."""


class DuplicateError(IrwatchError):
    """The name is taken."""


class ForbiddenError(IrwatchError):
    """The caller may not do this."""


class UnauthenticatedError(IrwatchError):
    """The caller gave no valid token."""


class LimitError(IrwatchError):
    """A stated limit would be passed."""


class UnavailableError(IrwatchError):
    """A part of the service is down. The same request may work later."""
