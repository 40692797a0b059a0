"""Sends an event by webhook or by MQTT. Returning means that the receiver has it."""

import contextlib
import hashlib
import hmac
import http.client
import json
import ssl
import time
from collections.abc import Callable, Iterator
from typing import Any, Protocol
from urllib.parse import quote, urlsplit

from paho.mqtt import client as mqtt
from paho.mqtt.enums import CallbackAPIVersion

from irwatch.errors import BadInputError
from irwatch.results.json_form import as_json
from irwatch.util.files import require
from irwatch.v1.alerts_pb2 import AlertEvent
from orchestrator.settings.alerts import Broker, Receiver, Webhook
from orchestrator.settings.credentials import MIN_SECRET_LENGTH

TIMEOUT_SECONDS = 5

Send = Callable[[AlertEvent], None]


class Sender(Protocol):
    name: str  # For people.
    key: str  # Under which its progress is stored.

    def connected(self) -> contextlib.AbstractContextManager[Send]:
        """Every failure is an OSError."""


class WebhookSender:
    """It follows no redirect and uses no proxy, so it contacts only the given address."""

    def __init__(self, settings: Webhook) -> None:
        self._url = urlsplit(settings.url.get_secret_value())
        self.name, self.key = settings.name, _digest(self._url.geturl())
        self._secret, self._tls = settings.read_secret().encode(), _tls(settings)
        if len(self._secret) < MIN_SECRET_LENGTH:
            raise BadInputError(
                f"{settings.secret_file} must hold at least {MIN_SECRET_LENGTH} characters"
            )

    def connected(self) -> contextlib.AbstractContextManager[Send]:
        return contextlib.nullcontext(self._post)

    def _post(self, event: AlertEvent) -> None:
        url, body, now = self._url, _body(event), b"%d" % time.time()
        signature = hmac.new(self._secret, now + b"." + body, "sha256").hexdigest()
        headers = {
            "Content-Type": "application/json",
            "X-Irwatch-Event-Id": event.event_id,
            "X-Irwatch-Timestamp": now.decode(),
            "X-Irwatch-Signature": f"sha256={signature}",
        }
        connection = (
            http.client.HTTPSConnection(url.netloc, timeout=TIMEOUT_SECONDS, context=self._tls)
            if self._tls
            else http.client.HTTPConnection(url.netloc, timeout=TIMEOUT_SECONDS)
        )
        with contextlib.closing(connection):
            try:
                target = (url.path or "/") + (url.query and f"?{url.query}")
                connection.request("POST", target, body, headers)
                status = connection.getresponse().status
            except http.client.HTTPException:
                raise ConnectionError("it did not answer in HTTP") from None
        if not 200 <= status < 300:
            raise ConnectionError(f"it answered with status {status}")


class MqttSender:
    """MQTT 5, since in 3.1.1 a broker acknowledges even what it refuses."""

    def __init__(self, settings: Broker) -> None:
        self._settings, self._url = settings, urlsplit(settings.url.get_secret_value())
        self.name, self.key = settings.name, _digest(f"{settings.name}/{settings.topic}")
        self._password, self._tls = settings.read_password(), _tls(settings)

    @contextlib.contextmanager
    def connected(self) -> Iterator[Send]:
        client = mqtt.Client(CallbackAPIVersion.VERSION2, protocol=mqtt.MQTTv5)
        answers: list[Any] = []
        client.on_connect = client.on_publish = lambda *given: answers.append(given[3])
        client.connect_timeout = TIMEOUT_SECONDS
        if self._settings.username:
            client.username_pw_set(self._settings.username, self._password)
        if self._tls:
            client.tls_set_context(self._tls)

        def await_answer() -> None:
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while not answers:
                if (client.loop() or time.monotonic() > deadline) and not answers:
                    raise ConnectionError("it hung up, or did not answer")
            if (answer := answers.pop()).is_failure:
                raise ConnectionError(f"it answered: {answer}")

        def publish(event: AlertEvent) -> None:
            # Encoded, a camera's ID is one level and has no wildcard.
            topic = f"{self._settings.topic.rstrip('/')}/{quote(event.alert.camera_id, safe='')}"
            client.publish(topic, _body(event), qos=1)
            await_answer()

        port = self._url.port or (8883 if self._tls else 1883)
        # Long enough for a slow handshake; paho waits for one as long as this.
        client.connect(self._url.hostname or "", port, keepalive=2 * TIMEOUT_SECONDS)
        try:
            await_answer()
            yield publish
        finally:
            client.disconnect()


def _body(event: AlertEvent) -> bytes:
    return json.dumps(as_json(event)).encode()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _tls(settings: Receiver) -> ssl.SSLContext | None:
    if not settings.name.startswith(("https:", "mqtts:")):
        return None
    try:
        return ssl.create_default_context(cafile=settings.ca_file and require(settings.ca_file))
    except ssl.SSLError:
        raise BadInputError(f"{settings.ca_file} holds no PEM certificate") from None
