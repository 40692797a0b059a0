"""The few calls of ONVIF that find a camera's stream, and read and move its mount."""

import base64
import datetime
import hashlib
import http.client
import secrets
import urllib.error
import urllib.request
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit, urlunsplit
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from irwatch.errors import BadInputError, UnavailableError
from irwatch.sources.address import LOGIN_REFUSED, full_url, shown, without_login

TIMEOUT_SECONDS, MAX_ANSWER_BYTES = 4, 2**21
ROOT = "http://www.onvif.org/"
SERVICES = {"Device": "ver10/device/wsdl", "Media": "ver10/media/wsdl", "PTZ": "ver20/ptz/wsdl"}
# Every device that can be pointed has these: pan and tilt from -1 to 1, and zoom from 0 to 1.
GENERIC = f"{ROOT}ver10/tptz/PanTiltSpaces/PositionGenericSpace"
GENERIC_ZOOM = f"{ROOT}ver10/tptz/ZoomSpaces/PositionGenericSpace"
DEGREES = f"{ROOT}ver10/tptz/PanTiltSpaces/SphericalPositionSpaceDegrees"
WSS = "http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-"
STREAM_SETUP = (
    "<StreamSetup><tt:Stream>RTP-Unicast</tt:Stream>"
    "<tt:Transport><tt:Protocol>RTSP</tt:Protocol></tt:Transport></StreamSetup>"
)


class Position(NamedTuple):
    pan: float
    tilt: float
    zoom: float | None = None
    is_in_degrees: bool = False


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: object) -> None:
        return None


