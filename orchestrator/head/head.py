"""Puts the head together from its parts."""

import contextlib
import functools
import logging
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from google.protobuf.message import Message

from irwatch.errors import UnavailableError
from irwatch.site.review import review
from irwatch.v1 import service_pb2 as api
from irwatch.v1.head_pb2 import FollowAlertsRequest, FollowAlertsResponse
from orchestrator.alerts.alerter import Alerter
from orchestrator.alerts.escalation import Escalation
from orchestrator.alerts.notices import Notices
from orchestrator.alerts.queries import cameras_with_alerts
from orchestrator.alerts.store import AlertStore
from orchestrator.cameras.export import export_site
from orchestrator.cameras.pushes import Pushes
from orchestrator.cameras.registry import Registry
from orchestrator.cameras.saved import SavedCameras
from orchestrator.cameras.setups import Setups
from orchestrator.coverage.monitor import Monitor
from orchestrator.coverage.queries import add_coverage, extent, query_coverage
from orchestrator.coverage.record import CoverageRecord
from orchestrator.evidence.keeper import Evidence
from orchestrator.head.claim import Claim
from orchestrator.head.condition import ServiceCondition
from orchestrator.head.consumers import Consumer, ConsumerLoop
from orchestrator.head.server import Methods, own_address, serving
from orchestrator.head.world import World
from orchestrator.history import queries
from orchestrator.history.store import History
from orchestrator.outputs.delivery import Receivers, senders_for
from orchestrator.settings.service import Settings
from orchestrator.storage.database import Database
from orchestrator.storage.result_stream import keep_ahead_of
from workers.ledger.formats import open_format
from workers.ledger.ledger import Ledger

log = logging.getLogger(__name__)

# A front end asks again after this long without an alert, and notices meanwhile who has hung up.
FOLLOW_SECONDS = 1
RENAME_SECONDS = 5

Method = Callable[[Any], Message]


@contextlib.contextmanager
def running_head(
    settings: Settings, ledger: Ledger, folder: Path, notices: Notices, console_url: str = ""
) -> Iterator["Head"]:
    """`settings` are as they were given. `folder` is private, and takes its socket."""
    with contextlib.ExitStack() as stack:
        head = Head(stack, settings, ledger, notices, console_url)
        host = settings.cluster_ip or own_address(ledger.redis)
        head.claim.publish(stack.enter_context(serving(head.methods(), host, folder)))
        yield head


