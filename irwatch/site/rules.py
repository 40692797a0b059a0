"""Marks the detections whose tracks have met a rule, or have stayed unidentified."""

import math
from collections.abc import Sequence

from irwatch.classes import UNKNOWN
from irwatch.site.events import TARGET, UNIDENTIFIED
from irwatch.site.presence import update_presence
from irwatch.types import SECOND
from irwatch.v1.setup_pb2 import CameraSetup, Rule
from irwatch.v1.state_pb2 import RecentTarget, RecentTargets
from irwatch.v1.types_pb2 import Detection, FrameResult, PendingAlert

# The classifier has weighed the evidence already, so the rule adds no wait.
DEFAULT_RULES = (Rule(name="drone", labels=["drone"]),)
# A track is unidentified once its class has been unknown for this long, where a drone would alert.
UNIDENTIFIED_SECONDS = 1.5
# It must then be this sure to fly. A report may be wrong more often than an alert.
UNIDENTIFIED_SCORE = 0.95
# Rules hold through a break in a track's reports up to this long, as behind a twig.
MAX_BREAK_NS = SECOND // 4
# No rule has this name.
_UNKNOWN_KEY = ""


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
        """Sets `alert` and `rule`. A track that has met a rule stays a target until it is gone."""
        recent, targets = self._recent, self._recent.targets
        if not result.detections and not targets:
            return
        now = result.capture_time.ToNanoseconds()
        for target in targets.values():
            # A slow camera's frames are far apart, but then the track is in each.
            if target.seen_ns < recent.time_ns and now - target.seen_ns > MAX_BREAK_NS:
                target.since_ns.clear()
        for track_id in update_presence(recent, result):
            del targets[track_id]
        for detection in result.detections:
            target = targets[detection.track_id]
            pending = self._update(target, detection, now)
            if target.rule:
                detection.alert, detection.rule = TARGET, target.rule
            elif target.is_unidentified:
                detection.alert = UNIDENTIFIED
            if pending and not target.rule:
                detection.pending.CopyFrom(pending)

    def _update(self, target: RecentTarget, detection: Detection, now: int) -> PendingAlert | None:
        """Returns the alert that only its place on the ground has yet to decide, if any."""
        rules = self._rules if detection.zones or not self._needs_zone else []
        watching = [rule for rule in rules if _fits(rule, detection)]
        waits = {rule.name: rule.seconds for rule in watching if _is_of_class(rule, detection)}
        if detection.label == UNKNOWN and any(map(wants_drones, watching)):
            waits[_UNKNOWN_KEY] = UNIDENTIFIED_SECONDS
        since = {name: target.since_ns.get(name, now) for name in waits}
        target.since_ns.clear()
        target.since_ns.update(since)
        if detection.coasting:  # A prediction alone changes nothing.
            return None
        met = [name for name, wait in waits.items() if now - since[name] >= round(wait * SECOND)]
        # A camera without a pose cannot tell, and must not be silenced by that.
        has_bearing = detection.HasField("bearing")
        grounded = {rule.name: rule for rule in watching if has_bearing and is_grounded(rule)}
        named = [name for name in met if name != _UNKNOWN_KEY and name not in grounded]
        if named and target.rule not in named:
            target.rule = named[0]
        is_unidentified = _UNKNOWN_KEY in met and detection.score >= UNIDENTIFIED_SCORE
        if is_unidentified and any(wants_drones(r) and r.name not in grounded for r in watching):
            target.is_unidentified = True
        if undecided := [grounded[name] for name in met if name in grounded]:
            return PendingAlert(kind=TARGET, rules=undecided)
        if is_unidentified and not target.is_unidentified:
            return PendingAlert(kind=UNIDENTIFIED, rules=filter(wants_drones, grounded.values()))
        return None


def is_grounded(rule: Rule) -> bool:
    """Whether it asks where a target is, which only fusion knows."""
    return rule.HasField("area") or rule.HasField("min_height") or rule.HasField("max_height")


def _is_of_class(rule: Rule, detection: Detection) -> bool:
    is_listed = not rule.labels or detection.label in rule.labels
    return is_listed and detection.label_confidence >= rule.min_confidence


def wants_drones(rule: Rule) -> bool:
    return not rule.labels or "drone" in rule.labels


def _fits(rule: Rule, detection: Detection) -> bool:
    """In all but its class."""
    measures = {"size": max(detection.box.width, detection.box.height)}
    if detection.HasField("bearing"):
        bearing = detection.bearing
        across = bearing.azimuth_rate * math.cos(math.radians(bearing.elevation))
        measures["angular_speed"] = math.hypot(across, bearing.elevation_rate)
        measures["elevation"] = bearing.elevation
    return (
        detection.score >= rule.min_score
        and (not rule.zones or not set(rule.zones).isdisjoint(detection.zones))
        # What a camera without a pose cannot measure must not silence it.
        and all(_is_within(rule, name, value) for name, value in measures.items())
    )


def _is_within(rule: Rule, name: str, value: float) -> bool:
    least, most = f"min_{name}", f"max_{name}"
    is_below = rule.HasField(least) and value < getattr(rule, least)  # type: ignore[arg-type]
    is_above = rule.HasField(most) and value > getattr(rule, most)  # type: ignore[arg-type]
    return not is_below and not is_above
