"""What the gRPC client and the server agree on."""

import grpc

from irwatch import errors
from irwatch.limits import MAX_CONNECTIONS, MAX_MESSAGE_BYTES

STATUS_CODES: dict[type[errors.IrwatchError], grpc.StatusCode] = {
    errors.BadInputError: grpc.StatusCode.INVALID_ARGUMENT,
    errors.NotFoundError: grpc.StatusCode.NOT_FOUND,
    errors.DuplicateError: grpc.StatusCode.ALREADY_EXISTS,
    errors.ForbiddenError: grpc.StatusCode.PERMISSION_DENIED,
    errors.UnauthenticatedError: grpc.StatusCode.UNAUTHENTICATED,
    errors.LimitError: grpc.StatusCode.RESOURCE_EXHAUSTED,
    errors.UnavailableError: grpc.StatusCode.UNAVAILABLE,
}

# Pings find a peer that vanished without closing its connection.
CHANNEL_OPTIONS = (
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 20_000),
    ("grpc.http2.ping_timeout_ms", 20_000),  # It is this that ends the wait for an answer.
    ("grpc.http2.max_pings_without_data", 0),
)
CLIENT_OPTIONS = (
    *CHANNEL_OPTIONS,
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # Frames go to the address that the user gave, not to a proxy named in the environment.
    ("grpc.enable_http_proxy", 0),
)
SERVER_OPTIONS = (
    *CHANNEL_OPTIONS,
    # Otherwise a second server would silently share the port.
    ("grpc.so_reuseport", 0),
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),
    ("grpc.keepalive_permit_without_calls", 1),
    # Connections that say nothing must not keep out those that would.
    ("grpc.server_handshake_timeout_ms", 10_000),
    ("grpc.max_allowed_incoming_connections", MAX_CONNECTIONS),
)


def status_code(error: errors.IrwatchError) -> grpc.StatusCode:
    return STATUS_CODES.get(type(error), grpc.StatusCode.INTERNAL)


def error_for(code: grpc.StatusCode, details: str) -> errors.IrwatchError:
    kinds = {status: kind for kind, status in STATUS_CODES.items()}
    return kinds.get(code, errors.IrwatchError)(details)
