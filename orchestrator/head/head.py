"""Puts the head together from its parts."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from google.protobuf.message import Message

from irwatch.v1 import service_pb2 as api
from irwatch.v1.head_pb2 import FollowAlertsRequest, FollowAlertsResponse
from orchestrator.alerts.alerter import Alerter
from orchestrator.alerts.notices import Notices
from orchestrator.alerts.store import AlertStore
from orchestrator.cameras.pushes import Pushes
from orchestrator.cameras.registry import Registry
from orchestrator.cameras.saved import SavedCameras
from orchestrator.cameras.setups import Setups
from orchestrator.coverage.monitor import Monitor
from orchestrator.coverage.queries import add_coverage, extent, query_coverage
from orchestrator.coverage.record import CoverageRecord
from orchestrator.head.claim import Claim
from orchestrator.head.condition import ServiceCondition
from orchestrator.head.consumers import Consumer, ConsumerLoop
from orchestrator.head.server import Methods, own_address, serving
from orchestrator.history import queries
from orchestrator.history.store import History
from orchestrator.outputs.delivery import Receivers
from orchestrator.settings.service import Settings
from orchestrator.storage.database import Database
from orchestrator.storage.result_stream import keep_ahead_of
from workers.ledger.formats import open_format
from workers.ledger.ledger import Ledger

# A front end asks again after this long without an alert, and notices meanwhile who has hung up.
FOLLOW_SECONDS = 1

Method = Callable[[Any], Message]


@contextlib.contextmanager
def running_head(
    settings: Settings, ledger: Ledger, folder: Path, notices: Notices
) -> Iterator[Claim]:
    """`folder` is private, and takes its socket. Renew the claim often."""
    with contextlib.ExitStack() as stack:
        claim = stack.enter_context(Claim(ledger))
        head = _Head(stack, settings, ledger, notices)
        claim.on_restart = head.restore_cameras
        host = settings.cluster_ip or own_address(ledger.redis)
        address = stack.enter_context(serving(head.methods(), host, folder))
        claim.publish(address, settings.alerts.rule_messages)
        yield claim


class _Head:
    def __init__(
        self, stack: contextlib.ExitStack, settings: Settings, ledger: Ledger, notices: Notices
    ) -> None:
        self._settings, self._ledger = settings, ledger
        data, retention, on_damage = settings.data_dir, settings.retention, notices.on_damage
        open_format(ledger.redis)
        ledger.clear_last_run()
        self._alerts = stack.enter_context(AlertStore(data / "alerts.sqlite", on_damage))
        self._coverage = stack.enter_context(CoverageRecord(data / "coverage.sqlite", on_damage))
        monitor = Monitor(ledger, self._coverage, retention.days)
        history = History(data / "history.sqlite", retention, on_damage, monitor.retention_time)
        self._history = stack.enter_context(contextlib.closing(history))
        self._saved = stack.enter_context(SavedCameras(data / "cameras.sqlite", ledger, on_damage))

        condition = self._condition = ServiceCondition(ledger, monitor, self._coverage, notices)
        receivers = Receivers(settings.alerts, self._alerts, notices, condition)
        stack.enter_context(receivers)
        self._alerter = Alerter(
            settings, ledger, self._alerts, monitor, notices, history.cursor, condition.own_problems
        )
        keep_ahead_of(ledger.redis, max(self._alerter.cursor, history.cursor))
        self._registry = Registry(settings.media, ledger, history)
        self.restore_cameras()
        if settings.cameras is not None:
            self._registry.declare([camera.as_request() for camera in settings.cameras])

        loop = self._loop = ConsumerLoop(ledger, [self._alerter, history], retention, on_damage)
        loop.tasks["coverage is not being recorded"] = monitor.update
        loop.tasks["the durable Redis cannot be written"] = functools.partial(
            condition.check, loop.is_flowing
        )
        condition.sources += [loop.problems, receivers.problems]
        stack.enter_context(loop.running())

    def restore_cameras(self) -> None:
        with self._registry.lock:
            open_format(self._ledger.redis)
            self._saved.restore(self._history.next_index)

    def methods(self) -> Methods:
        ledger, registry, history = self._ledger, self._registry, self._history
        setups = Setups(ledger)

        def from_history(query: Callable[..., Message]) -> Method:
            return self._up_to_date(history, _reading(history.db, query))

        return {
            "AddCamera": registry.add,
            "RemoveCamera": registry.remove,
            "SetPose": setups.set_pose,
            "SetZones": setups.set_zones,
            "OpenPush": Pushes(ledger, registry).open,
            "QueryDetections": from_history(queries.query_detections),
            "QueryTracks": from_history(queries.query_tracks),
            "GetTrack": from_history(queries.get_track),
            "GetTimeline": self._up_to_date(history, self._timeline),
            "QueryAlerts": self._up_to_date(self._alerter, self._alerts.query),
            "QueryCoverage": _reading(self._coverage.db, query_coverage),
            "FollowAlerts": self._follow_alerts,
            "GetCondition": self._condition.answer,
        }

    def _up_to_date(self, consumer: Consumer, query: Method) -> Method:
        """A client that has seen a result finds it, and its alerts."""

        def answer(request: Any) -> Message:
            self._loop.await_newest(consumer)
            return query(request)

        return answer

    def _timeline(self, request: api.GetTimelineRequest) -> api.GetTimelineResponse:
        cameras, coverage = request.filter.camera_ids, self._coverage.db
        covered = coverage.read(lambda db: extent(db, cameras)) if request.whole_coverage else ()
        timeline = self._history.db.read(lambda db: queries.get_timeline(db, request, covered))
        coverage.read(lambda db: add_coverage(db, cameras, timeline.spans))
        return timeline

    def _follow_alerts(self, request: FollowAlertsRequest) -> FollowAlertsResponse:
        request.subscription.include_replays |= self._settings.alerts.send_replays
        responses = self._alerts.follow(request.subscription, FOLLOW_SECONDS)
        return FollowAlertsResponse(responses=responses)


def _reading(database: Database, query: Callable[..., Message]) -> Method:
    return lambda request: database.read(lambda db: query(db, request))
