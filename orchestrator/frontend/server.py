"""Serves the API, with the standard health and reflection services, and the console."""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from irwatch.client.rpc import SERVER_OPTIONS
from irwatch.errors import IrwatchError
from irwatch.limits import MAX_CALLS
from irwatch.v1.service_pb2_grpc import add_IrwatchServiceServicer_to_server
from orchestrator.frontend.access import Access, check_access
from orchestrator.frontend.api import Api
from orchestrator.frontend.files import FileJobs
from orchestrator.frontend.servicer import Servicer
from orchestrator.frontend.sessions import Sessions
from orchestrator.runtime.processes import until_signalled
from orchestrator.settings.service import Settings
from workers.ledger.ledger import Ledger

SERVICE = "irwatch.v1.IrwatchService"


def run_front_end(settings: Settings) -> None:
    check_access(settings)
    ledger = Ledger(settings.redis_url)
    access = Access(settings, Sessions(ledger.redis))
    api = Api(ledger, access, FileJobs(settings.redis_url))
    server = grpc.server(
        ThreadPoolExecutor(MAX_CALLS), options=SERVER_OPTIONS, maximum_concurrent_rpcs=MAX_CALLS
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

        start_console(settings, api)
    update_health()
    server.start()
    with until_signalled():
        while True:
            time.sleep(0.25)
            update_health()
    server.stop(grace=0.2).wait()
