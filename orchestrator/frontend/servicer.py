"""Puts the API on gRPC."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

import grpc
from google.protobuf.message import Message

from irwatch.client.rpc import status_code
from irwatch.errors import IrwatchError
from irwatch.v1.service_pb2 import PushRequest, PushResponse
from orchestrator.frontend.api import METHODS, Api
from orchestrator.frontend.push import PushCall

Context = grpc.ServicerContext


class Servicer:
    def __init__(self, api: Api) -> None:
        self._api = api

    def __getattr__(self, method: str) -> Any:
        answer = self._stream if METHODS[method].server_streaming else self._call
        return functools.partial(answer, method)

    def Push(self, requests: Iterator[PushRequest], context: Context) -> Iterator[PushResponse]:
        api = self._api
        responses = PushCall(api.ledger, api.fanout, requests, context).responses()
        with _status_codes(context):
            yield from api.guarded("Push", _authorization(context), responses)

    def _call(self, method: str, request: Message, context: Context) -> Message:
        with _status_codes(context):
            return self._api.call(method, request, _authorization(context))

    def _stream(self, method: str, request: Message, context: Context) -> Iterator[Message]:
        with _status_codes(context):
            for response in self._api.stream(method, request, _authorization(context)):
                if response is not None:
                    yield response
                elif not context.is_active():
                    return


def _authorization(context: Context) -> str:
    return str(dict(context.invocation_metadata()).get("authorization", ""))


@contextlib.contextmanager
def _status_codes(context: Context) -> Iterator[None]:
    try:
        yield
    except IrwatchError as error:
        context.abort(status_code(error), str(error)[:1000])
