"""Marks the detections whose tracks have met a rule."""

from collections.abc import Sequence

from irwatch.site.events import TARGET
from irwatch.site.presence import update_presence
from irwatch.types import SECOND
from irwatch.v1.setup_pb2 import CameraSetup, Rule
from irwatch.v1.state_pb2 import RecentTarget, RecentTargets
from irwatch.v1.types_pb2 import Detection, FrameResult

DEFAULT_RULES = (Rule(name="drone", labels=["drone"], seconds=0.2),)


class RuleChecker:
    """For one camera. From its `snapshot()`, a new one goes on as this one would."""

    def __init__(
        self,
        setup: CameraSetup,
        site_rules: Sequence[Rule] = DEFAULT_RULES,
        snapshot: bytes = b"",
    ) -> None:
        self._rules = list(setup.rules or site_rules)
        # The site's rules keep to a camera's alert zones, if it has any.
        self._needs_zone = not setup.rules and not all(zone.ignore for zone in setup.zones)
        self._recent = RecentTargets.FromString(snapshot)

    def snapshot(self) -> bytes:
        return self._recent.SerializeToString()

    def mark(self, result: FrameResult) -> None:
        """Sets `alert` and `rule`. A track that has met a rule keeps them until it is gone."""
        targets = self._recent.targets
        if not result.detections and not targets:
            return
        for track_id in update_presence(self._recent, result):
            del targets[track_id]
        for detection in result.detections:
            target = targets[detection.track_id]
            if not target.rule and (rule := self._rule_met(target, detection)):
                target.rule = rule.name
                target.since_ns.clear()
            if target.rule:
                detection.alert, detection.rule = TARGET, target.rule

    def _rule_met(self, target: RecentTarget, detection: Detection) -> Rule | None:
        counts = detection.zones or not self._needs_zone
        holding = [each for each in self._rules if counts and _holds(each, detection)]
        now = target.seen_ns
        since = {each.name: target.since_ns.get(each.name, now) for each in holding}
        target.since_ns.clear()
        target.since_ns.update(since)
        lasting = (r for r in holding if now - since[r.name] >= round(r.seconds * SECOND))
        # A prediction alone raises nothing.
        return None if detection.coasting else next(lasting, None)


def _holds(rule: Rule, detection: Detection) -> bool:
    return (
        (not rule.labels or detection.label in rule.labels)
        and detection.label_confidence >= rule.min_confidence
        and detection.score >= rule.min_score
        and (not rule.zones or not set(rule.zones).isdisjoint(detection.zones))
    )
