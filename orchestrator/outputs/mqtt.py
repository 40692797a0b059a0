"""Sends events or tracks to a broker, and keeps it told whether the service is watching.

MQTT 5, since in 3.1.1 a broker acknowledges even what it refuses.
"""

import contextlib
import json
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, urlsplit

from paho.mqtt import client as mqtt
from paho.mqtt.enums import CallbackAPIVersion

from irwatch.results.json_form import as_json
from irwatch.v1.alerts_pb2 import AlertEvent
from orchestrator.outputs.sender import TIMEOUT_SECONDS, RefusedError, digest, tls_for
from orchestrator.outputs.tracks import Picture
from orchestrator.settings.alerts import Broker, MqttLogin, Receiver
from orchestrator.settings.world import TrackBroker

ONLINE, OFFLINE = "online", "offline"
# In place of a camera's ID, which has no @ once it is encoded.
SERVICE = "@service"
# The broker publishes the will after one and a half of these without a sign of life. That may be
# after the next connection has said that it is online, so that is said again as often.
KEEPALIVE_SECONDS = 2 * TIMEOUT_SECONDS


class _Connection:
    """To a broker, with a last will on `availability` if that is given."""

    def __init__(self, settings: MqttLogin, availability: str = "") -> None:
        self._settings, self._url = settings, urlsplit(settings.url.get_secret_value())
        self._password, self._tls = settings.read_password(), tls_for(settings)
        self.settings: object = (settings, self._password)
        self._availability = availability
        self._client: mqtt.Client | None = None
        self._answers: list[Any] = []
        self._has_will, self._said, self._say_due = False, "", 0.0

    def close(self) -> None:
        """Without a goodbye, so that the broker publishes the will."""
        if self._client and (connection := self._client.socket()):
            connection.close()
        self._client, self._said = None, ""

    @contextlib.contextmanager
    def _connected(self) -> Iterator[mqtt.Client]:
        try:
            yield self._client or self._connect()
        except OSError as error:
            if not isinstance(error, RefusedError):
                self.close()
            raise

    def _connect(self) -> mqtt.Client:
        """A broker that forbids the will's topic must still get the alerts."""
        with contextlib.suppress(RefusedError):
            return self._attempt(has_will=bool(self._availability))
        try:
            return self._attempt(has_will=False)
        except RefusedError as error:  # It is no answer to an event.
            raise ConnectionError(str(error)) from None

    def _attempt(self, has_will: bool) -> mqtt.Client:
        self.close()
        client = self._client = mqtt.Client(CallbackAPIVersion.VERSION2, protocol=mqtt.MQTTv5)
        self._answers, self._has_will = [], has_will
        client.on_connect = client.on_publish = lambda *given: self._answers.append(given[3])
        client.connect_timeout = TIMEOUT_SECONDS
        if has_will:
            client.will_set(self._availability, OFFLINE, qos=1, retain=True)
        if self._settings.username:
            client.username_pw_set(self._settings.username, self._password)
        if self._tls:
            client.tls_set_context(self._tls)
        port = self._url.port or (8883 if self._tls else 1883)
        client.connect(self._url.hostname or "", port, KEEPALIVE_SECONDS)
        self._await_answer(client)
        return client

    def _await_answer(self, client: mqtt.Client) -> None:
        deadline, answers = time.monotonic() + TIMEOUT_SECONDS, self._answers
        while not answers:
            if (client.loop() or time.monotonic() > deadline) and not answers:
                raise ConnectionError("it hung up, or did not answer")
        if (answer := answers.pop()).is_failure:
            raise RefusedError(f"it answered: {answer}")


class MqttSender(_Connection):
    def __init__(self, settings: Broker) -> None:
        self._topic = settings.topic.rstrip("/")
        super().__init__(settings, settings.availability_topic or f"{self._topic}-availability")
        self.name, self.key = settings.name, digest(f"{settings.name}/{settings.topic}")
        self.receiver: Receiver = settings

    def send(self, event: AlertEvent) -> None:
        # Encoded, a camera's ID is one level and has no wildcard.
        topic = f"{self._topic}/{quote(event.alert.camera_id, safe='') or SERVICE}"
        with self._connected() as client:
            client.publish(topic, json.dumps(as_json(event)), qos=1)
            self._await_answer(client)

    def report(self, is_ready: bool) -> None:
        state = ONLINE if is_ready else OFFLINE
        with self._connected() as client:
            if client.loop(0):
                raise ConnectionError("it hung up")
            if not self._has_will:
                self.close()
                raise RefusedError(f"it refuses a last will on {self._availability}")
            if state != self._said or time.monotonic() > self._say_due:
                client.publish(self._availability, state, qos=1, retain=True)
                self._await_answer(client)
                self._said, self._say_due = state, time.monotonic() + KEEPALIVE_SECONDS


class MqttTracks(_Connection):
    """Each message replaces the last, so none is retained."""

    def __init__(self, settings: TrackBroker) -> None:
        super().__init__(settings)
        self.name, self.rate = f"the broker for tracks at {settings.name}", settings.rate
        self._topic, self._was_empty = settings.topic, False

    def update(self, picture: Picture) -> None:
        situation = picture.situation
        is_empty = not (situation.fixes or situation.sightings)
        with self._connected() as client:
            if client.loop(0):
                raise ConnectionError("it hung up")
            if not (is_empty and self._was_empty):
                # With an answer, so that a refusal shows, and nothing piles up for a slow broker.
                client.publish(self._topic, json.dumps(as_json(situation)), qos=1)
                self._await_answer(client)
        self._was_empty = is_empty
