"""A camera on a mount, as ONVIF's Core, Media and PTZ specifications describe one."""

import base64
import contextlib
import datetime
import hashlib
import http.server
from types import SimpleNamespace
from xml.etree import ElementTree

from tests.support.isolation import serving

USERNAME, PASSWORD = "operator", "p<a>ss & word"
ROOT = "http://www.onvif.org/"
DEVICE, MEDIA, PTZ = f"{ROOT}ver10/device/wsdl", f"{ROOT}ver10/media/wsdl", f"{ROOT}ver20/ptz/wsdl"
PATHS = {DEVICE: "/onvif/device_service", MEDIA: "/media", PTZ: "/ptz"}
# Like many a camera behind a router, it gives an address that nobody reaches. Its clock is wrong.
OWN_HOST, CLOCK_ERROR = "camera.invalid", datetime.timedelta(hours=-7)


@contextlib.contextmanager
def onvif_camera(rtsp_port=554):
    """Yields its port and its position, which a test may change."""
    camera = SimpleNamespace(pan=0.0, tilt=0.0, zoom=0.0, refusals=0)

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            envelope = ElementTree.fromstring(self.rfile.read(int(self.headers["Content-Length"])))
            [request] = envelope.find("{http://www.w3.org/2003/05/soap-envelope}Body")
            space, name = request.tag[1:].split("}")
            assert self.path == PATHS[space]
            if name == "GetSystemDateAndTime" or _is_signed(envelope):
                answer = _answer(camera, name, request, rtsp_port)
                status, body = 200, f'<{name}Response xmlns="{space}">{answer}</{name}Response>'
            else:
                camera.refusals += 1
                status, body = 400, "<e:Fault><e:Value>ter:NotAuthorized</e:Value></e:Fault>"
            self.send_response(status)
            self.end_headers()
            spaces = (
                f'xmlns:e="http://www.w3.org/2003/05/soap-envelope" xmlns:tt="{ROOT}ver10/schema"'
            )
            self.wfile.write(f"<e:Envelope {spaces}><e:Body>{body}</e:Body></e:Envelope>".encode())

        def log_message(self, *_):
            pass

    with serving(Handler) as camera.port:
        yield camera


def _now():
    return datetime.datetime.now(datetime.UTC) + CLOCK_ERROR


def _is_signed(envelope):
    name, password, nonce, created = (
        envelope.findtext(f".//{{*}}UsernameToken/{{*}}{each}", "")
        for each in ("Username", "Password", "Nonce", "Created")
    )
    digest = hashlib.sha1(base64.b64decode(nonce) + (created + PASSWORD).encode()).digest()
    is_right = (name, base64.b64decode(password)) == (USERNAME, digest)
    return is_right and abs(datetime.datetime.fromisoformat(created) - _now()).total_seconds() < 5


def _tags(**values):
    return "".join(f"<tt:{name}>{value}</tt:{name}>" for name, value in values.items())


def _answer(camera, name, request, rtsp_port):
    now, token = _now(), request.findtext("{*}ProfileToken")
    match name:
        case "GetSystemDateAndTime":
            time = _tags(Hour=now.hour, Minute=now.minute, Second=now.second)
            both = _tags(Time=time, Date=_tags(Year=now.year, Month=now.month, Day=now.day))
            return f"<SystemDateAndTime>{_tags(UTCDateTime=both)}</SystemDateAndTime>"
        case "GetCapabilities":
            media, ptz = (_tags(XAddr=f"http://{OWN_HOST}{PATHS[each]}") for each in (MEDIA, PTZ))
            return f"<Capabilities>{_tags(Media=media, PTZ=ptz)}</Capabilities>"
        case "GetProfiles":
            profiles = {"live": "thermal", "day": "visible"}.items()
            return "".join(f'<Profiles token="{t}">{_tags(Name=n)}</Profiles>' for t, n in profiles)
        case "GetStreamUri":
            return f"<MediaUri>{_tags(Uri=f'rtsp://{OWN_HOST}:{rtsp_port}/{token}')}</MediaUri>"
        case "GetStatus":
            turn = f'<tt:PanTilt x="{camera.pan}" y="{camera.tilt}"/><tt:Zoom x="{camera.zoom}"/>'
            return f"<PTZStatus>{_tags(Position=turn)}</PTZStatus>"
        case "AbsoluteMove":
            turn, zoom = (request.find(f"{{*}}Position/{{*}}{e}") for e in ("PanTilt", "Zoom"))
            camera.pan, camera.tilt = float(turn.get("x")), float(turn.get("y"))
            camera.zoom = camera.zoom if zoom is None else float(zoom.get("x"))
            return ""
