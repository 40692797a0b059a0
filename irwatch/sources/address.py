"""Network cameras' addresses, and keeping their passwords out of sight."""

import re
from urllib.parse import quote, unquote

from irwatch.errors import BadInputError

SCHEMES = ("rtsp", "rtsps", "http", "https", "udp")
MAX_RETRY_SECONDS = 5
_DEVICE = re.compile(r"/dev/(video\d+|v4l/by-(id|path)/[^/]+)")
_ENCODED = re.compile(r"([^%@:/#?]|%[0-9a-fA-F]{2})*")
# Some cameras take their password in the path or the query.
_SECRET = re.compile(r"((?:pass|pwd|pas|token|secret|key|auth)\w*=)[^&]*", re.IGNORECASE)


def is_url(name: str) -> bool:
    return "://" in name


def is_device(name: str) -> bool:
    return bool(_DEVICE.fullmatch(name))


def is_live(name: str) -> bool:
    return is_url(name) or is_device(name)


def retry_seconds(failures: int) -> float:
    """How long a live camera is left alone after this many failures in a row."""
    return min(0.5 * 2.0 ** min(failures, 10), MAX_RETRY_SECONDS)


def shown(name: str) -> str:
    """A source's name for people and logs."""
    if not is_url(name):
        return name
    scheme, _, _, place = _parts(name)
    return scheme + "://" + _SECRET.sub(r"\1***", place)


def full_url(name: str, username: str = "", password: str = "") -> str:
    """As FFmpeg needs it. What is given apart from the URL wins."""
    scheme, own_username, own_password, place = _parts(name)
    if scheme not in SCHEMES:
        raise BadInputError(f"a camera's URL starts with one of {', '.join(SCHEMES)}")
    if not place.partition("/")[0] or not place.isprintable() or " " in place:
        raise BadInputError("the camera's URL has no host, or has a space or a control character")
    login = (username or own_username, password or own_password)
    before = ":".join(quote(each, safe="") for each in login) + "@" if any(login) else ""
    return f"{scheme}://{before}{place}"


def _parts(url: str) -> tuple[str, str, str, str]:
    """People paste passwords as they are, so all before the last @ is the login."""
    scheme, _, rest = url.strip().partition("://")
    login, _, place = rest.rpartition("@")
    username, _, password = login.partition(":")
    username, password = (
        unquote(each) if _ENCODED.fullmatch(each) else each for each in (username, password)
    )
    return scheme.lower() if scheme.isalpha() else "", username, password, place
