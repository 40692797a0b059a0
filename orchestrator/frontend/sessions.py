"""The console's sessions. They are in the durable Redis, so all front ends share them."""

import contextlib
import hashlib
import re
import secrets
import time
from typing import Any

import redis

from workers.ledger.keys import sessions_key

# For each token. Past this, the one that was used longest ago ends.
MAX_SESSIONS = 1000
IDLE_SECONDS, RENEW_SECONDS = 30 * 86_400, 3600
# The digest of the token that began it, and a secret of its own.
COOKIE = re.compile(r"([0-9a-f]{64})\.([0-9a-f]{64})")


class Sessions:
    def __init__(self, client: Any) -> None:
        self._client = client

    def begin(self, token_digest: str) -> str:
        """Returns the cookie."""
        key, secret = sessions_key(token_digest), secrets.token_hex(32)
        change = self._client.pipeline().zremrangebyrank(key, 0, -MAX_SESSIONS)
        change.zadd(key, {_stored(secret): time.time()}).expire(key, IDLE_SECONDS).execute()
        return f"{token_digest}.{secret}"

    def token_of(self, cookie: str) -> str:
        """The digest of the token that began it, or nothing if it is over."""
        if not (parts := COOKIE.fullmatch(cookie)):
            return ""
        key, member, now = sessions_key(parts[1]), _stored(parts[2]), time.time()
        used = self._client.zscore(key, member)
        if used is None or now > used + IDLE_SECONDS:
            return ""
        if abs(now - used) > RENEW_SECONDS:
            with contextlib.suppress(redis.ResponseError):  # A full Redis can still be read.
                change = self._client.pipeline().zadd(key, {member: now}, xx=True)
                change.expire(key, IDLE_SECONDS).execute()
        return parts[1]

    def end(self, cookie: str) -> None:
        if parts := COOKIE.fullmatch(cookie):
            self._client.zrem(sessions_key(parts[1]), _stored(parts[2]))


def _stored(secret: str) -> str:
    """So that a copy of Redis's files signs nobody in."""
    return hashlib.sha256(secret.encode()).hexdigest()
