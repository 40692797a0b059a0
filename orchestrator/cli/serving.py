"""Commands that run the service or a part of it."""

import functools
import logging
import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from irwatch import defaults
from irwatch.errors import BadInputError
from orchestrator.cli.options import DEVICE_HELP, MODEL_HELP, NUC_HELP, SWEEP_HELP

log = logging.getLogger(__name__)

app = Typer()

Config = Annotated[Path | None, Option(help="A YAML file of settings. Options override it.")]
Host = Annotated[str | None, Option(help="The address to serve on.", show_default="127.0.0.1")]
Port = Annotated[int | None, Option(help="The gRPC port.", show_default=str(defaults.PORT))]
HttpPort = Annotated[
    int | None,
    Option(help="Serve the console, /metrics, /healthz and /readyz on this port; 0 picks one."),
]
Credentials = Annotated[
    Path | None, Option(help="A folder from `irwatch credentials`: turns on TLS and tokens.")
]
RedisUrl = Annotated[
    str | None, Option(envvar="IRWATCH_REDIS_URL", help="An existing durable Redis.")
]
ClusterIp = Annotated[str | None, Option(help="This machine's address among the cluster's nodes.")]
ClusterTls = Annotated[
    bool | None,
    Option(
        "--cluster-tls/--no-cluster-tls",
        help="Encrypt Ray and Redis between nodes.",
        show_default="on",
    ),
]
Cpus = Annotated[int | None, Option(help="Cores for this machine's workers.", show_default="all")]
Gpus = Annotated[int | None, Option(help="GPUs for this machine's workers.", show_default="all")]

MONITOR_SECONDS = 0.2


@app.command()
def serve(
    config: Config = None,
    data_dir: Annotated[
        Path | None, Option(help="History and cameras.", show_default="~/.local/share/irwatch")
    ] = None,
    media_dir: Annotated[
        Path | None, Option(help="The files that cameras may read.", show_default="DATA_DIR/media")
    ] = None,
    host: Host = None,
    port: Port = None,
    http_port: HttpPort = None,
    credentials: Credentials = None,
    model: Annotated[str | None, Option(help=MODEL_HELP)] = None,
    nuc: Annotated[str | None, Option(help=NUC_HELP)] = None,
    device: Annotated[defaults.Device | None, Option(help=DEVICE_HELP, show_default="auto")] = None,
    sweep_seconds: Annotated[
        float | None, Option(help=SWEEP_HELP, show_default=str(defaults.SWEEP_SECONDS))
    ] = None,
    nvdec: Annotated[
        bool | None, Option("--nvdec", help="Decode H.264 and H.265 on the GPU.")
    ] = None,
    ray_address: Annotated[
        str | None, Option(metavar="HOST:PORT", help="An existing Ray cluster.")
    ] = None,
    redis_url: RedisUrl = None,
    frame_redis_url: Annotated[
        str | None, Option(envvar="IRWATCH_FRAME_REDIS_URL", help="An existing Redis for frames.")
    ] = None,
    cluster_ip: ClusterIp = None,
    cluster_tls: ClusterTls = None,
    cpus: Cpus = None,
    gpus: Gpus = None,
    log_format: Annotated[str | None, Option(help="text or json.", show_default="text")] = None,
) -> None:
    """Run the service. It starts its own Ray and Redis unless given them. SIGHUP reloads it."""
    options = dict(locals())
    from orchestrator.console import console_url
    from orchestrator.runtime.processes import on_hangup, until_signalled
    from orchestrator.runtime.service import running_service
    from orchestrator.settings.service import load_settings

    read = functools.partial(load_settings, options.pop("config"), **options)
    with until_signalled():
        asked = on_hangup()
        with running_service(read()) as (settings, maintain, reload):
            log.info("ready on %s", settings.address)
            if settings.http_port is not None:
                log.info("the console is at %s", console_url(settings))
            while True:
                time.sleep(MONITOR_SECONDS)
                maintain()
                if asked.is_set():
                    asked.clear()
                    reload(read)


@app.command()
def demo(
    cameras: Annotated[int, Option(min=1, max=16, help="How many simulated cameras.")] = 4,
    seconds: Annotated[
        float | None,
        Option(
            min=0,
            help="How long to watch; 0 is until Ctrl-C.",
            show_default="0 on a terminal, otherwise 20",
        ),
    ] = None,
    http_port: Annotated[
        int, Option(min=0, max=65535, help="The console's port.", show_default="a free one")
    ] = 0,
) -> None:
    """Run the whole system on simulated cameras, and open its console."""
    from orchestrator.cli.demo import run_demo

    run_demo(cameras, seconds, http_port)


@app.command()
def node(
    ray_address: Annotated[str, Argument(metavar="HOST:PORT", help="The head's Ray.")],
    cluster_ip: ClusterIp,
    credentials: Credentials,
    cluster_tls: ClusterTls = None,
    cpus: Cpus = None,
    gpus: Gpus = None,
) -> None:
    """Lend this machine to a service's cluster, and join again whenever the head comes back."""
    options = dict(locals())
    from orchestrator.runtime.processes import (
        Child,
        ProcessMonitor,
        runtime_folder,
        until_signalled,
    )
    from orchestrator.runtime.ray_node import ray_command, ray_environment
    from orchestrator.settings.service import load_settings
    from workers.children import free_port, redis_program

    settings = load_settings(None, **options).with_own_ray()
    redis_program()
    free_port(settings.cluster_ip)
    with until_signalled(), runtime_folder() as folder, ProcessMonitor() as monitor:
        monitor.start(
            Child(
                "Ray", ray_command(settings, folder, None), ray_environment(settings), gently=False
            )
        )
        while True:
            time.sleep(MONITOR_SECONDS)
            monitor.restart_dead()


@app.command()
def frontend(
    config: Config = None,
    redis_url: RedisUrl = None,
    host: Host = None,
    port: Port = None,
    http_port: HttpPort = None,
    credentials: Credentials = None,
    head: Annotated[
        str | None, Option(metavar="IP", help="The head's --cluster-ip, instead of --redis-url.")
    ] = None,
    cluster_tls: ClusterTls = None,
) -> None:
    """Run one more front end for a running service."""
    options = dict(locals())
    from orchestrator.console import console_url
    from orchestrator.frontend.server import run_front_end
    from orchestrator.settings.service import load_settings
    from workers.children import free_port

    settings = load_settings(options.pop("config"), cluster_ip=options.pop("head"), **options)
    url = settings.redis_url or settings.cluster_redis_url
    if not url:
        raise BadInputError("name the service with --head or --redis-url")
    if settings.http_port is not None:
        http_port = free_port(settings.host, settings.http_port)
        settings = settings.model_copy(update={"http_port": http_port})
        log.info("the console is at %s", console_url(settings))
    run_front_end(settings.model_copy(update={"redis_url": url}))


@app.command("credentials")
def new_credentials(
    folder: Annotated[Path, Argument(help="A new folder.")],
    hosts: Annotated[
        list[str] | None,
        Option("--host", help="A name or address that the certificate is for; may be repeated."),
    ] = None,
) -> None:
    """Make the TLS certificate, the tokens and the cluster's secrets."""
    import socket

    from orchestrator.settings.credentials import make_credentials

    make_credentials(folder, hosts or [socket.gethostname()])
    print(f"Serve with --credentials {folder}. Give clients ca.pem, and read.token or admin.token.")
