"""The API's methods, which gRPC and the console both call.

Each takes and gives the messages of service.proto. A stream also gives None at least once a
second while it is quiet, so that its caller can stop.
"""

import contextlib
import functools
import logging
import resource
import time
from collections.abc import Generator, Iterator
from typing import Any

import psutil
import redis
from google.protobuf.message import Message

from irwatch.errors import BadInputError, UnavailableError
from irwatch.limits import MAX_CONNECTIONS, MAX_NAME_LENGTH, MAX_POOL_SIZE
from irwatch.v1 import service_pb2 as api
from irwatch.v1.head_pb2 import FollowAlertsRequest, FollowTargetsRequest, GetConditionRequest
from irwatch.v1.world_pb2 import SubscribeTargetsRequest, SubscribeTargetsResponse
from orchestrator.cameras.listing import get_camera, list_cameras
from orchestrator.frontend.access import Access, Caller, Role
from orchestrator.frontend.fanout import Fanout
from orchestrator.frontend.files import FILE_METHODS, FileJobs
from orchestrator.frontend.previews import watch_previews
from orchestrator.frontend.subscribe import subscribe
from orchestrator.head.client import call_head
from workers.ledger.formats import VERSION
from workers.ledger.keys import FLOWING, FORMAT, POOLS, STATUS
from workers.ledger.ledger import Ledger
from workers.stages.table import STAGES

log = logging.getLogger(__name__)

METHODS = api.DESCRIPTOR.services_by_name["IrwatchService"].methods_by_name
READING = frozenset(
    {"ListCameras", "GetStatus", "QueryDetections", "QueryTracks", "GetTrack", "GetTimeline"}
    | {"GetCamera", "QueryAlerts", "QueryCoverage", "Subscribe", "SubscribeAlerts", "WatchPreviews"}
    | {"ReviewZones", "GetAlert", "GetClip", "GetEvidence", "QueryVerdicts", "GetLearning"}
    | {"ListStoredCameras", "ExportLabels", "SubscribeTargets", "QueryTargets", "GetTarget"}
    | {"GetMap", "QueryPoses"}
)
# Every other method needs the admin's token.
REVIEWING = frozenset({"ReviewAlert", "JudgeTrack"})
# A stream ends this soon after its token or its session has.
RECHECK_SECONDS = 1


class Api:
    def __init__(self, ledger: Ledger, access: Access, files: FileJobs) -> None:
        self._files = files
        self.ledger, self.fanout, self.access = ledger, Fanout(ledger.redis), access

    def call(self, method: str, request: Message, authorization: str) -> Any:
        """Any method with one response. `authorization` is the header: "Bearer TOKEN"."""
        own: dict[str, Any] = {
            "ListCameras": self._list_cameras,
            "GetCamera": functools.partial(get_camera, self.ledger),
            "GetStatus": self._status,
            "ScalePool": self._scale,
        }
        with self.redis_errors():
            caller = self.access.check(authorization, _role_for(method))
            if caller.name and method not in (*READING, "SetPose"):  # A mount sets poses all day.
                log.info("%r calls %s", caller.name, method)
            if "reviewer" in request.DESCRIPTOR.fields_by_name:
                _sign(request, caller)
            if method in own:
                return own[method](request)
            return call_head(self.ledger.redis, method, request)

    def stream(self, method: str, request: Message, authorization: str) -> Iterator[Any]:
        """Any method with one request and many responses."""
        streams: dict[str, Any] = {
            "Subscribe": functools.partial(subscribe, self.ledger.redis, self.fanout),
            "SubscribeAlerts": self._subscribe_alerts,
            "SubscribeTargets": self._subscribe_targets,
            "WatchPreviews": functools.partial(watch_previews, self.ledger),
        } | {each: functools.partial(self._files.responses, each) for each in FILE_METHODS}
        return self.guarded(method, authorization, streams[method](request))

    def guarded(
        self, method: str, authorization: str, responses: Generator[Any, None, None]
    ) -> Iterator[Any]:
        """For as long as the caller may have them."""
        with self.redis_errors(), contextlib.closing(responses):
            self.access.check(authorization, _role_for(method))
            checked = time.monotonic()
            for response in responses:
                if time.monotonic() > checked + RECHECK_SECONDS:
                    with contextlib.suppress(redis.RedisError):  # A stream waits for Redis.
                        self.access.check(authorization, _role_for(method))
                    checked = time.monotonic()
                yield response

    def admit(self, authorization: str) -> None:
        """Refuses a caller who may not even read."""
        with self.redis_errors():
            self.access.check(authorization)

    @contextlib.contextmanager
    def redis_errors(self) -> Iterator[None]:
        try:
            yield
        except redis.RedisError:
            raise UnavailableError(
                "the durable Redis is down, or its memory or disk is full"
            ) from None

    def is_ready(self) -> bool:
        with contextlib.suppress(redis.RedisError):
            return bool(self.ledger.redis.exists(STATUS, FLOWING) == 2)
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
        condition = call_head(self.ledger.redis, "GetCondition", GetConditionRequest())
        status.problems.extend([*condition.problems, *_own_problems()])
        status.coverage.extend(condition.coverage)
        status.ready = self.is_ready()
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

    def _subscribe_targets(
        self, request: SubscribeTargetsRequest
    ) -> Iterator[SubscribeTargetsResponse | None]:
        asked = FollowTargetsRequest(fixes_only=request.fixes_only)
        while True:
            situation = call_head(self.ledger.redis, "FollowTargets", asked).situation
            is_news, asked.sequence = situation.sequence != asked.sequence, situation.sequence
            yield SubscribeTargetsResponse(situation=situation) if is_news else None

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


def _role_for(method: str) -> Role:
    return Role.READER if method in READING else Role.GUARD if method in REVIEWING else Role.ADMIN


def _sign(request: Any, caller: Caller) -> None:
    """A token that has a name vouches for it. Otherwise the record says whose token it was."""
    given = " ".join(request.reviewer.split())
    if len(given) > MAX_NAME_LENGTH or not given.isprintable():
        raise BadInputError(f"a reviewer's name has up to {MAX_NAME_LENGTH} printable characters")
    token = f"{caller.role.name.lower()} token" if caller.token_digest else ""
    request.reviewer = caller.name or (f"{given} ({token})" if given and token else given or token)


def _own_problems() -> list[str]:
    used, (most, _) = psutil.Process().num_fds(), resource.getrlimit(resource.RLIMIT_NOFILE)
    is_crowded = used > 0.8 * min(most, MAX_CONNECTIONS)
    return [f"a front end has {used:,} connections, and will soon refuse more"] * is_crowded
