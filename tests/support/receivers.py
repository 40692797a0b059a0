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
def broker(port, received, availability=None, config=None):
    """Mosquitto, with a subscriber. Without a configuration it listens only on loopback."""
    options = ["-c", str(config)] if config else ["-p", str(port)]
    server = spawn([needed("mosquitto"), *options], stderr=subprocess.DEVNULL)
    listener, subscribed = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2), threading.Event()
    topics = ["irwatch/alerts/+"] + ["irwatch/alerts-availability"] * (availability is not None)

    def on_message(_, __, message):
        if message.topic.endswith("-availability"):
            availability.append(message.payload.decode())
        else:
            received.append(json.loads(message.payload) | {"topic": message.topic})

    listener.on_connect = lambda *_: listener.subscribe([(each, 1) for each in topics])
    listener.on_subscribe = lambda *_: subscribed.set()
    listener.on_message = on_message
    listener.connect_async("127.0.0.1", port)
    listener.loop_start()
    try:
        assert subscribed.wait(30)
        yield
    finally:
        listener.disconnect()
        stop(server)
