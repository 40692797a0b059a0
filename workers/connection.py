"""Connections to Redis."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

TIMEOUT_SECONDS = 10
# How long a read waits for news. It must stay under the socket's timeout.
BLOCK_MS = 500


def connect(url: str, timeout: float = TIMEOUT_SECONDS) -> Any:
    """A client that never retries by itself: after a lost reply, that would write twice.

    It is untyped, since redis-py types every reply as "this, or an awaitable of it".
    """
    return redis.Redis.from_url(
        url,
        protocol=2,
        retry=Retry(NoBackoff(), 0),
        socket_timeout=timeout,
        socket_connect_timeout=2,
        socket_read_size=2**20,  # A frame in one read.
        max_connections=10_000,
    )


@dataclass(frozen=True)
class TlsFiles:
    """Files that lie at the same paths on every node."""

    authority: Path
    certificate: Path
    key: Path


def tcp_settings(address: str, port: int, tls: TlsFiles | None) -> dict[str, object]:
    """What makes a Redis server listen at `tcp_url`."""
    if tls is None:
        return {"bind": address, "port": port}
    files = {"tls-cert-file": tls.certificate, "tls-key-file": tls.key}
    return {"bind": address, "tls-port": port, "tls-auth-clients": "no", **files}


def tcp_url(address: str, port: int, password: str, tls: TlsFiles | None) -> str:
    place = f":{quote(password, safe='')}@{address}:{port}"
    return (
        f"rediss://{place}?{urlencode({'ssl_ca_certs': tls.authority})}"
        if tls
        else f"redis://{place}"
    )
