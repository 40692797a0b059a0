"""Copies results into the history, and answers the front ends' requests.

Requests come over Redis's publish and subscribe, so the head needs no port or credentials of its
own, and nothing of a query is written to disk.
"""

import contextlib
import logging
import math
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import redis
from google.protobuf.message import Message

from irwatch.errors import IrwatchError, UnavailableError
from irwatch.rpc import status_code
from irwatch.v1 import service_pb2 as api
from irwatch.v1.streams_pb2 import HeadReply, HeadRequest
from orchestrator.alerts.alerter import Alerter
from orchestrator.head.history import History
from orchestrator.head.queries import Queries
from orchestrator.head.registry import Registry
from orchestrator.head.setups import Setups
from orchestrator.result_stream import BATCH_SIZE, read_after
from orchestrator.settings import Settings
from workers.keys import RESULTS
from workers.ledger import Ledger

log = logging.getLogger(__name__)

WRITE_SECONDS = 0.25
TIDY_SECONDS = 2
REQUEST_THREADS = 32


class Head(contextlib.AbstractContextManager["Head"]):
    def __init__(self, settings: Settings, ledger: Ledger) -> None:
        self._ledger, self._live_results = ledger, settings.retention.live_results
        if ledger.redis.pubsub_numsub(ledger.channel("head"))[0][1]:
            raise IrwatchError("another irwatch service is using this Redis")
        path = settings.data_dir / "history.sqlite"
        self._history = History(path, settings.retention)
        self._lock = threading.Lock()
        self._problem = ""
        registry, queries = Registry(settings, ledger, self._history, self._lock), Queries(path)
        if settings.cameras is not None:
            registry.declare([camera.as_request() for camera in settings.cameras])
        self._alerter = Alerter(
            settings.alerts,
            settings.retention.days,
            settings.data_dir / "alerts.sqlite",
            ledger,
            self._history.cursor,
        )
        setups = Setups(ledger)
        self._methods: dict[str, tuple[type[Message], Callable[[Any], Message]]] = {
            "AddCamera": (api.AddCameraRequest, registry.add),
            "RemoveCamera": (api.RemoveCameraRequest, registry.remove),
            "SetPose": (api.SetPoseRequest, setups.set_pose),
            "SetZones": (api.SetZonesRequest, setups.set_zones),
            "OpenPush": (api.PushOpen, registry.open_push),
            "QueryDetections": (api.QueryDetectionsRequest, self._up_to_date(queries.detections)),
            "QueryTracks": (api.QueryTracksRequest, self._up_to_date(queries.tracks)),
            "GetTrack": (api.GetTrackRequest, self._up_to_date(queries.track)),
            "GetTimeline": (api.GetTimelineRequest, self._up_to_date(queries.timeline)),
            "QueryAlerts": (api.QueryAlertsRequest, self._alerter.store.query),
            "FollowAlerts": (api.SubscribeAlertsRequest, self._alerter.store.follow),
            "GetProblems": (api.GetStatusRequest, self._problems),
        }
        self._stopping = threading.Event()
        self._threads = [
            threading.Thread(target=job, daemon=True) for job in (self._write, self._listen)
        ]
        for thread in self._threads:
            thread.start()

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join()
        with contextlib.suppress(redis.RedisError, sqlite3.Error):  # The next start catches up.
            self._catch_up()
        self._history.close()
        self._alerter.__exit__()

    def _write(self) -> None:
        tidy_due = 0.0
        while not self._stopping.wait(WRITE_SECONDS):
            try:
                self._catch_up()
                if time.monotonic() > tidy_due:
                    self._tidy()
                    tidy_due = time.monotonic() + TIDY_SECONDS
                self._problem = ""
            except (redis.RedisError, sqlite3.Error) as error:
                problem = f"the history is not being written, and results wait in Redis: {error}"
                if not self._problem:
                    log.warning("%s", problem)
                self._problem = problem

    def _catch_up(self) -> None:
        while True:
            with self._lock:
                entries = read_after(self._ledger.line, self._history.cursor, wait=False)
                if entries:
                    self._history.append(entries)
            if len(entries) < BATCH_SIZE:
                return

    def _tidy(self) -> None:
        """Trims the stream, never past what history and alerts have stored; then the history."""
        client = self._ledger.redis
        stored = str(min(self._history.cursor, self._alerter.saved))
        self._history.flush()  # Without the lock, so that no query waits for the disk.
        memory, length = client.info("memory"), client.xlen(RESULTS)
        # In a Redis that is nearly full, new results matter more than a long live stream.
        crowded = memory["used_memory"] > 0.8 * (memory["maxmemory"] or math.inf)
        excess = length // 2 if crowded else length - self._live_results
        if excess > 0:
            client.xtrim(RESULTS, minid=stored, approximate=True, limit=excess)
        more = True
        while more and not self._stopping.is_set():
            with self._lock:
                more = self._history.prune()

    def _up_to_date(self, query: Callable[[Any], Message]) -> Callable[[Any], Message]:
        """A client that has seen a result finds it in the history."""

        def answer(request: Any) -> Message:
            # With a full disk, the rest is still readable.
            with contextlib.suppress(sqlite3.Error):
                self._catch_up()
            return query(request)

        return answer

    def _problems(self, _: api.GetStatusRequest) -> api.GetStatusResponse:
        return api.GetStatusResponse(
            problems=filter(None, [self._problem, *self._alerter.problems])
        )

    def _listen(self) -> None:
        with ThreadPoolExecutor(REQUEST_THREADS) as pool:
            while not self._stopping.is_set():
                try:
                    with self._ledger.redis.pubsub(ignore_subscribe_messages=True) as requests:
                        requests.subscribe(self._ledger.channel("head"))
                        while not self._stopping.is_set():
                            if message := requests.get_message(timeout=WRITE_SECONDS):
                                pool.submit(self._answer, HeadRequest.FromString(message["data"]))
                except redis.RedisError:
                    self._stopping.wait(WRITE_SECONDS)

    def _answer(self, request: HeadRequest) -> None:
        kind, method = self._methods[request.method]
        try:
            try:
                reply = HeadReply(
                    payload=method(kind.FromString(request.payload)).SerializeToString()
                )
            except (redis.RedisError, sqlite3.Error) as error:
                raise UnavailableError(f"the store cannot be used: {str(error)[-200:]}") from None
        except IrwatchError as error:
            reply = HeadReply(code=status_code(error).name, details=str(error))
        except Exception:
            log.exception("%s failed", request.method)
            reply = HeadReply(code="INTERNAL", details="the service's log has the cause")
        self._ledger.redis.publish(request.reply_channel, reply.SerializeToString())
