"""Serves the API, with the standard health and reflection services, and the console."""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from irwatch.errors import IrwatchError
from irwatch.limits import MAX_CALLS
from irwatch.rpc import CHANNEL_OPTIONS
from irwatch.v1.service_pb2_grpc import add_IrwatchServiceServicer_to_server
from orchestrator.frontend.access import Access, check_access
from orchestrator.frontend.api import Api
from orchestrator.frontend.servicer import Servicer
from orchestrator.keeper import until_signalled
from orchestrator.settings import Settings
from workers.ledger import Ledger

SERVICE = "irwatch.v1.IrwatchService"
OPTIONS = (
    *CHANNEL_OPTIONS,
    # Otherwise a second server would silently share the port.
    ("grpc.so_reuseport", 0),
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),
    ("grpc.keepalive_permit_without_calls", 1),
)


def run_front_end(settings: Settings) -> None:
    check_access(settings)
    access = Access(settings)
    api = Api(Ledger(settings.redis_url), access)
    server = grpc.server(
        ThreadPoolExecutor(MAX_CALLS), options=OPTIONS, maximum_concurrent_rpcs=MAX_CALLS
    )
    add_IrwatchServiceServicer_to_server(cast(Any, Servicer(api)), server)
    checks = health.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    reflection.enable_server_reflection(
        [SERVICE, health.SERVICE_NAME, reflection.SERVICE_NAME], server
    )

    def update_health() -> None:
        states = health_pb2.HealthCheckResponse
        state = states.SERVING if api.is_ready() else states.NOT_SERVING
        for name in ("", SERVICE):
            checks.set(name, state)

    try:
        if access.tls:
            server.add_secure_port(settings.address, access.tls)
        else:
            server.add_insecure_port(settings.address)
    except RuntimeError:
        cause = "the port is in use" + (", or the certificate is unusable" if access.tls else "")
        raise IrwatchError(f"cannot listen on {settings.address}: {cause}") from None
    if settings.http_port is not None:
        from orchestrator.console.server import start_console

        start_console(settings, api, access)
    update_health()
    server.start()
    with until_signalled():
        while True:
            time.sleep(0.25)
            update_health()
    server.stop(grace=0.2).wait()
