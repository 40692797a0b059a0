"""Puts the head together from its parts."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from google.protobuf.message import Message

from irwatch.v1.head_pb2 import FollowAlertsResponse, GetProblemsResponse
from orchestrator.alerts.alerter import Alerter
from orchestrator.alerts.store import AlertStore
from orchestrator.cameras.pushes import Pushes
from orchestrator.cameras.registry import Registry
from orchestrator.cameras.setups import Setups
from orchestrator.head.claim import Claim
from orchestrator.head.consumers import Consumer, ConsumerLoop
from orchestrator.head.server import Methods, own_address, serving
from orchestrator.history.queries import Queries
from orchestrator.history.store import History
from orchestrator.outputs.delivery import Receivers
from orchestrator.settings.service import Settings
from workers.ledger.formats import open_format
from workers.ledger.ledger import Ledger

# A front end asks again after this long without an alert, and notices meanwhile who has hung up.
FOLLOW_SECONDS = 1


@contextlib.contextmanager
def running_head(settings: Settings, ledger: Ledger, folder: Path) -> Iterator[Claim]:
    """`folder` is private, and takes its socket. Renew the claim often."""
    with contextlib.ExitStack() as stack:
        claim = stack.enter_context(Claim(ledger))
        path = settings.data_dir / "history.sqlite"
        history = stack.enter_context(contextlib.closing(History(path, settings.retention)))
        alerts = stack.enter_context(AlertStore(settings.data_dir / "alerts.sqlite"))
        open_format(ledger.redis)
        registry = Registry(settings.media, ledger, history)
        if settings.cameras is not None:
            registry.declare([camera.as_request() for camera in settings.cameras])
        receivers = Receivers(settings.alerts, alerts)
        stack.callback(receivers.stop)
        alerter = Alerter(settings, ledger, alerts, history.cursor, receivers.wake)
        loop = ConsumerLoop(ledger, [alerter, history], settings.retention.live_results)
        stack.enter_context(loop.running())

        def up_to_date(
            consumer: Consumer, query: Callable[[Any], Message]
        ) -> Callable[[Any], Message]:
            """A client that has seen a result finds it, and its alerts."""

            def answer(request: Any) -> Message:
                loop.await_newest(consumer)
                return query(request)

            return answer

        setups, queries = Setups(ledger), Queries(path)
        methods: Methods = {
            "AddCamera": registry.add,
            "RemoveCamera": registry.remove,
            "SetPose": setups.set_pose,
            "SetZones": setups.set_zones,
            "OpenPush": Pushes(ledger, registry).open,
            "QueryDetections": up_to_date(history, queries.detections),
            "QueryTracks": up_to_date(history, queries.tracks),
            "GetTrack": up_to_date(history, queries.track),
            "GetTimeline": up_to_date(history, queries.timeline),
            "QueryAlerts": up_to_date(alerter, alerts.query),
            "FollowAlerts": lambda request: FollowAlertsResponse(
                responses=alerts.follow(request.subscription, FOLLOW_SECONDS)
            ),
            "GetProblems": lambda _: GetProblemsResponse(
                problems=loop.problems + receivers.problems
            ),
        }
        host = settings.cluster_ip or own_address(ledger.redis)
        claim.publish(
            stack.enter_context(serving(methods, host, folder)), settings.alerts.rule_messages
        )
        yield claim
