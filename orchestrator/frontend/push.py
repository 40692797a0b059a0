"""One Push call: its frames go to the camera's node, and its results come back."""

import contextlib
import functools
import threading
import time
from collections.abc import Generator, Iterator

import grpc
import redis

from irwatch.errors import (
    BadInputError,
    DuplicateError,
    IrwatchError,
    NotFoundError,
    UnavailableError,
)
from irwatch.v1 import service_pb2 as api
from irwatch.v1.head_pb2 import OpenPushRequest, OpenPushResponse
from irwatch.v1.streams_pb2 import Lease
from irwatch.v1.types_pb2 import CameraEvent, FrameResult
from orchestrator.frontend.fanout import Fanout
from orchestrator.head.client import call_head
from orchestrator.storage.result_stream import Entry, checked_cursor, newest_cursor
from workers.ledger.keys import pusher_key
from workers.ledger.ledger import SESSION_SECONDS, Ledger
from workers.transport.connection import RawConnection, connect
from workers.transport.streams import STREAM_SECONDS, feed_stream

PLACEMENT_SECONDS = 30
WATCH_SECONDS = 0.5
# The feed's stream holds at most this much; then gRPC's flow control slows the client.
MAX_QUEUED, MAX_QUEUED_BYTES = 32, 2**24
# A live feed's is empty but while a worker is being replaced, and must not slow its sender then.
MAX_LIVE_QUEUED, MAX_LIVE_QUEUED_BYTES = 1000, 2**27
SHORTEST_PAUSE, LONGEST_PAUSE = 0.005, 0.3
# Sets the session's time to live, if the session is still this call's. Zero ends it.
RENEW = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('EXPIRE', KEYS[1], ARGV[2]) end"

frame_redis = functools.lru_cache(256)(connect)


class PushCall:
    def __init__(
        self,
        ledger: Ledger,
        fanout: Fanout,
        requests: Iterator[api.PushRequest],
        context: grpc.ServicerContext,
    ) -> None:
        self._ledger, self._fanout, self._requests, self._context = (
            ledger,
            fanout,
            requests,
            context,
        )
        self._over = threading.Event()
        self._failure: IrwatchError | None = None
        self._lease: Lease | None = None
        self._pause = SHORTEST_PAUSE

    def responses(self) -> Generator[api.PushResponse, None, None]:
        first = next(self._requests, api.PushRequest())
        if not first.HasField("open"):
            raise BadInputError("a Push call starts with `open`")
        client = self._ledger.redis
        cursor = checked_cursor(client, first.open.cursor) if first.open.cursor else None
        hold = call_head(client, "OpenPush", OpenPushRequest(open=first.open))
        # In a thread, since this one stops whenever the client does not read.
        threading.Thread(target=self._keep_hold, args=(hold,), daemon=True).start()
        try:
            lease = self._lease = self._await_lease(hold)
            cursor = cursor or newest_cursor(client)
            first_index = lease.spec.first_index
            opened = api.PushOpened(
                next_frame=lease.next_index - first_index, first_index=first_index
            )
            threading.Thread(target=self._forward, args=(lease,), daemon=True).start()
            yield api.PushResponse(cursor=str(cursor), opened=opened)

            for place, item in self._fanout.follow(cursor, functools.partial(_concerns, lease)):
                if item is None:
                    self._raise_if_over()
                elif isinstance(item, api.Gap):
                    yield api.PushResponse(cursor=str(place), gap=item)
                    record = self._ledger.camera(lease.key)
                    if record and record.ended:  # The gap may have held the end.
                        raise UnavailableError("the call fell too far behind its results")
                elif isinstance(item.message, FrameResult):
                    yield api.PushResponse(cursor=str(place), result=item.message)
                elif item.message.reason:
                    raise BadInputError(item.message.reason)
                else:
                    return
        finally:
            self._over.set()
            with contextlib.suppress(redis.RedisError):  # Then it expires.
                self._renew(hold, 0)
                self._ledger.wake_supervisor()

    def _await_lease(self, hold: OpenPushResponse) -> Lease:
        deadline = time.monotonic() + PLACEMENT_SECONDS
        while time.monotonic() < deadline:
            if lease := self._ledger.announced_lease(hold.session):
                return lease
            self._raise_if_over()
            time.sleep(0.02)
        raise UnavailableError("no workers are ready")

    def _raise_if_over(self) -> None:
        if self._failure or not self._context.is_active():
            raise self._failure or UnavailableError("the client has gone")

    def _renew(self, hold: OpenPushResponse, seconds: int) -> None:
        self._ledger.redis.eval(RENEW, 1, pusher_key(hold.key), hold.session, seconds)

    def _keep_hold(self, hold: OpenPushResponse) -> None:
        while not self._over.wait(WATCH_SECONDS) and self._context.is_active():
            lease = self._lease
            try:
                self._renew(hold, SESSION_SECONDS)
                record = self._ledger.camera(hold.key)
            except redis.RedisError:
                continue
            if record is None:
                self._failure = NotFoundError("the camera was removed")
            elif record.session not in ("", hold.session):
                self._failure = DuplicateError("another call has taken over this recording")
            elif not record.session or (lease and lease.source_epoch != record.source_epoch):
                self._failure = UnavailableError("the camera has moved to another decoder")

    def _forward(self, lease: Lease) -> None:
        stream = feed_stream(lease)
        try:
            with contextlib.closing(RawConnection(frame_redis(lease.frames_url))) as connection:
                with contextlib.suppress(grpc.RpcError):  # The client has gone.
                    for request in self._until_end():
                        self._append(connection, stream, request.SerializeToString())
                self._over.wait()
                connection.run([(b"DEL", stream)])
        except redis.RedisError:
            self._failure = UnavailableError("the camera's node is out of reach")

    def _until_end(self) -> Iterator[api.PushRequest]:
        for request in self._requests:
            if self._over.is_set():
                return
            yield request
            if request.HasField("end"):
                return
        # A client that dies can look, for a moment, like one that has closed its side.
        if not self._over.wait(WATCH_SECONDS) and self._context.is_active():
            yield api.PushRequest(end=api.PushEnd())

    def _append(self, connection: RawConnection, stream: str, data: bytes) -> None:
        add, count = (b"XADD", stream, b"*", b"request", data), (b"XLEN", stream)
        length = connection.run([add, (b"EXPIRE", stream, STREAM_SECONDS), count])[-1]
        count_limit, byte_limit = (
            (MAX_LIVE_QUEUED, MAX_LIVE_QUEUED_BYTES)
            if self._lease and self._lease.spec.realtime
            else (MAX_QUEUED, MAX_QUEUED_BYTES)
        )
        room = min(count_limit, max(2, byte_limit // max(1, len(data))))
        # The pause follows the feed's own pace, so that many slow feeds do not keep asking.
        pause = max(SHORTEST_PAUSE, self._pause / 2)
        while length >= room:
            self._pause = pause
            if self._over.wait(pause) or connection.run([count])[0] <= room // 2:
                return
            pause = min(1.5 * pause, LONGEST_PAUSE)


def _concerns(lease: Lease, entry: Entry) -> bool:
    message = entry.message
    if message.camera_id != lease.spec.camera_id:
        return False
    if isinstance(message, CameraEvent):
        return entry.ends_source and entry.source_epoch == lease.source_epoch
    return message.frame_index >= lease.spec.first_index
