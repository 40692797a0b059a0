"""Sends events, and heartbeats, as signed HTTP requests."""

import contextlib
import hmac
import http.client
import importlib.metadata
import json
import secrets
import time
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlsplit

from irwatch.errors import BadInputError
from irwatch.results.json_form import as_json
from irwatch.v1.alerts_pb2 import AlertEvent
from orchestrator.outputs.sender import TIMEOUT_SECONDS, RefusedError, digest, tls_for
from orchestrator.settings.alerts import Receiver, Webhook
from orchestrator.settings.credentials import MIN_SECRET_LENGTH

USER_AGENT = f"irwatch/{importlib.metadata.version('irwatch')}"
# The statuses that find fault with the body. Others may be the receiver's own trouble.
FINAL_STATUSES = (400, 409, 413, 422)


class WebhookSender:
    """It follows no redirect and uses no proxy, so it contacts only the given address."""

    def __init__(self, settings: Webhook, summary: Callable[[], Mapping[str, Any]]) -> None:
        """`summary` gives what a heartbeat says."""
        self._url = urlsplit(settings.url.get_secret_value())
        self.name, self.key = settings.name, digest(self._url.geturl())
        self._secret, self._tls = settings.read_secret().encode(), tls_for(settings)
        if len(self._secret) < MIN_SECRET_LENGTH:
            raise BadInputError(
                f"{settings.secret_file} must hold at least {MIN_SECRET_LENGTH} characters"
            )
        self.receiver: Receiver = settings
        self.settings: object = (settings, self._secret)
        self._summary, self._interval, self._due = summary, settings.heartbeat_seconds, 0.0

    def send(self, event: AlertEvent) -> None:
        self._post(as_json(event))

    def report(self, is_ready: bool) -> None:
        if self._interval and is_ready and (now := time.monotonic()) >= self._due:
            heartbeat = {"event_id": f"{secrets.token_hex(10)}-heartbeat", "event": "heartbeat"}
            self._post(heartbeat | dict(self._summary()))
            self._due = max(self._due + self._interval, now + self._interval / 2)

    def close(self) -> None:
        pass

    def _post(self, fields: Mapping[str, Any]) -> None:
        url, body, now = self._url, json.dumps(fields).encode(), b"%d" % time.time()
        signature = hmac.new(self._secret, now + b"." + body, "sha256").hexdigest()
        headers = {
            "Content-Type": "application/json",
            "User-Agent": USER_AGENT,
            "X-Irwatch-Event-Id": fields["event_id"],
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
            raise RefusedError(f"it answered with status {status}", status in FINAL_STATUSES)
