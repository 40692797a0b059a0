"""Turns tracks into alerts: one start when a track meets a rule, and one end when it is gone."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field

from irwatch.track.settings import TrackerSettings
from irwatch.types import SECOND
from irwatch.v1.alerts_pb2 import Alert, AlertEvent
from irwatch.v1.setup_pb2 import CameraSetup, Rule
from irwatch.v1.types_pb2 import Detection, FrameResult
from orchestrator.alerts.events import TARGET, ended, raised

# A little longer than the tracker keeps an ID for a target that it does not see.
GONE_NS = int((TrackerSettings.memory_seconds + 0.5) * SECOND)
# A longer gap between frames is time in which nobody looked.
MAX_STEP_NS = SECOND


@dataclass
class _Target:
    seen_ns: int = 0
    absent_ns: int = 0
    alert_id: str = ""
    since_ns: dict[str, int] = field(default_factory=dict)  # By the rules that it now meets.


@dataclass
class _Sky:
    time_ns: int
    targets: dict[str, _Target] = field(default_factory=dict)


class TargetWatch:
    """From its `snapshot()` and the alerts that last, a new one goes on as this one would."""

    def __init__(
        self, rules: Sequence[Rule], snapshot: str = "{}", active: Iterable[Alert] = ()
    ) -> None:
        self._rules = rules
        self._alerts = {each.alert_id: each for each in active if each.kind == TARGET}
        self._skies = {
            name: _Sky(sky["time_ns"], {k: _Target(**each) for k, each in sky["targets"].items()})
            for name, sky in json.loads(snapshot).items()
        }

    @property
    def cameras(self) -> list[str]:
        """Those with a target."""
        return list(self._skies)

    def snapshot(self) -> str:
        return json.dumps({name: asdict(sky) for name, sky in self._skies.items()})

    def see(self, result: FrameResult, setup: CameraSetup) -> Iterator[AlertEvent]:
        if not result.detections and result.camera_id not in self._skies:
            return
        now = result.capture_time.ToNanoseconds()
        sky = self._skies.setdefault(result.camera_id, _Sky(now))
        step, sky.time_ns = min(max(0, now - sky.time_ns), MAX_STEP_NS) * (not result.blind), now
        for target in sky.targets.values():
            target.absent_ns += step
        for detection in result.detections:
            target = sky.targets.setdefault(detection.track_id, _Target())
            target.seen_ns, target.absent_ns = now, 0
            if not target.alert_id and (rule := self._rule_met(target, detection, setup)):
                event = raised(_alert(result, detection, rule), now, detection.track_id, now)
                target.alert_id = event.alert.alert_id
                self._alerts[target.alert_id] = event.alert
                yield event
        gone = [name for name, target in sky.targets.items() if target.absent_ns > GONE_NS]
        yield from self._end(result.camera_id, gone)

    def lose(self, camera_id: str) -> Iterator[AlertEvent]:
        """The camera has stopped watching, so its targets are no longer known."""
        if camera_id in self._skies:
            yield from self._end(camera_id, list(self._skies[camera_id].targets))

    def _end(self, camera_id: str, track_ids: list[str]) -> Iterator[AlertEvent]:
        targets = self._skies[camera_id].targets
        for target in map(targets.pop, track_ids):
            if alert := self._alerts.pop(target.alert_id, None):
                yield ended(alert, target.seen_ns)
        if not targets:
            del self._skies[camera_id]

    def _rule_met(self, target: _Target, detection: Detection, setup: CameraSetup) -> Rule | None:
        rules = [each for each in setup.rules or self._rules if _holds(each, detection)]
        # The service's rules keep to a camera's alert zones, if it has any.
        if not (setup.rules or detection.zones or all(zone.ignore for zone in setup.zones)):
            rules = []
        now = target.seen_ns
        target.since_ns = {each.name: target.since_ns.get(each.name, now) for each in rules}
        lasting = (r for r in rules if now - target.since_ns[r.name] >= round(r.seconds * SECOND))
        # A prediction alone raises nothing.
        return None if detection.coasting else next(lasting, None)


def _holds(rule: Rule, detection: Detection) -> bool:
    return (
        (not rule.labels or detection.label in rule.labels)
        and detection.label_confidence >= rule.min_confidence
        and detection.score >= rule.min_score
        and (not rule.zones or not set(rule.zones).isdisjoint(detection.zones))
    )


def _alert(result: FrameResult, detection: Detection, rule: Rule) -> Alert:
    summary = f"{detection.label.capitalize()} seen by {result.camera_id}"
    if detection.zones:
        summary += f" in {', '.join(detection.zones)}"
    if detection.HasField("bearing"):
        bearing = detection.bearing
        summary += (
            f", at azimuth {round(bearing.azimuth) % 360}°, elevation {round(bearing.elevation)}°"
        )
    return Alert(
        kind=TARGET,
        camera_id=result.camera_id,
        summary=summary,
        rule=rule.name,
        detection=detection,
        frame_index=result.frame_index,
    )
