"""The API's methods."""

import contextlib
import time
from collections.abc import Iterator
from typing import TypeVar

import grpc
import redis
from google.protobuf.message import Message

from irwatch.errors import BadInputError, IrwatchError, UnavailableError
from irwatch.limits import MAX_POOL_SIZE
from irwatch.rpc import status_code
from irwatch.v1 import service_pb2 as api
from irwatch.v1.service_pb2_grpc import IrwatchServiceServicer
from irwatch.v1.types_pb2 import CAMERA_STATE_DOWN, CameraEvent, Detection, FrameResult
from orchestrator.filters import check_filter
from orchestrator.frontend.access import Access
from orchestrator.frontend.ask import ask_head
from orchestrator.frontend.hub import Hub
from orchestrator.frontend.push import PushCall
from orchestrator.result_stream import Entry, checked_cursor, newest_cursor
from workers.ledger import POOLS, STATUS, WATCHING, Ledger
from workers.transport import STAGES

ReplyT = TypeVar("ReplyT", bound=Message)
Context = grpc.ServicerContext

# A subscriber whose filter lets nothing through still gets a fresh cursor this often.
CURSOR_SECONDS = 5


class Servicer(IrwatchServiceServicer):
    def __init__(self, ledger: Ledger, access: Access) -> None:
        self._ledger, self._access, self._hub = ledger, access, Hub(ledger.redis)

    def AddCamera(self, request: api.AddCameraRequest, context: Context) -> api.AddCameraResponse:
        return self._ask("AddCamera", request, api.AddCameraResponse, context, changes=True)

    def RemoveCamera(
        self, request: api.RemoveCameraRequest, context: Context
    ) -> api.RemoveCameraResponse:
        return self._ask("RemoveCamera", request, api.RemoveCameraResponse, context, changes=True)

    def QueryDetections(
        self, request: api.QueryDetectionsRequest, context: Context
    ) -> api.QueryDetectionsResponse:
        return self._ask("QueryDetections", request, api.QueryDetectionsResponse, context)

    def QueryTracks(
        self, request: api.QueryTracksRequest, context: Context
    ) -> api.QueryTracksResponse:
        return self._ask("QueryTracks", request, api.QueryTracksResponse, context)

    def GetTrack(self, request: api.GetTrackRequest, context: Context) -> api.GetTrackResponse:
        return self._ask("GetTrack", request, api.GetTrackResponse, context)

    def ListCameras(
        self, request: api.ListCamerasRequest, context: Context
    ) -> api.ListCamerasResponse:
        with self._guard(context):
            cameras = [each.as_camera() for each in self._ledger.cameras()]
            if not self._ledger.redis.exists(STATUS):  # Nobody is keeping the states true.
                for camera in cameras:
                    if camera.state in WATCHING:
                        camera.state, camera.reason = CAMERA_STATE_DOWN, "the service is not ready"
            return api.ListCamerasResponse(cameras=cameras)

    def GetStatus(self, request: api.GetStatusRequest, context: Context) -> api.GetStatusResponse:
        with self._guard(context):
            published = self._ledger.redis.get(STATUS)
            if published is None:
                self._ledger.check_format()  # A write, which fails if a full Redis is the cause.
                raise UnavailableError("its supervisor is not ready")
            status = api.GetStatusResponse.FromString(published)
            status.cameras.extend(each.as_camera() for each in self._ledger.cameras())
            status.MergeFrom(ask_head(self._ledger, "GetProblems", request, api.GetStatusResponse))
            return status

    def ScalePool(self, request: api.ScalePoolRequest, context: Context) -> api.ScalePoolResponse:
        with self._guard(context, changes=True):
            if request.stage not in STAGES:
                raise BadInputError(
                    f"a stage is one of {', '.join(STAGES)}, not {request.stage[:40]!r}"
                )
            if not request.HasField("size"):
                self._ledger.redis.hdel(POOLS, request.stage)
            elif 1 <= request.size <= MAX_POOL_SIZE:
                self._ledger.redis.hset(POOLS, request.stage, request.size)
            else:
                raise BadInputError(f"a pool has 1 to {MAX_POOL_SIZE} workers")
            self._ledger.wake_supervisor()
            return api.ScalePoolResponse()

    def Push(
        self, request_iterator: Iterator[api.PushRequest], context: Context
    ) -> Iterator[api.PushResponse]:
        with self._guard(context, changes=True):
            yield from PushCall(self._ledger, self._hub, request_iterator, context).responses()

    def Subscribe(
        self, request: api.SubscribeRequest, context: Context
    ) -> Iterator[api.SubscribeResponse]:
        with self._guard(context):
            selection, client = _Selection(request), self._ledger.redis
            cursor = (
                checked_cursor(client, request.cursor) if request.cursor else newest_cursor(client)
            )
            yield api.SubscribeResponse(cursor=str(cursor))
            sent = time.monotonic()
            for place, item in self._hub.follow(cursor, selection.wants):
                if not context.is_active():
                    return
                if item is None and (place == cursor or time.monotonic() < sent + CURSOR_SECONDS):
                    continue
                cursor, sent = place, time.monotonic()
                yield selection.response(str(place), item)

    def _ask(
        self,
        method: str,
        request: Message,
        reply_type: type[ReplyT],
        context: Context,
        changes: bool = False,
    ) -> ReplyT:
        with self._guard(context, changes):
            return ask_head(self._ledger, method, request, reply_type)

    @contextlib.contextmanager
    def _guard(self, context: Context, changes: bool = False) -> Iterator[None]:
        """Checks the caller's token, and gives each failure its status code."""
        try:
            self._access.check(context, changes)
            yield
        except IrwatchError as error:
            context.abort(status_code(error), str(error)[:1000])
        except redis.RedisError:
            context.abort(
                grpc.StatusCode.UNAVAILABLE,
                "the durable Redis is down, or its memory or disk is full",
            )


class _Selection:
    def __init__(self, request: api.SubscribeRequest) -> None:
        check_filter(request.filter)
        self._cameras, self._labels = set(request.filter.camera_ids), set(request.filter.labels)
        self._min_score, self._include_empty = request.filter.min_score, request.include_empty

    def wants(self, entry: Entry) -> bool:
        message = entry.message
        if entry.ends_source or (self._cameras and message.camera_id not in self._cameras):
            return False
        return (
            isinstance(message, CameraEvent)
            or self._include_empty
            or any(map(self._matches, message.detections))
        )

    def response(self, cursor: str, item: Entry | api.Gap | None) -> api.SubscribeResponse:
        if not isinstance(item, Entry):
            return api.SubscribeResponse(cursor=cursor, gap=item)
        if not isinstance(item.message, FrameResult):
            return api.SubscribeResponse(cursor=cursor, camera=item.message)
        response = api.SubscribeResponse(cursor=cursor, result=item.message)
        if self._labels or self._min_score:
            del response.result.detections[:]
            response.result.detections.extend(filter(self._matches, item.message.detections))
        return response

    def _matches(self, detection: Detection) -> bool:
        return detection.score >= self._min_score and (
            not self._labels or detection.label in self._labels
        )
