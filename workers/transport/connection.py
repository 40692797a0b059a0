"""Connections to Redis."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import hiredis
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

TIMEOUT_SECONDS = 10
# How long a read waits for news. It must stay under the socket's timeout.
BLOCK_MS = 500

Command = tuple[Any, ...]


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
        max_connections=10_000,
    )


@dataclass(frozen=True)
class TlsFiles:
    """Files that lie at the same paths on every node."""

    authority: Path
    certificate: Path
    key: Path
    # The certificate names every node. An autoscaler's nodes have addresses that nobody knew.
    names_nodes: bool = True


def tcp_settings(address: str, port: int, tls: TlsFiles | None) -> dict[str, object]:
    """What makes a Redis server listen at `tcp_url`."""
    if tls is None:
        return {"bind": address, "port": port}
    files = {"tls-cert-file": tls.certificate, "tls-key-file": tls.key}
    return {"bind": address, "tls-port": port, "tls-auth-clients": "no", **files}


def tcp_url(address: str, port: int, password: str, tls: TlsFiles | None) -> str:
    place = f":{quote(password, safe='')}@{address}:{port}"
    if tls is None:
        return f"redis://{place}"
    options = {"ssl_ca_certs": tls.authority, "ssl_check_hostname": tls.names_nodes}
    return f"rediss://{place}?{urlencode(options)}"


class RawConnection:
    """One connection for the commands that are sent for every frame.

    It does without redis-py's pool, pipeline and reply conversion, which cost more than Redis does.
    """

    def __init__(self, client: Any) -> None:
        self._connection = client.connection_pool.make_connection()
        self._lock = threading.Lock()

    def run(self, commands: Sequence[Command]) -> list[Any]:
        """In one round trip. Replies are as Redis gives them."""
        connection = self._connection
        with self._lock:
            try:
                connection.send_packed_command([b"".join(map(hiredis.pack_command, commands))])
                return [connection.read_response() for _ in commands]
            except BaseException:
                connection.disconnect()  # Replies may be left unread.
                raise

    def close(self) -> None:
        self._connection.disconnect()