class OnvifCamera:
    """`onvif://HOST[:PORT][/PATH][?profile=NAME]`. Its login goes to that host alone."""

    def __init__(self, url: str, username: str = "", password: str = "") -> None:
        """Checks the address, but does not connect."""
        self.name = shown(url)
        bare, self._username, self._password = without_login(full_url(url, username, password))
        try:
            self._address = urlsplit(bare)
            self._address.port  # noqa: B018
        except ValueError:
            raise BadInputError(f"{self.name} has no valid host and port") from None
        self._paths = {"Device": self._address.path.rstrip("/") or "/onvif/device_service"}
        self._token, self._skew = "", datetime.timedelta()

    def stream_url(self) -> str:
        """On the same host, for a camera behind a router names an address that nobody reaches."""
        profile = self._profile()
        given = self._call("Media", "GetStreamUri", STREAM_SETUP + profile).findtext(".//{*}Uri")
        try:
            stream = urlsplit((given or "").strip())
            port = f":{stream.port}" if stream.port else ""
        except ValueError:
            stream, port = urlsplit(""), ""
        if stream.scheme not in ("rtsp", "rtsps"):
            raise UnavailableError(f"{self.name}: it names no RTSP stream")
        host = self._address.hostname or ""
        url = urlunsplit(stream._replace(netloc=(f"[{host}]" if ":" in host else host) + port))
        return full_url(url, self._username, self._password)

    def position(self) -> Position:
        answer = self._call("PTZ", "GetStatus", self._profile())
        turn, zoom = (answer.find(f".//{{*}}Position/{{*}}{each}") for each in ("PanTilt", "Zoom"))
        try:
            if turn is None or turn.get("space", GENERIC) not in (GENERIC, DEGREES):
                raise ValueError
            is_generic = zoom is not None and zoom.get("space", GENERIC_ZOOM) == GENERIC_ZOOM
            level = float(zoom.get("x", "")) if zoom is not None and is_generic else None
            return Position(
                float(turn.get("x", "")),
                float(turn.get("y", "")),
                level,
                turn.get("space") == DEGREES,
            )
        except ValueError:
            raise UnavailableError(f"{self.name}: it does not say where it points") from None

    def move_to(self, position: Position) -> None:
        space = DEGREES if position.is_in_degrees else GENERIC
        parts = f'<tt:PanTilt x="{position.pan:.5f}" y="{position.tilt:.5f}" space="{space}"/>'
        if position.zoom is not None:
            parts += f'<tt:Zoom x="{position.zoom:.4f}" space="{GENERIC_ZOOM}"/>'
        self._call("PTZ", "AbsoluteMove", f"{self._profile()}<Position>{parts}</Position>")

    def _profile(self) -> str:
        if not self._token:
            self._read_clock()
            services = self._call("Device", "GetCapabilities", "<Category>All</Category>")
            for name in ("Media", "PTZ"):
                if address := services.findtext(f".//{{*}}Capabilities/{{*}}{name}/{{*}}XAddr"):
                    self._paths[name] = urlsplit(address.strip()).path
            profiles = self._call("Media", "GetProfiles").findall(".//{*}Profiles")
            names = {each.get("token", ""): each.findtext("{*}Name", "") for each in profiles}
            [wanted] = parse_qs(self._address.query).get("profile", [""])[:1]
            self._token = next((t for t, name in names.items() if wanted in ("", t, name)), "")
            if not self._token:
                known = ", ".join(names.values())[:200] or "none"
                raise BadInputError(f"{self.name} has no such profile; it has: {known}")
        return f"<ProfileToken>{escape(self._token)}</ProfileToken>"

    def _read_clock(self) -> None:
        """A login is refused unless it bears the camera's own time."""
        answer = self._call("Device", "GetSystemDateAndTime", is_signed=False)
        names = ("Year", "Month", "Day", "Hour", "Minute", "Second")
        texts = [answer.findtext(f".//{{*}}UTCDateTime/*/{{*}}{each}", "") for each in names]
        try:
            own = datetime.datetime(*map(int, texts), tzinfo=datetime.UTC)  # type: ignore[misc, arg-type]
            self._skew = own - datetime.datetime.now(datetime.UTC)
        except ValueError:
            self._skew = datetime.timedelta()

    def _call(
        self, service: str, name: str, body: str = "", is_signed: bool = True
    ) -> ElementTree.Element:
        if service not in self._paths:
            raise UnavailableError(f"{self.name}: it has no {service} service")
        space = ROOT + SERVICES[service]
        envelope = (
            f'<s:Envelope xmlns:s="http://www.w3.org/2003/05/soap-envelope" '
            f'xmlns:tt="{ROOT}ver10/schema">'
            f"<s:Header>{self._signature() if is_signed and self._username else ''}</s:Header>"
            f'<s:Body><{name} xmlns="{space}">{body}</{name}></s:Body></s:Envelope>'
        )
        url = f"http://{self._address.netloc}{self._paths[service]}"
        kind = f'application/soap+xml; charset=utf-8; action="{space}/{name}"'
        logins = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        logins.add_password(None, url, self._username, self._password)
        digest = urllib.request.HTTPDigestAuthHandler(logins)
        # It then tries once, and not five times: a camera locks out.
        digest.retried = 5  # type: ignore[attr-defined]
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), _NoRedirects, digest)
        try:
            request = urllib.request.Request(url, envelope.encode(), {"Content-Type": kind})
            with opener.open(request, timeout=TIMEOUT_SECONDS) as response:
                return ElementTree.fromstring(response.read(MAX_ANSWER_BYTES))
        except urllib.error.HTTPError as error:
            is_refused = error.code in (401, 403) or b"NotAuthorized" in error.read(
                MAX_ANSWER_BYTES
            )
            reason = LOGIN_REFUSED if is_refused else f"it answered {name} with status {error.code}"
        except OSError as error:
            reason = str(getattr(error, "reason", error))
        except (ElementTree.ParseError, http.client.HTTPException, ValueError):
            reason = "it does not answer in ONVIF"
        raise UnavailableError(f"{self.name}: {reason}")

    def _signature(self) -> str:
        """WS-Security's UsernameToken, with a digest in place of the password."""
        nonce, now = secrets.token_bytes(16), datetime.datetime.now(datetime.UTC) + self._skew
        created = f"{now:%Y-%m-%dT%H:%M:%SZ}"
        digest = hashlib.sha1(nonce + created.encode() + self._password.encode()).digest()
        return (
            f'<Security xmlns="{WSS}wssecurity-secext-1.0.xsd"><UsernameToken>'
            f"<Username>{escape(self._username)}</Username>"
            f'<Password Type="{WSS}username-token-profile-1.0#PasswordDigest">'
            f"{base64.b64encode(digest).decode()}</Password>"
            f"<Nonce>{base64.b64encode(nonce).decode()}</Nonce>"
            f'<Created xmlns="{WSS}wssecurity-utility-1.0.xsd">{created}</Created>'
            "</UsernameToken></Security>"
        )
