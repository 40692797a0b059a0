"""How a front end calls the head."""

import functools
from typing import Any

import grpc
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from irwatch.client.rpc import CLIENT_OPTIONS, error_for
from irwatch.errors import LimitError, UnavailableError
from irwatch.v1 import head_pb2, service_pb2
from workers.ledger.keys import HEAD

HEAD_METHODS = {
    **service_pb2.DESCRIPTOR.services_by_name["IrwatchService"].methods_by_name,
    **head_pb2.DESCRIPTOR.services_by_name["HeadService"].methods_by_name,
}
# This trailer marks a failure as the head's own answer, and not as one of reaching it.
ANSWERED = "answered"
ANSWER_SECONDS = 30
MAX_REQUEST_BYTES = 2**21


def call_head(redis_client: Any, method: str, request: Message) -> Any:
    """Finds the head through the durable Redis each time, so a restarted one is found too."""
    payload = request.SerializeToString()
    if len(payload) > MAX_REQUEST_BYTES:
        raise LimitError(f"a request has at most {MAX_REQUEST_BYTES:,} bytes")
    stored = redis_client.get(HEAD)
    if not stored:
        raise UnavailableError("the head has not started")
    (channel, address), described = _connect(stored), HEAD_METHODS[method]
    call: Any = channel.unary_unary(
        f"/{described.containing_service.full_name}/{method}",
        response_deserializer=GetMessageClass(described.output_type).FromString,
    )
    try:
        return call(payload, timeout=ANSWER_SECONDS, metadata=[("token", address.token)])
    except grpc.RpcError as error:
        if any(each.key == ANSWERED for each in error.trailing_metadata() or ()):
            raise error_for(error.code(), error.details() or "") from None
        raise UnavailableError(f"the head does not answer at {address.target}") from None


@functools.lru_cache(1)
def _connect(stored: bytes) -> tuple[grpc.Channel, head_pb2.HeadAddress]:
    address = head_pb2.HeadAddress.FromString(stored)
    if not address.authority:
        return grpc.insecure_channel(address.target, CLIENT_OPTIONS), address
    credentials = grpc.ssl_channel_credentials(address.authority)
    options = (*CLIENT_OPTIONS, ("grpc.ssl_target_name_override", "localhost"))
    return grpc.secure_channel(address.target, credentials, options), address
