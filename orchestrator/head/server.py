"""The head's own gRPC server, which only front ends call."""

import contextlib
import functools
import hmac
import logging
import secrets
import socket
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import grpc
import redis
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from irwatch.client.rpc import SERVER_OPTIONS, status_code
from irwatch.errors import IrwatchError
from irwatch.limits import MAX_CALLS
from irwatch.v1.head_pb2 import HeadAddress
from orchestrator.head.client import ANSWERED, HEAD_METHODS
from orchestrator.settings.credentials import make_certificates

log = logging.getLogger(__name__)

Methods = Mapping[str, Callable[[Any], Message]]


def own_address(redis_client: Any) -> str:
    """The address from which this machine reaches Redis, or empty if that is a Unix socket.

    Front ends reach the same Redis, so that is most likely where they can reach the head.
    """
    place = redis_client.get_connection_kwargs()
    if "path" in place:
        return ""
    with socket.create_connection((place["host"], place.get("port", 6379)), 2) as probe:
        return probe.getsockname()[0]


@contextlib.contextmanager
def serving(methods: Methods, host: str, folder: Path) -> Iterator[HeadAddress]:
    """On any free port of `host`, with TLS; or without a host, in the private `folder`."""
    address = HeadAddress(token=secrets.token_hex(32))
    server = grpc.server(ThreadPoolExecutor(MAX_CALLS), options=SERVER_OPTIONS)
    for name, method in methods.items():
        described = HEAD_METHODS[name]
        handler: Any = grpc.unary_unary_rpc_method_handler(
            functools.partial(_answer, name, method, address.token),
            GetMessageClass(described.input_type).FromString,
            GetMessageClass(described.output_type).SerializeToString,
        )
        service = described.containing_service.full_name
        server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(service, {name: handler})]
        )
    if host:
        address.authority, certificate, key = make_certificates([])
        host = f"[{host}]" if ":" in host else host
        port = server.add_secure_port(
            f"{host}:0", grpc.ssl_server_credentials([(key, certificate)])
        )
        address.target = f"{host}:{port}"
    else:
        address.target = f"unix:{folder / 'head.sock'}"
        server.add_insecure_port(address.target)
    server.start()
    try:
        yield address
    finally:
        server.stop(grace=None).wait()


def _answer(
    name: str, method: Callable[[Any], Message], token: str, request: Message, context: Any
) -> Message:
    given = dict(context.invocation_metadata()).get("token", "")
    if not hmac.compare_digest(given.encode(), token.encode()):
        return context.abort(grpc.StatusCode.UNAUTHENTICATED, "the head's token is wrong")
    try:
        return method(request)
    except (redis.RedisError, sqlite3.Error) as error:
        failure = grpc.StatusCode.UNAVAILABLE, f"the store cannot be used: {str(error)[-200:]}"
    except IrwatchError as error:
        failure = status_code(error), str(error)[:1000]
    except Exception:
        log.exception("%s failed", name)
        failure = grpc.StatusCode.INTERNAL, "the service's log has the cause"
    context.set_trailing_metadata([(ANSWERED, "")])
    return context.abort(*failure)
