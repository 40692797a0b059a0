"""The API's methods, which gRPC and the console both call.

Each takes and gives the messages of service.proto. A stream also gives None at least once a
second while it is quiet, so that its caller can stop.
"""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

import redis
from google.protobuf.message import Message

from irwatch.errors import BadInputError, UnavailableError
from irwatch.limits import MAX_POOL_SIZE
from irwatch.v1 import service_pb2 as api
from irwatch.v1.head_pb2 import FollowAlertsRequest, GetProblemsRequest
from orchestrator.cameras.listing import list_cameras
from orchestrator.frontend.access import Access
from orchestrator.frontend.fanout import Fanout
from orchestrator.frontend.previews import watch_previews
from orchestrator.frontend.subscribe import subscribe
from orchestrator.head.client import call_head
from workers.ledger.formats import VERSION
from workers.ledger.keys import FORMAT, POOLS, STATUS
from workers.ledger.ledger import Ledger
from workers.stages.table import STAGES

METHODS = api.DESCRIPTOR.services_by_name["IrwatchService"].methods_by_name
# Every other method needs the admin's token.
READING = frozenset(
    {"ListCameras", "GetStatus", "QueryDetections", "QueryTracks", "GetTrack", "GetTimeline"}
    | {"QueryAlerts", "Subscribe", "SubscribeAlerts", "WatchPreviews"}
)


class Api:
    def __init__(self, ledger: Ledger, access: Access) -> None:
        self.ledger, self.fanout, self._access = ledger, Fanout(ledger.redis), access

    def call(self, method: str, request: Message, authorization: str) -> Any:
        """Any method with one response. `authorization` is the header: "Bearer TOKEN"."""
        own: dict[str, Any] = {
            "ListCameras": self._list_cameras,
            "GetStatus": self._status,
            "ScalePool": self._scale,
        }
        with self.guard(method, authorization):
            if method in own:
                return own[method](request)
            return call_head(self.ledger.redis, method, request)

    def stream(self, method: str, request: Message, authorization: str) -> Iterator[Any]:
        """Any method with one request and many responses."""
        streams: dict[str, Any] = {
            "Subscribe": functools.partial(subscribe, self.ledger.redis, self.fanout),
            "SubscribeAlerts": self._subscribe_alerts,
            "WatchPreviews": functools.partial(watch_previews, self.ledger),
        }
        with self.guard(method, authorization):
            yield from streams[method](request)

    @contextlib.contextmanager
    def guard(self, method: str, authorization: str) -> Iterator[None]:
        """Checks the caller's token, and lets only IrwatchErrors out."""
        self._access.check(authorization, changes=method not in READING)
        try:
            yield
        except redis.RedisError:
            raise UnavailableError(
                "the durable Redis is down, or its memory or disk is full"
            ) from None

    def is_ready(self) -> bool:
        with contextlib.suppress(redis.RedisError):
            return bool(self.ledger.redis.exists(STATUS))
        return False

    def _list_cameras(self, _: api.ListCamerasRequest) -> api.ListCamerasResponse:
        return api.ListCamerasResponse(cameras=list_cameras(self.ledger))

    def _status(self, _: api.GetStatusRequest) -> api.GetStatusResponse:
        published = self.ledger.redis.get(STATUS)
        if published is None:
            # A write that changes nothing, and fails if a full Redis is the cause.
            self.ledger.redis.set(FORMAT, VERSION, nx=True)
            raise UnavailableError("its supervisor is not ready")
        status = api.GetStatusResponse.FromString(published)
        del status.cameras[:]
        status.cameras.extend(list_cameras(self.ledger))
        status.problems.extend(
            call_head(self.ledger.redis, "GetProblems", GetProblemsRequest()).problems
        )
        return status

    def _scale(self, request: api.ScalePoolRequest) -> api.ScalePoolResponse:
        if request.stage not in STAGES:
            raise BadInputError(
                f"a stage is one of {', '.join(STAGES)}, not {request.stage[:40]!r}"
            )
        if not request.HasField("size"):
            self.ledger.redis.hdel(POOLS, request.stage)
        elif 1 <= request.size <= MAX_POOL_SIZE:
            self.ledger.redis.hset(POOLS, request.stage, request.size)
        else:
            raise BadInputError(f"a pool has 1 to {MAX_POOL_SIZE} workers")
        self.ledger.wake_supervisor()
        return api.ScalePoolResponse()

    def _subscribe_alerts(
        self, request: api.SubscribeAlertsRequest
    ) -> Iterator[api.SubscribeAlertsResponse | None]:
        asked = FollowAlertsRequest(subscription=request)
        # The first response holds only a cursor, once the head has found the caller's sound.
        first = api.SubscribeAlertsResponse(cursor=request.cursor) if request.cursor else None
        while True:
            responses = call_head(self.ledger.redis, "FollowAlerts", asked).responses
            yield first
            first = None
            for response in responses:
                asked.subscription.cursor = response.cursor
                yield response
