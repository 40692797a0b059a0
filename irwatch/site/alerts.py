"""Turns marked detections into alerts: a track's start, its changes, and its end."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from google.protobuf.json_format import ParseDict

from irwatch.classes import UNKNOWN
from irwatch.results.json_form import as_json
from irwatch.site.events import TRACK_KINDS, ended, raised, updated
from irwatch.site.presence import update_presence
from irwatch.v1.alerts_pb2 import Alert, AlertEvent
from irwatch.v1.state_pb2 import RecentTarget, RecentTargets
from irwatch.v1.types_pb2 import Detection, FrameResult
from irwatch.v1.world_pb2 import Fix


class Standing(NamedTuple):
    """How a track stands to other cameras' tracks. Alert has the same fields."""

    incident_id: str | None = None  # Empty for a new incident.
    follows: bool = False
    fix: Fix | None = None


# It is given a camera's ID, a marked detection, the time, and the alerts that last by their tracks'
# IDs. None says to wait.
Placing = Callable[[str, Detection, int, Mapping[str, Alert]], Standing | None]


class TargetAlerts:
    """For any number of cameras.

    From its `snapshot()` and the alerts that last, a new one goes on as this one would.
    """

    def __init__(self, snapshot: str = "{}", active: Iterable[Alert] = ()) -> None:
        self._alerts = {each.alert_id: each for each in active if each.kind in TRACK_KINDS}
        self.by_track = {each.detection.track_id: each for each in self._alerts.values()}
        self._recent = {
            name: ParseDict(each, RecentTargets()) for name, each in json.loads(snapshot).items()
        }

    @property
    def cameras(self) -> list[str]:
        """Those with a target."""
        return list(self._recent)

    def snapshot(self) -> str:
        return json.dumps({name: as_json(each) for name, each in self._recent.items()})

    def update(
        self, result: FrameResult, replay: bool = False, place: Placing | None = None
    ) -> Iterator[AlertEvent]:
        if result.camera_id not in self._recent:
            if not any(each.alert for each in result.detections):
                return
            self._recent[result.camera_id] = RecentTargets()
        recent = self._recent[result.camera_id]
        gone = update_presence(recent, result)
        for detection in result.detections:
            if detection.alert:
                target = recent.targets[detection.track_id]
                standing = (
                    place(result.camera_id, detection, target.seen_ns, self.by_track)
                    if place
                    else Standing()
                )
                if standing and _essence(detection, standing) != _essence_of(
                    self._alerts.get(target.alert_id)
                ):
                    yield from self._follow(target, _alert(result, detection, replay, standing))
        yield from self._end(result.camera_id, gone)

    def end_all(self, camera_id: str) -> Iterator[AlertEvent]:
        """The camera has stopped watching, so its targets are no longer known."""
        if camera_id in self._recent:
            yield from self._end(camera_id, sorted(self._recent[camera_id].targets))

    def end_strays(self) -> Iterator[AlertEvent]:
        """Those that last, but that the snapshot did not know. Nothing else would end them."""
        known = {t.alert_id for recent in self._recent.values() for t in recent.targets.values()}
        for alert_id in sorted(self._alerts.keys() - known):
            yield self._ended(alert_id, 0)

    def _follow(self, target: RecentTarget, newer: Alert) -> Iterator[AlertEvent]:
        now, alert, track_id = (
            target.seen_ns,
            self._alerts.get(target.alert_id),
            newer.detection.track_id,
        )
        if alert and (alert.kind != newer.kind or alert.follows != newer.follows):
            # A receiver that acts only on the start of a `target` must not miss this one.
            yield self._ended(alert.alert_id, now)
            alert = None
        if alert:
            newer.alert_id, newer.revision = alert.alert_id, alert.revision
            newer.start_time.CopyFrom(alert.start_time)
            event = updated(newer)
        else:
            event = raised(newer, now, track_id, now)
            target.alert_id = event.alert.alert_id
            if newer.HasField("incident_id") and not newer.incident_id:
                event.alert.incident_id = target.alert_id
        self._alerts[target.alert_id] = self.by_track[track_id] = event.alert
        yield event

    def _ended(self, alert_id: str, time_ns: int) -> AlertEvent:
        alert = self._alerts.pop(alert_id)
        self.by_track.pop(alert.detection.track_id, None)
        return ended(alert, time_ns)

    def _end(self, camera_id: str, track_ids: list[str]) -> Iterator[AlertEvent]:
        targets = self._recent[camera_id].targets
        for track_id in track_ids:
            if targets[track_id].alert_id in self._alerts:
                yield self._ended(targets[track_id].alert_id, targets[track_id].seen_ns)
            del targets[track_id]
        if not targets:
            del self._recent[camera_id]


def _essence(detection: Detection, standing: Standing) -> tuple[object, ...]:
    """What an alert is updated for. Of its fix, only the first counts."""
    incident = (standing.incident_id or "", standing.follows, standing.fix is not None)
    return detection.alert, detection.rule, detection.label, *incident


def _essence_of(alert: Alert | None) -> tuple[object, ...]:
    if alert is None:
        return ()
    fix = alert.fix if alert.HasField("fix") else None
    return _essence(alert.detection, Standing(alert.incident_id, alert.follows, fix))


def _alert(result: FrameResult, detection: Detection, replay: bool, standing: Standing) -> Alert:
    name = "Unidentified object" if detection.label == UNKNOWN else detection.label.capitalize()
    summary = f"{name} seen by {result.camera_id}"
    if detection.zones:
        summary += f" in {', '.join(detection.zones)}"
    if fix := standing.fix:
        summary += f", at {fix.latitude:.5f}, {fix.longitude:.5f}, {fix.height:.0f} m up"
    elif detection.HasField("bearing"):
        bearing = detection.bearing
        summary += (
            f", at azimuth {round(bearing.azimuth) % 360}°, elevation {round(bearing.elevation)}°"
        )
    return Alert(
        kind=detection.alert,
        camera_id=result.camera_id,
        summary=summary,
        rule=detection.rule,
        detection=detection,
        frame_index=result.frame_index,
        replay=replay or None,
        incident_id=standing.incident_id,
        follows=standing.follows or None,
        fix=standing.fix,
    )
