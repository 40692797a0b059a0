"""The API's methods, which gRPC and the console both call.

Each takes and gives the messages of service.proto. A stream also gives None a few times a second
while it is quiet, so that its caller can stop.
"""

import contextlib
import functools
import time
from collections.abc import Iterator
from typing import Any

import redis
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from irwatch.errors import BadInputError, UnavailableError
from irwatch.limits import MAX_POOL_SIZE
from irwatch.v1 import service_pb2 as api
from irwatch.v1.streams_pb2 import AlertEvents
from orchestrator.camera_list import list_cameras
from orchestrator.frontend.access import Access
from orchestrator.frontend.ask import ask_head
from orchestrator.frontend.hub import TICK_SECONDS, Hub
from orchestrator.frontend.previews import watch_previews
from orchestrator.frontend.subscribe import subscribe
from workers.keys import POOLS, STATUS
from workers.ledger import Ledger
from workers.transport import STAGES

METHODS = api.DESCRIPTOR.services_by_name["IrwatchService"].methods_by_name
# Every other method needs the admin's token.
READING = frozenset(
    {"ListCameras", "GetStatus", "QueryDetections", "QueryTracks", "GetTrack", "GetTimeline"}
    | {"QueryAlerts", "Subscribe", "SubscribeAlerts", "WatchPreviews"}
)
# A subscriber to alerts asks this often, in case the news of one was lost.
ASK_SECONDS = 5


class Api:
    def __init__(self, ledger: Ledger, access: Access) -> None:
        self.ledger, self.hub, self._access = ledger, Hub(ledger.redis), access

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
            reply_type = GetMessageClass(METHODS[method].output_type)
            return ask_head(self.ledger, method, request, reply_type)

    def stream(self, method: str, request: Message, authorization: str) -> Iterator[Any]:
        """Any method with one request and many responses."""
        streams: dict[str, Any] = {
            "Subscribe": functools.partial(subscribe, self.ledger.redis, self.hub),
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

    def _status(self, request: api.GetStatusRequest) -> api.GetStatusResponse:
        published = self.ledger.redis.get(STATUS)
        if published is None:
            self.ledger.check_format()  # A write, which fails if a full Redis is the cause.
            raise UnavailableError("its supervisor is not ready")
        status = api.GetStatusResponse.FromString(published)
        del status.cameras[:]
        status.cameras.extend(list_cameras(self.ledger))
        status.MergeFrom(ask_head(self.ledger, "GetProblems", request, api.GetStatusResponse))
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
        """The head has the events, and says on a channel when there are more."""
        ask = functools.partial(ask_head, self.ledger, "FollowAlerts", request, AlertEvents)
        with self.ledger.redis.pubsub() as news:
            news.subscribe(self.ledger.channel("alerts"))
            responses = ask().responses
            if request.cursor:
                yield api.SubscribeAlertsResponse(cursor=request.cursor)
            while True:
                for response in responses:
                    request.cursor = response.cursor
                    yield response
                due = time.monotonic() + (0 if responses else ASK_SECONDS)
                while time.monotonic() < due and not news.get_message(timeout=TICK_SECONDS):
                    yield None
                responses = ask().responses
