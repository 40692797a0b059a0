"""Network cameras' addresses, and keeping their passwords out of sight."""

import re
from urllib.parse import quote, unquote

from irwatch.errors import BadInputError

SCHEMES = ("rtsp", "rtsps", "http", "https", "udp", "onvif")
HIDDEN = "***"  # In place of a secret.
MAX_RETRY_SECONDS = 5
# Many cameras lock a client out after a few wrong passwords.
LOGIN_REFUSED = "it refused the login"
FIRST_LOGIN_SECONDS, MAX_LOGIN_SECONDS = 120, 1800
_DEVICE = re.compile(r"/dev/(video\d+|v4l/by-(id|path)/[^/]+)")
_ENCODED = re.compile(r"([^%@:/#?]|%[0-9a-fA-F]{2})*")
# Some cameras take their password in the query or the path, under any name.
_SECRET = re.compile(r"([?#=;]).*", re.DOTALL)
# As a login, this is more likely a path and the start of a secret that has an @.
_HOST_AND_QUERY = re.compile(r"([^/]*@)?[\w.\[\]-]+(:\d+)?(/[^@]*=|\?[^@]*=).*", re.DOTALL)


def is_url(name: str) -> bool:
    return "://" in name


def is_device(name: str) -> bool:
    return bool(_DEVICE.fullmatch(name))


def is_live(name: str) -> bool:
    return is_url(name) or is_device(name)


def retry_seconds(failures: int, reason: str) -> float:
    """How long a live camera is left alone after this many failures in a row, and then this one."""
    if LOGIN_REFUSED in reason:
        return min(FIRST_LOGIN_SECONDS * 2.0 ** min(failures, 10), MAX_LOGIN_SECONDS)
    return min(0.5 * 2.0 ** min(failures, 10), MAX_RETRY_SECONDS)


def shown(name: str) -> str:
    """A source's name for people and logs."""
    if not is_url(name):
        return name
    scheme, _, _, place = _parts(name)
    if _is_ambiguous(name):
        return f"{scheme}://{HIDDEN}"
    return scheme + "://" + _SECRET.sub(rf"\1{HIDDEN}", place)


def full_url(name: str, username: str = "", password: str = "") -> str:
    """As FFmpeg needs it. What is given apart from the URL wins."""
    scheme, own_username, own_password, place = _parts(name)
    if scheme not in SCHEMES:
        raise BadInputError(f"a camera's URL starts with one of {', '.join(SCHEMES)}")
    if not place.partition("/")[0] or not place.isprintable() or " " in place:
        raise BadInputError("the camera's URL has no host, or has a space or a control character")
    if _is_ambiguous(name):
        raise BadInputError(
            "the camera's URL has an @ after its path or query: write that one as %40, "
            "or give the password apart from the URL"
        )
    login = (username or own_username, password or own_password)
    before = ":".join(quote(each, safe="") for each in login) + "@" if any(login) else ""
    return f"{scheme}://{before}{place}"


def without_login(name: str) -> tuple[str, str, str]:
    """The source, and the username and the password that it had."""
    if not is_url(name) or _is_ambiguous(name):
        return name, "", ""
    scheme, username, password, place = _parts(name)
    return f"{scheme}://{place}", username, password


def _is_ambiguous(url: str) -> bool:
    return bool(_HOST_AND_QUERY.fullmatch(url.strip().partition("://")[2].rpartition("@")[0]))


def _parts(url: str) -> tuple[str, str, str, str]:
    """People paste passwords as they are, so all before the last @ is the login."""
    scheme, _, rest = url.strip().partition("://")
    login, _, place = rest.rpartition("@")
    username, _, password = login.partition(":")
    username, password = (
        unquote(each) if _ENCODED.fullmatch(each) else each for each in (username, password)
    )
    return scheme.lower() if scheme.isalpha() else "", username, password, place
