"""The API's streams over WebSockets.

The client sends its request, then one acknowledgement for each message. A response is only taken
from the API when there is room for it, so a slow browser gets the newest pictures and no backlog.
"""

import asyncio
import contextlib
import json
import threading
import time
from collections.abc import Iterator
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from irwatch.errors import IrwatchError, LimitError
from irwatch.results.json_form import as_json
from irwatch.v1.service_pb2 import WatchPreviewsRequest, WatchPreviewsResponse
from irwatch.v1.types_pb2 import Preview
from orchestrator.console.messages import failure, parse_request
from orchestrator.console.session import authorization
from orchestrator.frontend.api import Api

MAX_STREAMS = 128
REQUEST_SECONDS = 10
# A quiet stream sends {} this often, so that a browser can tell it from a dead one.
HEARTBEAT_SECONDS = 2
# Unacknowledged messages. Previews have one for each camera instead.
WINDOW = 64
PICTURES = ("corrected", "raw", "bias")


class Streams:
    def __init__(self, api: Api) -> None:
        self._api, self._open = api, 0

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        with contextlib.suppress(WebSocketDisconnect, TimeoutError):
            try:
                # First, so that strangers cannot use up the streams.
                await asyncio.to_thread(self._api.admit, authorization(socket))
                with self._counted():
                    await self._relay(socket)
            except IrwatchError as error:
                await socket.send_json(failure(error))
                await socket.close()

    @contextlib.contextmanager
    def _counted(self) -> Iterator[None]:
        if self._open >= MAX_STREAMS:
            raise LimitError(f"the console serves at most {MAX_STREAMS} streams at once")
        self._open += 1
        try:
            yield
        finally:
            self._open -= 1

    async def _relay(self, socket: WebSocket) -> None:
        method = socket.path_params["method"]
        text = await asyncio.wait_for(_receive(socket), REQUEST_SECONDS)
        request = parse_request(method, text, streaming=True)
        window = len(request.camera_ids) if isinstance(request, WatchPreviewsRequest) else WINDOW
        window = 1 if method == "SubscribeTargets" else window  # Only the newest is of use.
        relay = _Relay(self._api.stream(method, request, authorization(socket)), max(1, window))
        sending = asyncio.create_task(relay.send_to(socket))
        acknowledging = asyncio.create_task(relay.take_acknowledgements(socket))
        try:
            await asyncio.wait([sending, acknowledging], return_when=asyncio.FIRST_COMPLETED)
        finally:
            relay.stop()
            sending.cancel()
            acknowledging.cancel()
        for outcome in await asyncio.gather(acknowledging, sending, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome


class _Relay:
    """Runs a blocking stream on a thread of its own, at the client's pace."""

    def __init__(self, responses: Iterator[Any], window: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._outbox: asyncio.Queue[str | bytes | Exception] = asyncio.Queue()
        self._room, self._unacknowledged, self._stopped = threading.Semaphore(window), 0, False
        threading.Thread(target=self._run, args=(responses,), daemon=True).start()

    async def send_to(self, socket: WebSocket) -> None:
        while True:
            message = await self._outbox.get()
            if isinstance(message, Exception):
                raise message
            self._unacknowledged += 1
            if isinstance(message, bytes):
                await socket.send_bytes(message)
            else:
                await socket.send_text(message)

    async def take_acknowledgements(self, socket: WebSocket) -> None:
        while True:
            await _receive(socket)
            if self._unacknowledged:
                self._unacknowledged -= 1
                self._room.release()

    def stop(self) -> None:
        self._stopped = True
        self._room.release()

    def _run(self, responses: Iterator[Any]) -> None:
        sent = time.monotonic()
        try:
            self._room.acquire()
            for response in responses:
                if self._stopped:
                    return
                if response is not None or time.monotonic() > sent + HEARTBEAT_SECONDS:
                    self._loop.call_soon_threadsafe(self._outbox.put_nowait, _encode(response))
                    self._room.acquire()
                    sent = time.monotonic()
        except Exception as error:
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, error)


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


def _encode(response: Any) -> str | bytes:
    if isinstance(response, WatchPreviewsResponse):
        return _pack(response.preview)
    return json.dumps({} if response is None else as_json(response))


def _pack(preview: Preview) -> bytes:
    """A JSON header after its length, then the JPEGs whose sizes it gives."""
    pictures = [getattr(preview, name) for name in PICTURES]
    fields = {
        "result": as_json(preview.result),
        "sizes": [len(each) for each in pictures],
        "bias_low": preview.bias_low,
        "bias_high": preview.bias_high,
    }
    header = json.dumps(fields).encode()
    return b"".join([len(header).to_bytes(4, "big"), header, *pictures])
