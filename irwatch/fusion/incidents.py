"""Brings what fusion knows to the cameras' alerts: one target is one incident, on some ground."""

import copy
from collections.abc import Mapping

from irwatch.fusion.fuser import Fuser
from irwatch.fusion.rays import Key
from irwatch.site.alerts import Standing
from irwatch.site.events import TARGET
from irwatch.types import SECOND
from irwatch.v1.alerts_pb2 import Alert
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.types_pb2 import Detection, FrameResult
from irwatch.v1.world_pb2 import Fix

# An alert waits this long for fusion to say whether it is another's target, or where it is.
WAIT_NS = 3 * SECOND // 2
# One that follows another stands for itself once they have been apart for this long.
APART_NS = SECOND // 2
FRESH_NS = 2 * SECOND
MAX_TIMERS = 10_000


class Incidents:
    """For the live cameras that have a place. A target's first alert never waits for others."""

    def __init__(self, fuser: Fuser) -> None:
        self._fuser = fuser
        self._since: dict[tuple[str, str], int] = {}  # By what is waited for, and the track's ID.

    def decided(
        self, result: FrameResult, pose: Pose | None, alerts: Mapping[str, Alert]
    ) -> FrameResult:
        """With each pending alert marked, if its target may be where one of its rules asks."""
        if not any(each.pending.kind for each in result.detections):
            return result
        result, now = copy.copy(result), result.capture_time.ToNanoseconds()
        for each in (d for d in result.detections if d.pending.kind):
            alert, key = alerts.get(each.track_id), (result.camera_id, each.track_id)
            name: str | None
            if alert and alert.kind in (TARGET, each.pending.kind):
                each.alert, name = alert.kind, alert.rule
            elif (name := self._rule_met(key, each, pose, now)) is not None:
                each.alert = each.pending.kind
            if each.alert == TARGET and name:
                each.rule = name
            each.ClearField("pending")
        return result

    def standing(
        self, camera_id: str, detection: Detection, now: int, alerts: Mapping[str, Alert]
    ) -> Standing | None:
        key, own = (camera_id, detection.track_id), alerts.get(detection.track_id)
        fix = self._fresh_fix(key) or (own.fix if own and own.HasField("fix") else None)

        def leads(alert: Alert) -> bool:
            is_enough = alert.kind in (TARGET, detection.alert) and alert.camera_id != camera_id
            return is_enough and bool(alert.incident_id) and not alert.follows

        others = [alerts[name] for _, name in self._fuser.companions(key) if name in alerts]
        is_led, is_new = any(map(leads, others)), own is None or own.kind != detection.alert
        if own is None and not is_led:
            maybe = self._fuser.candidates(key)
            rivals = (
                each
                for track_id, each in alerts.items()
                if maybe is None
                or (other := (each.camera_id, track_id)) in maybe
                or not self._fuser.sees(other)
            )
            if any(map(leads, rivals)) and self._waits("leader", key, now, WAIT_NS):
                return None
        follows = is_led
        if own and not is_new:  # Of two that were raised by themselves, the later gives way.
            follows = own.follows or any(leads(a) and _order(a) < _order(own) for a in others)
        if is_led or (follows and own and self._may_still_follow(key, own, alerts)):
            self._since.pop(("apart", detection.track_id), None)
        elif follows:
            follows = self._waits("apart", key, now, APART_NS)
        known = [each for each in (own, *others) if each and each.incident_id]
        first = min(known, key=_order, default=None)
        return Standing(first.incident_id if first else "", follows, fix)

    def _may_still_follow(self, key: Key, own: Alert, alerts: Mapping[str, Alert]) -> bool:
        """While its camera or its leader's is too late for fusion, nothing shows them apart."""
        leaders = [
            (each.camera_id, track_id)
            for track_id, each in alerts.items()
            if each.incident_id == own.incident_id
            and each.kind in (TARGET, own.kind)
            and not each.follows
        ]
        return any(not (self._fuser.sees(key) and self._fuser.sees(each)) for each in leaders)

    def _rule_met(self, key: Key, detection: Detection, pose: Pose | None, now: int) -> str | None:
        ground, rules = self._fuser.ground, detection.pending.rules
        if pose is None:
            return rules[0].name
        if fix := self._fresh_fix(key):
            return next((each.name for each in rules if ground.fix_meets(each, fix)), None)
        if self._fuser.candidates(key) != [] and self._waits("fix", key, now, WAIT_NS):
            return None
        return next((r.name for r in rules if ground.line_meets(r, pose, detection.bearing)), None)

    def _fresh_fix(self, key: Key) -> Fix | None:
        fix = self._fuser.fix_of(key)
        return fix if fix and self._fuser.time_ns - fix.time.ToNanoseconds() < FRESH_NS else None

    def _waits(self, purpose: str, key: Key, now: int, longest_ns: int) -> bool:
        if len(self._since) > MAX_TIMERS:
            self._since = {k: t for k, t in self._since.items() if abs(now - t) < 2 * WAIT_NS}
        return abs(now - self._since.setdefault((purpose, key[1]), now)) < longest_ns


def _order(alert: Alert) -> tuple[int, str]:
    return alert.start_time.ToNanoseconds(), alert.alert_id
