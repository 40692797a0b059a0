"""Calls the console's HTTP side."""

import contextlib
import http.client
import json

from websockets.sync.client import connect

NORTH = "<b>north</b> /?#\"'&%2F"

JSON = {"Content-Type": "application/json"}


def fetch(front, path, body=None, headers=(), tls=None):
    connection = (
        http.client.HTTPSConnection("127.0.0.1", front.http_port, context=tls)
        if tls
        else http.client.HTTPConnection("127.0.0.1", front.http_port)
    )
    with contextlib.closing(connection):
        connection.request("GET" if body is None else "POST", path, body, dict(headers))
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        return response


@contextlib.contextmanager
def stream(front, method, request, **options):
    address = f"{'wss' if 'ssl' in options else 'ws'}://127.0.0.1:{front.http_port}/api/{method}"
    with connect(address, proxy=None, **options) as socket:
        socket.send(json.dumps(request))
        yield socket


def next_preview(socket):
    while isinstance(message := socket.recv(30), str):
        assert message == "{}"
        socket.send("")
    end = 4 + int.from_bytes(message[:4])
    return json.loads(message[4:end]), message[end:]
