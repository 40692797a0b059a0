"""What the head keeps in the durable Redis about itself."""

import contextlib
import sqlite3
import time
from collections.abc import Callable

import redis

from irwatch.errors import IrwatchError
from irwatch.v1.head_pb2 import HeadAddress
from workers.ledger.keys import HEAD
from workers.ledger.ledger import Ledger

RENEW_SECONDS = 1


class Claim(contextlib.AbstractContextManager["Claim"]):
    """Keeps a second service off this Redis. It is a subscription, so it ends with its process."""

    def __init__(self, ledger: Ledger, on_restart: Callable[[], None] = lambda: None) -> None:
        """`on_restart` is called when Redis has restarted, or has been emptied."""
        channel = ledger.channel("head")
        if ledger.redis.pubsub_numsub(channel)[0][1]:
            raise IrwatchError("another irwatch service is using this Redis")
        self._ledger, self._renew_due = ledger, 0.0
        self._on_restart, self._run_id = on_restart, self._read_run_id()
        self._subscription = ledger.redis.pubsub()
        self._subscription.subscribe(channel)

    def __exit__(self, *_: object) -> None:
        self._subscription.close()

    def publish(self, address: HeadAddress) -> None:
        """For the front ends."""
        self._address = address
        self._ledger.redis.set(HEAD, address.SerializeToString())

    def renew(self) -> None:
        """Makes good what a restart of Redis has lost."""
        if time.monotonic() < self._renew_due:
            return
        self._renew_due = time.monotonic() + RENEW_SECONDS
        with contextlib.suppress(redis.RedisError, sqlite3.Error):  # The consumers report it.
            self._subscription.get_message()  # It subscribes again if it has to reconnect.
            run_id, address = self._read_run_id(), self._ledger.redis.get(HEAD)
            if (run_id, address) != (self._run_id, self._address.SerializeToString()):
                self._on_restart()
                self.publish(self._address)
                self._run_id = run_id

    def _read_run_id(self) -> str:
        return str(self._ledger.redis.info("server")["run_id"])
