"""Says in plain words what to do about a camera that cannot be opened."""

import contextlib
import errno
import re
import socket
import ssl
from urllib.parse import urlsplit

import av

from irwatch.sources.address import is_device

PORTS = {"rtsp": 554, "rtsps": 322, "http": 80, "https": 443}
ANSWER_SECONDS = 2
_UNREACHABLE = "check its address, and that it is powered and on this network"
NETWORK_ADVICE = {
    errno.ECONNREFUSED: "nothing listens there, so check the port, and that its stream is on",
    errno.EHOSTUNREACH: _UNREACHABLE,
    errno.ENETUNREACH: _UNREACHABLE,
    errno.EIO: "check the spelling of its host name",
    errno.EADDRINUSE: "another camera or program has that port",
}
DEVICE_ADVICE = {
    errno.ENOENT: "check that it is plugged in",
    errno.EACCES: "add the service's user to the group `video`",
    errno.EBUSY: "another camera or program has it open",
}


def explain(url: str, error: av.FFmpegError) -> str:
    """The error's own text holds the password. Only its `strerror` is safe."""
    advice = (DEVICE_ADVICE if is_device(url) else NETWORK_ADVICE).get(error.errno or 0)
    if url.startswith(("rtsps", "https")) and error.errno in (errno.EIO, errno.EACCES):
        advice = "if its certificate is its own, see --camera-ca"
    elif isinstance(error, av.HTTPNotFoundError):
        advice = "it has no stream at that path, so look that up in its manual"
    elif isinstance(error, av.InvalidDataError | ValueError) and not is_device(url):
        advice = "that address gives no video stream; it may be the camera's web page"
    return f"{error.strerror}; {advice}" if advice else str(error.strerror)


def login_advice(url: str, ca_file: str) -> str:
    """FFmpeg knows only MD5 digests, and fails on others as on a wrong password."""
    with contextlib.suppress(OSError, ValueError):
        if found := re.search(
            rb'algorithm="?(SHA-[0-9-]+)', _challenge(url, ca_file), re.IGNORECASE
        ):
            return (
                f"it asks for a {found[1].decode().rstrip('-').upper()} digest, which cannot be "
                "given, so set its digest algorithm to MD5 alone"
            )
    return "check its username and password"


def _challenge(url: str, ca_file: str) -> bytes:
    """The head of its answer to a request with no login, which no camera counts as a wrong one."""
    parts = urlsplit(url)
    place, target = parts.netloc.rpartition("@")[2], parts._replace(scheme="", netloc="").geturl()
    request = (
        f"DESCRIBE {parts.scheme}://{place}{target} RTSP/1.0\r\nCSeq: 1\r\n\r\n"
        if parts.scheme.startswith("rtsp")
        else f"GET {target or '/'} HTTP/1.0\r\nHost: {place}\r\n\r\n"
    )
    address = (parts.hostname or "", parts.port or PORTS[parts.scheme])
    with contextlib.ExitStack() as stack:
        connection = stack.enter_context(socket.create_connection(address, ANSWER_SECONDS))
        if parts.scheme.endswith("s"):
            tls = ssl.create_default_context(cafile=(ca_file != "none" and ca_file) or None)
            if ca_file == "none":
                tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
            connection = stack.enter_context(
                tls.wrap_socket(connection, server_hostname=address[0])
            )
        connection.sendall(request.encode())
        head = b""
        while b"\r\n\r\n" not in head and len(head) < 8192 and (more := connection.recv(8192)):
            head += more
        return head