class Head:
    """Renew its claim often."""

    def __init__(
        self,
        stack: contextlib.ExitStack,
        settings: Settings,
        ledger: Ledger,
        notices: Notices,
        console_url: str,
    ) -> None:
        self.claim = stack.enter_context(Claim(ledger, self._restore))
        self._settings, self._ledger, self._console_url = settings, ledger, console_url
        data, retention, on_damage = settings.data_dir, settings.retention, notices.on_damage
        open_format(ledger.redis)
        ledger.clear_last_run()
        self._alerts = stack.enter_context(AlertStore(data / "alerts.sqlite", on_damage))
        self._coverage = stack.enter_context(CoverageRecord(data / "coverage.sqlite", on_damage))
        monitor = self._monitor = Monitor(ledger, self._coverage, retention.days)
        history = History(data / "history.sqlite", retention, on_damage, monitor.retention_time)
        self._history = stack.enter_context(contextlib.closing(history))
        self._saved = stack.enter_context(SavedCameras(data / "cameras.sqlite", ledger, on_damage))

        condition = self._condition = ServiceCondition(ledger, monitor, self._coverage, notices)
        self._receivers = stack.enter_context(Receivers(self._alerts, notices, condition.is_ready))
        self._setups = Setups(ledger)
        world = self._world = World(
            stack, settings, ledger, self._setups, history, monitor, on_damage
        )
        ledger.listeners.append(world.site.note_change)
        self._alerter = Alerter(
            settings,
            ledger,
            self._alerts,
            monitor,
            notices,
            history.cursor,
            condition.own_problems,
            world.fusion.fuser,
        )
        self._escalation = Escalation(self._alerts)
        evidence = self._evidence = Evidence(
            stack,
            settings,
            ledger,
            self._alerts,
            history.db,
            self._coverage.db,
            world.db,
            notices,
            monitor.retention_time,
        )
        keep_ahead_of(ledger.redis, max(self._alerter.cursor, history.cursor, world.fusion.cursor))
        self._registry = Registry(settings.media, ledger, history)
        self._registry.on_rename = self._rename
        self._restore()
        self.configure(settings)

        consumers: list[Consumer] = [world.fusion, self._alerter, history]  # Alerts ask fusion.
        loop = self._loop = ConsumerLoop(ledger, consumers, retention, on_damage)
        loop.tasks["coverage is not being recorded"] = monitor.update
        loop.tasks["the durable Redis cannot be written"] = functools.partial(
            condition.check, loop.is_flowing
        )
        loop.tasks["alerts are not being escalated"] = self._escalation.update
        condition.sources += [loop.problems, self._receivers.problems, evidence.collector.problems]
        condition.sources += [world.outputs.problems, world.site.problems]
        stack.enter_context(evidence.collector.running())
        stack.enter_context(loop.running())

    def configure(self, settings: Settings) -> None:
        """Takes on its cameras, rules and receivers; or none of them, if one is wrong."""
        alerts, declared = settings.alerts, settings.cameras
        senders = senders_for(alerts, self._condition.summary)
        configure_world = self._world.prepare(settings)
        self._registry.declare(None if declared is None else [c.as_request() for c in declared])
        if alerts.rules != self._settings.alerts.rules:
            self._ledger.set_site_rules(alerts.rule_messages)
            self._ledger.revise_all()
        self._receivers.configure(
            senders, alerts.send_replays, alerts.console_url or self._console_url
        )
        self._escalation.configure(alerts)
        configure_world()
        self._settings = settings
        for record in self._ledger.cameras():
            _, setup, site_rules = self._ledger.setup(record.key)
            for warning in review(setup, site_rules).warnings if record.spec.declared else ():
                log.warning("camera %r: %s", record.spec.camera_id, warning)

    def _restore(self) -> None:
        """What a restart of Redis may have lost."""
        with self._registry.lock:
            open_format(self._ledger.redis)
            self._ledger.set_site_rules(self._settings.alerts.rule_messages)
            self._saved.restore(self._history.next_index)
            self._evidence.restore()

    def _rename(self, old: str, new: str) -> None:
        """Once all that was under way for the old ID has been stored."""
        deadline = time.monotonic() + RENAME_SECONDS
        while time.monotonic() < deadline and (
            old in self._monitor.conditions
            or any(a.camera_id == old for a in self._alerts.active())
        ):
            time.sleep(0.05)
        with contextlib.suppress(UnavailableError):  # Then its last few results keep the old ID.
            self._loop.await_newest(self._history)
        for store in (
            self._history,
            self._alerts,
            self._coverage,
            self._evidence,
            self._world.site,
        ):
            store.rename(old, new)

    def methods(self) -> Methods:
        ledger, registry, history = self._ledger, self._registry, self._history
        setups, evidence = self._setups, self._evidence

        def from_history(query: Callable[..., Message]) -> Method:
            return self._up_to_date(history, _reading(history.db, query))

        def from_both(query: Method) -> Method:
            return self._up_to_date(history, self._up_to_date(self._alerter, query))

        return {
            **self._world.methods(),
            "AddCamera": registry.add,
            "TestCamera": registry.test,
            "UpdateCamera": registry.update,
            "ReviewZones": setups.review,
            "ExportSite": lambda _: api.ExportSiteResponse(
                yaml=export_site(self._settings, ledger, self._world.site.areas)
            ),
            "RemoveCamera": registry.remove,
            "SetPose": setups.set_pose,
            "SetZones": setups.set_zones,
            "OpenPush": Pushes(ledger, registry).open,
            "QueryDetections": from_history(queries.query_detections),
            "QueryTracks": from_history(queries.query_tracks),
            "GetTrack": from_history(queries.get_track),
            "GetTimeline": self._up_to_date(history, self._timeline),
            "QueryAlerts": self._up_to_date(self._alerter, evidence.cases.query),
            "GetAlert": from_both(evidence.cases.get),
            "GetPieces": evidence.cases.pieces,
            "ReviewAlert": from_both(evidence.reviews.review),
            "JudgeTrack": from_both(evidence.reviews.judge),
            "QueryVerdicts": evidence.verdicts.query,
            "Learn": evidence.learning.start,
            "GetLearning": evidence.learning.describe,
            "UseClassifier": evidence.learning.use,
            "ListStoredCameras": self._stored_cameras,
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

    def _stored_cameras(self, _: object) -> api.ListStoredCamerasResponse:
        names = {*self._history.cameras(), *self._alerts.db.read(cameras_with_alerts)}
        return api.ListStoredCamerasResponse(camera_ids=sorted(names))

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
