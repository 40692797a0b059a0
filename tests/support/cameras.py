"""Network cameras on loopback."""

import base64
import contextlib
import hashlib
import http.server
import itertools
import socket
import subprocess
import threading
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import cv2
import yaml
from numpy.typing import NDArray

from orchestrator.settings.credentials import make_credentials
from tests.support.tools import find_tool, wait_for
from tests.support.video import RATE
from workers.children import free_port, spawn, stop

MEDIAMTX = find_tool("mediamtx")

USERNAME, PASSWORD = "admin", "p@ss:/#%1"

# As typed, as in a URL, and as in a header, with or without the colon.
FORMS = ["p@ss", "p%40ss", "/#%1", "YWRtaW46cEBz"]

# mediamtx turns away every password with a colon.
RTSP_PASSWORD = PASSWORD.replace(":", "")


@contextlib.contextmanager
def broadcast(clip: Path, url: str, container: str, transport: str = "tcp") -> Iterator[None]:
    """Sends the clip over and over, in real time."""
    ended = threading.Event()

    def send() -> None:
        options = {"rtsp_transport": transport, "pkt_size": "1316", "flush_packets": "1"}
        with (
            contextlib.suppress(av.FFmpegError),  # The server was stopped.
            av.open(str(clip)) as source,
            av.open(url, "w", container, container_options=options) as target,
        ):
            stream = target.add_stream_from_template(source.streams.video[0])
            packets = [(bytes(each), each.is_keyframe) for each in source.demux() if each.size]
            for number, (data, is_key) in enumerate(itertools.cycle(packets)):
                if ended.wait(1 / RATE):
                    return
                packet = av.Packet(data)
                packet.stream, packet.time_base, packet.is_keyframe = (
                    stream,
                    Fraction(1, RATE),
                    is_key,
                )
                packet.pts = packet.dts = number
                target.mux(packet)

    sender = threading.Thread(target=send, daemon=True)
    sender.start()
    try:
        yield
    finally:
        ended.set()
        sender.join()


class RtspServer:
    """mediamtx, which anyone may publish to, and only USERNAME may read."""

    def __init__(self, folder: Path, transport: str = "tcp") -> None:
        self._transport, rtp = transport, free_port("127.0.0.1") & ~1
        self.port, self.tls_port = free_port("127.0.0.1"), free_port("127.0.0.1")
        self.keys, self._config = folder / "camera-keys", folder / "mediamtx.yml"
        make_credentials(self.keys, [])
        hashed = (
            "sha256:" + base64.b64encode(hashlib.sha256(RTSP_PASSWORD.encode()).digest()).decode()
        )
        settings = {
            **dict.fromkeys(["rtmp", "hls", "webrtc", "srt"], False),
            "rtspAddress": f"127.0.0.1:{self.port}",
            "rtspsAddress": f"127.0.0.1:{self.tls_port}",
            "rtspTransports": [transport],
            "rtpAddress": f"127.0.0.1:{rtp}",
            "rtcpAddress": f"127.0.0.1:{rtp + 1}",
            "rtspEncryption": "optional" if transport == "tcp" else "no",
            "rtspServerKey": str(self.keys / "server.key"),
            "rtspServerCert": str(self.keys / "server.pem"),
            "authInternalUsers": [
                {"user": "any", "permissions": [{"action": "publish"}]},
                {"user": USERNAME, "pass": hashed, "permissions": [{"action": "read"}]},
            ],
            "paths": {"all_others": {}},
        }
        self._config.write_text(yaml.safe_dump(settings))

    @contextlib.contextmanager
    def showing(self, clip: Path) -> Iterator[None]:
        """At /live."""

        def listens() -> bool:
            with socket.socket() as probe:
                last = self.tls_port if self._transport == "tcp" else self.port
                return probe.connect_ex(("127.0.0.1", last)) == 0

        server = spawn(
            [str(MEDIAMTX), str(self._config)], stdout=subprocess.DEVNULL, cwd=self._config.parent
        )
        try:
            wait_for(listens, 10)
            with broadcast(clip, f"rtsp://127.0.0.1:{self.port}/live", "rtsp", self._transport):
                yield
        finally:
            stop(server)


@contextlib.contextmanager
def mjpeg_server(
    frames: Sequence[NDArray[Any]],
    rate: float = RATE,
    port: int = 0,
    requests: list[str] | None = None,
) -> Iterator[int]:
    """Yields its port. /private needs the password, and /away redirects to a file.

    It adds the path of each request to `requests`.
    """
    jpegs = [cv2.imencode(".jpg", each)[1].tobytes() for each in frames]
    login = "Basic " + base64.b64encode(f"{USERNAME}:{PASSWORD}".encode()).decode()
    ended = threading.Event()

    class Camera(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if requests is not None:
                requests.append(self.path)
            if self.path.startswith("/away"):
                return self._answer(302, "Location", "file:" + self.path.removeprefix("/away"))
            if self.path == "/private" and self.headers["Authorization"] != login:
                return self._answer(401, "WWW-Authenticate", 'Basic realm="camera"')
            self._answer(200, "Content-Type", "multipart/x-mixed-replace; boundary=frame")
            with contextlib.suppress(OSError):
                for jpeg in itertools.takewhile(
                    lambda _: not ended.wait(1 / rate), itertools.cycle(jpegs)
                ):
                    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
                    self.wfile.write(head % len(jpeg) + jpeg + b"\r\n")
            return None

        def _answer(self, status: int, header: str, value: str) -> None:
            self.send_response(status)
            self.send_header(header, value)
            self.end_headers()

        def log_message(self, format: str, *args: object) -> None:
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", port), Camera) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            ended.set()
            server.shutdown()
