"""Turns cameras that have stopped watching into alerts."""

import time
from collections.abc import Iterable, Iterator, Sequence

from irwatch.results.json_form import state_name
from irwatch.site.events import CAMERA_BLIND, CAMERA_DOWN, TRACK_KINDS, ended, raised
from irwatch.v1 import types_pb2 as types
from irwatch.v1.alerts_pb2 import Alert, AlertEvent

WELL = (types.CAMERA_STATE_LIVE, types.CAMERA_STATE_FINISHED)
# Starting takes a few seconds. A camera that takes this much longer is as good as down.
STARTING_SECONDS = 30


class CameraAlerts:
    def __init__(self, seconds: float, active: Iterable[Alert] = ()) -> None:
        self._seconds = seconds
        self._alerts = {each.camera_id: each for each in active if each.kind not in TRACK_KINDS}
        self._unwell: dict[str, float] = {}  # Since when each has not been live...
        self._failing: dict[str, float] = {}  # ...and since when down or blind.

    def update(self, cameras: Sequence[types.Camera], now: float) -> Iterator[AlertEvent]:
        """All the cameras, at a time on the steady clock. One outage is one alert."""
        unwell = {each.camera_id: each for each in cameras if each.state not in WELL}
        self._unwell = {name: self._unwell.get(name, now) for name in unwell}
        self._failing = {
            name: self._failing.get(name, now)
            for name, camera in unwell.items()
            if camera.state != types.CAMERA_STATE_STARTING or name in self._failing
        }
        time_ns = time.time_ns()
        for name in self._alerts.keys() - unwell.keys():
            yield ended(self._alerts.pop(name), time_ns)
        for name, camera in unwell.items():
            since = min(
                self._unwell[name] + STARTING_SECONDS, self._failing.get(name, float("inf"))
            )
            if name not in self._alerts and now >= since + self._seconds:
                event = raised(_alert(camera), time_ns, name, time_ns)
                self._alerts[name] = event.alert
                yield event


def _alert(camera: types.Camera) -> Alert:
    reason = camera.reason and f": {camera.reason}"
    return Alert(
        kind=CAMERA_BLIND if camera.state == types.CAMERA_STATE_BLIND else CAMERA_DOWN,
        camera_id=camera.camera_id,
        summary=f"Camera {camera.camera_id} is {state_name(camera.state)}{reason}",
    )
