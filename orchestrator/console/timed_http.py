"""Uvicorn waits for a request for ever, so idle connections would use up the descriptors."""

import asyncio
from typing import Any, ClassVar

from uvicorn.protocols.http.h11_impl import H11Protocol

REQUEST_SECONDS = 10
# Past this many that have yet to send a whole request, the oldest is closed.
MAX_WAITING = 500


class TimedHttp(H11Protocol):
    _waiting: ClassVar[dict["TimedHttp", asyncio.TimerHandle]] = {}

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._await_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def handle_events(self) -> None:
        super().handle_events()
        is_answering = self.cycle and not (self.cycle.more_body or self.cycle.response_complete)
        if is_answering or self.transport.get_protocol() is not self:  # Or it is now a WebSocket.
            self._stop_waiting()

    def on_response_complete(self) -> None:
        self._await_request()
        super().on_response_complete()

    def _await_request(self) -> None:
        self._stop_waiting()
        if len(self._waiting) >= MAX_WAITING:
            next(iter(self._waiting))._give_up()
        self._waiting[self] = self.loop.call_later(REQUEST_SECONDS, self._give_up)

    def _stop_waiting(self) -> None:
        if timer := self._waiting.pop(self, None):
            timer.cancel()

    def _give_up(self) -> None:
        self._stop_waiting()
        self.transport.close()
