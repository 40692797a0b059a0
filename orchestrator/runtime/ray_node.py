"""Starts a Ray node that contacts nothing but its own cluster.

Run as a module, it is `ray start`, with the arguments that `ray_command` gives.
"""

import os
import secrets
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

from irwatch.util.machine import usable_cores
from orchestrator.settings.credentials import Credentials
from orchestrator.settings.service import Settings, is_loopback
from workers.children import on_parent_death

# irwatch keeps no frames in Ray's object store, so this is the least that Ray accepts.
OBJECT_STORE_BYTES = 80 * 2**20


def ray_environment(settings: Settings) -> dict[str, str]:
    """For Ray's processes and for the supervisor, which is their driver."""
    environment = {
        "RAY_worker_niceness": "0",
        # Idle spare workers would cost memory and start-up time.
        "RAY_enable_worker_prestart": "0",
        "RAY_prestart_worker_first_driver": "0",
        # Nothing reads Ray's metrics or its record of tasks, and both cost an idle service time.
        "RAY_enable_metrics_collection": "0",
        "RAY_task_events_report_interval_ms": "0",
        "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
        # Nodes with Python 3.11.2 and 3.11.7 work together.
        "RAY_DEFAULT_PYTHON_VERSION_MATCH_LEVEL": "minor",
        "RAY_DISABLE_IMPORT_WARNING": "1",
    }
    if is_loopback(settings.cluster_ip or settings.ray_address.rpartition(":")[0] or "127.0.0.1"):
        # Otherwise Ray asks the route to a public resolver, and listens on the LAN address.
        environment["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    if settings.credentials and (settings.cluster_ip or "RAY_AUTH_TOKEN" not in os.environ):
        token = Credentials(settings.credentials).secrets("ray.token")[0]
        environment |= {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": token}
    elif not settings.ray_address:
        environment |= {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32)}
    if settings.cluster_tls and (tls := settings.cluster_tls_files):
        environment |= {
            "RAY_USE_TLS": "1",
            "RAY_TLS_CA_CERT": str(tls.authority),
            "RAY_TLS_SERVER_CERT": str(tls.certificate),
            "RAY_TLS_SERVER_KEY": str(tls.key),
        }
    return environment


def ray_command(settings: Settings, folder: Path, head_port: int | None) -> list[str]:
    """A head on `head_port` or, without one, a node that joins `settings.ray_address`."""
    cpus = usable_cores() if settings.cpus is None else settings.cpus
    options = [
        f"--node-ip-address={settings.cluster_ip or '127.0.0.1'}",
        f"--num-cpus={cpus}",
        f"--object-store-memory={OBJECT_STORE_BYTES}",
        # Ray opens its folder to every user, so it gets one inside the private one.
        f"--temp-dir={folder / 'r'}",
        # Any free ports, so that several nodes can share a machine.
        "--min-worker-port=0",
        "--max-worker-port=0",
        "--dashboard-agent-listen-port=0",
        "--include-log-monitor=false",
        *([] if settings.gpus is None else [f"--num-gpus={settings.gpus}"]),
    ]
    if head_port is None:
        options.append(f"--address={settings.ray_address}")
    else:
        options += ["--head", f"--port={head_port}", "--include-dashboard=false", "--no-monitor"]
    return [sys.executable, "-P", "-m", "orchestrator.runtime.ray_node", *options]


def main() -> None:
    # Ray's agents would outlive a killed node by a minute, so the node takes its group along.
    signal.signal(signal.SIGHUP, lambda *_: os.killpg(os.getpid(), signal.SIGKILL))
    on_parent_death(signal.SIGHUP)

    from ray._private import ray_constants
    from ray._private.node import Node
    from ray.scripts import scripts

    # Even with the dashboard off, its server probes the clouds' metadata addresses, and no
    # option stops it. irwatch needs neither it nor the server for Ray's thin clients.
    Node.start_api_server = Node.start_ray_client_server = lambda *_, **__: None  # type: ignore[method-assign, assignment]
    if "--head" not in sys.argv:
        # The variable that keeps Ray on loopback would also make the command refuse to join.
        vars(scripts)["ray_constants"] = SimpleNamespace(
            **vars(ray_constants) | {"ENABLE_RAY_CLUSTER": True}
        )
    scripts.start(["--block", "--disable-usage-stats", *sys.argv[1:]])


if __name__ == "__main__":
    main()
