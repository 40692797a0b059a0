"""One WatchPreviews call."""

import threading
from collections.abc import Iterator
from typing import Any

import redis

from irwatch.errors import BadInputError, LimitError
from irwatch.limits import MAX_WATCHED
from irwatch.v1.service_pb2 import WatchPreviewsRequest, WatchPreviewsResponse
from orchestrator.frontend.fanout import TICK_SECONDS
from workers.ledger.ledger import Ledger


def watch_previews(
    ledger: Ledger, request: WatchPreviewsRequest
) -> Iterator[WatchPreviewsResponse | None]:
    if not request.camera_ids:
        raise BadInputError("name the cameras to watch")
    if len(request.camera_ids) > MAX_WATCHED:
        raise LimitError(f"a call watches at most {MAX_WATCHED} cameras")
    subscription = ledger.redis.pubsub(ignore_subscribe_messages=True)
    subscription.subscribe(*(ledger.preview_channel(n, request.detail) for n in request.camera_ids))
    newest = _Newest(subscription)
    try:
        while True:
            data = newest.take()
            response = WatchPreviewsResponse()
            response.preview.ParseFromString(data)
            yield response if data else None
    finally:
        newest.is_over = True


class _Newest:
    """Reads in a thread, so that a slow caller leaves no backlog in Redis or here."""

    def __init__(self, subscription: Any) -> None:
        self.is_over = False
        self._waiting: dict[bytes, bytes] = {}
        self._news = threading.Condition()
        self._failure: redis.RedisError | None = None
        threading.Thread(target=self._read, args=(subscription,), daemon=True).start()

    def take(self) -> bytes:
        """The preview of the camera that has waited longest, or nothing after a moment."""
        with self._news:
            if self._news.wait_for(lambda: self._waiting, TICK_SECONDS):
                return self._waiting.pop(next(iter(self._waiting)))
        if self._failure:
            raise self._failure
        return b""

    def _read(self, subscription: Any) -> None:
        try:
            with subscription:
                while not self.is_over:
                    if message := subscription.get_message(timeout=TICK_SECONDS):
                        with self._news:
                            self._waiting[message["channel"]] = message["data"]
                            self._news.notify()
        except redis.RedisError as error:
            self._failure = error
