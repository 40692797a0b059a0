"""Decides what is stored beside a camera's results, and around which of them video is kept."""

from typing import Any

from irwatch.geometry.earth import has_place
from irwatch.pipeline.step import CameraSettings
from irwatch.types import SECOND
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.streams_pb2 import Attachments
from workers.stages.loop import Work
from workers.stages.previews import preview_of

# In a swarm, alerts that begin within this time share one snapshot.
SNAPSHOT_NS = SECOND // 5
# A live camera that stays blind for this long has more than a closed shutter.
BLIND_NS = 3 * SECOND // 2


class Attacher:
    """For one camera. After a new lease, it merely attaches some things again."""

    def __init__(self) -> None:
        self._alerts: dict[str, str] = {}  # The last one of each track that has its ID.
        self._setup: CameraSetup | None = None
        self._snapshot_ns, self._owes_snapshot = 0, False
        self._news_index = -1  # Of the last frame that changed any of this.
        self._blind_ns: int | None = None

    def attachments(self, work: Work[Any], settings: CameraSettings) -> Attachments | None:
        """A frame comes again if the setup has changed before its commit."""
        info = work.message.frame.info
        if not (detections := info.result.detections):
            return None
        if info.index <= self._news_index:
            self._alerts, self._setup, self._snapshot_ns, self._news_index = {}, None, 0, -1
        marks = {each.track_id: each.alert or each.pending.kind for each in detections}
        news = [alert for name, alert in marks.items() if self._alerts.get(name) != alert]
        if news:
            self._alerts = {
                n: a for n, a in self._alerts.items() if n in info.tracked.sigmas
            } | marks
        self._owes_snapshot |= any(news)
        pose = settings.setup.pose if has_place(settings.setup.pose) else None
        if not (news or self._owes_snapshot or info.thumbnails or info.looks):
            return pose and Attachments(pose=pose)
        if news or self._owes_snapshot:
            self._news_index = info.index
        attached = Attachments(
            pose=pose,
            thumbnails={name: jpeg for name, jpeg in info.thumbnails.items() if name in marks},
            looks={name: look for name, look in info.looks.items() if name in marks},
        )
        if news and (setup := _applying(settings)) != self._setup:
            self._setup = setup
            attached.setup.CopyFrom(setup)
        if self._owes_snapshot and abs(info.time_ns - self._snapshot_ns) >= SNAPSHOT_NS:
            self._snapshot_ns, self._owes_snapshot = info.time_ns, False
            attached.snapshot = preview_of(work, detail=False).corrected
        return attached

    def alert_time(self, work: Work[Any]) -> int:
        """For a frame that is committed: the time around which to keep video, or 0."""
        info = work.message.frame.info
        if not info.result.blind:
            self._blind_ns = None
            return info.time_ns * any(d.alert or d.pending.kind for d in info.result.detections)
        self._blind_ns = self._blind_ns or info.time_ns
        is_fault = work.lease.spec.realtime and info.time_ns >= self._blind_ns + BLIND_NS
        return self._blind_ns if is_fault else 0


def _applying(settings: CameraSettings) -> CameraSetup:
    setup = CameraSetup(rules=() if settings.setup.rules else settings.site_rules)
    setup.MergeFrom(settings.setup)
    return setup
