"""A webhook and a broker, which keep the events that they get."""

import contextlib
import hmac
import http.server
import json
import subprocess
import threading

import paho.mqtt.client as mqtt

from tests.support.commands import needed
from tests.support.isolation import serving
from workers.children import spawn, stop

SECRET = "a secret of the test's own"


@contextlib.contextmanager
def webhook(port, received):
    class Receiver(http.server.BaseHTTPRequestHandler):
        statuses = iter([500, 302])

        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            signed = self.headers["X-Irwatch-Timestamp"].encode() + b"." + body
            expected = "sha256=" + hmac.new(SECRET.encode(), signed, "sha256").hexdigest()
            status = next(self.statuses, 204)
            if self.headers["X-Irwatch-Signature"] == expected and status == 204:
                received.append(json.loads(body) | {"path": self.path})
            self.send_response(status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with serving(Receiver, port):
        yield


@contextlib.contextmanager
def broker(port, received):
    """Mosquitto, with a subscriber. Without a configuration it listens only on loopback."""
    server = spawn([needed("mosquitto"), "-p", str(port)], stderr=subprocess.DEVNULL)
    listener, subscribed = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2), threading.Event()
    listener.on_connect = lambda *_: listener.subscribe("irwatch/alerts/+", qos=1)
    listener.on_subscribe = lambda *_: subscribed.set()
    listener.on_message = lambda _, __, m: received.append(
        json.loads(m.payload) | {"topic": m.topic}
    )
    listener.connect_async("127.0.0.1", port)
    listener.loop_start()
    try:
        assert subscribed.wait(30)
        yield
    finally:
        listener.disconnect()
        stop(server)
