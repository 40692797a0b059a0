"""Turns marked detections into alerts: a track's start, its changes, and its end."""

import json
from collections.abc import Iterable, Iterator

from google.protobuf.json_format import ParseDict

from irwatch.classes import UNKNOWN
from irwatch.results.json_form import as_json
from irwatch.site.events import TRACK_KINDS, ended, raised, updated
from irwatch.site.presence import update_presence
from irwatch.v1.alerts_pb2 import Alert, AlertEvent
from irwatch.v1.state_pb2 import RecentTarget, RecentTargets
from irwatch.v1.types_pb2 import Detection, FrameResult


class TargetAlerts:
    """For any number of cameras.

    From its `snapshot()` and the alerts that last, a new one goes on as this one would.
    """

    def __init__(self, snapshot: str = "{}", active: Iterable[Alert] = ()) -> None:
        self._alerts = {each.alert_id: each for each in active if each.kind in TRACK_KINDS}
        self._recent = {
            name: ParseDict(each, RecentTargets()) for name, each in json.loads(snapshot).items()
        }

    @property
    def cameras(self) -> list[str]:
        """Those with a target."""
        return list(self._recent)

    def snapshot(self) -> str:
        return json.dumps({name: as_json(each) for name, each in self._recent.items()})

    def update(self, result: FrameResult, replay: bool = False) -> Iterator[AlertEvent]:
        if result.camera_id not in self._recent:
            if not any(each.alert for each in result.detections):
                return
            self._recent[result.camera_id] = RecentTargets()
        recent = self._recent[result.camera_id]
        gone = update_presence(recent, result)
        for detection in result.detections:
            if detection.alert:
                target = recent.targets[detection.track_id]
                yield from self._follow(target, result, detection, replay)
        yield from self._end(result.camera_id, gone)

    def end_all(self, camera_id: str) -> Iterator[AlertEvent]:
        """The camera has stopped watching, so its targets are no longer known."""
        if camera_id in self._recent:
            yield from self._end(camera_id, sorted(self._recent[camera_id].targets))

    def end_strays(self) -> Iterator[AlertEvent]:
        """Those that last, but that the snapshot did not know. Nothing else would end them."""
        known = {t.alert_id for recent in self._recent.values() for t in recent.targets.values()}
        for alert_id in sorted(self._alerts.keys() - known):
            yield ended(self._alerts.pop(alert_id), 0)

    def _follow(
        self, target: RecentTarget, result: FrameResult, detection: Detection, replay: bool
    ) -> Iterator[AlertEvent]:
        now, alert = target.seen_ns, self._alerts.get(target.alert_id)
        if alert and alert.kind != detection.alert:
            # A receiver that acts only on the start of a `target` must not miss this one.
            yield ended(self._alerts.pop(alert.alert_id), now)
            alert = None
        if not alert:
            event = raised(_alert(result, detection, replay), now, detection.track_id, now)
            target.alert_id = event.alert.alert_id
        elif (alert.rule, alert.detection.label) != (detection.rule, detection.label):
            newer = _alert(result, detection, replay)
            newer.alert_id, newer.revision = alert.alert_id, alert.revision
            newer.start_time.CopyFrom(alert.start_time)
            event = updated(newer)
        else:
            return
        self._alerts[target.alert_id] = event.alert
        yield event

    def _end(self, camera_id: str, track_ids: list[str]) -> Iterator[AlertEvent]:
        targets = self._recent[camera_id].targets
        for track_id in track_ids:
            if alert := self._alerts.pop(targets[track_id].alert_id, None):
                yield ended(alert, targets[track_id].seen_ns)
            del targets[track_id]
        if not targets:
            del self._recent[camera_id]


def _alert(result: FrameResult, detection: Detection, replay: bool) -> Alert:
    name = "Unidentified object" if detection.label == UNKNOWN else detection.label.capitalize()
    summary = f"{name} seen by {result.camera_id}"
    if detection.zones:
        summary += f" in {', '.join(detection.zones)}"
    if detection.HasField("bearing"):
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
    )
