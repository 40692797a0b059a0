"""The calls for cameras, feeds, results and alerts."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from irwatch.client.calls import RetryDeadline
from irwatch.client.connection import names_in
from irwatch.client.feeds import Feed, FileFeed, FrameFeed
from irwatch.client.locating import Locating
from irwatch.client.paging import whole_paths
from irwatch.client.push import Push
from irwatch.client.reviewing import Reviewing
from irwatch.errors import BadInputError, NotFoundError
from irwatch.v1 import service_pb2 as api
from irwatch.v1.alerts_pb2 import Alert
from irwatch.v1.coverage_pb2 import CoverageSpan
from irwatch.v1.setup_pb2 import CameraSetup, Pose, Rule, Zone
from irwatch.v1.types_pb2 import Camera, FrameResult, Preview, SourceOptions, Track

if TYPE_CHECKING:
    from irwatch.types import Pixels


class Client(Reviewing, Locating):
    """Safe to share between threads. Failures are raised as `irwatch.errors.IrwatchError`.

    A subscription or a push that breaks is resumed for up to `retry_seconds`.
    """

    def add_camera(
        self,
        camera_id: str,
        source: str,
        realtime: bool = False,
        loop: bool = False,
        calibration: str = "",
        options: SourceOptions | None = None,
        setup: CameraSetup | None = None,
    ) -> Camera:
        request = api.AddCameraRequest(
            camera_id=camera_id,
            source=source,
            realtime=realtime,
            loop=loop,
            calibration=calibration,
            options=options,
            setup=setup,
        )
        return self._call(self.stub.AddCamera, request).camera

    def update_camera(self, camera_id: str, **changes: Any) -> Camera:
        """The changes are fields of UpdateCameraRequest, such as `source` or `password`."""
        request = api.UpdateCameraRequest(camera_id=camera_id, **changes)
        return self._call(self.stub.UpdateCamera, request).camera

    def test_camera(self, request: api.AddCameraRequest) -> api.TestCameraResponse:
        """A picture from the source, or a BadInputError that says why there is none."""
        return self._call(self.stub.TestCamera, api.TestCameraRequest(add=request))

    def cameras(self) -> list[Camera]:
        """With their setups, which takes one more call for each that is large."""
        cameras = list(self._call(self.stub.ListCameras, api.ListCamerasRequest()).cameras)
        for camera in (each for each in cameras if each.omitted_setup):
            with contextlib.suppress(NotFoundError):  # It has just been removed.
                camera.CopyFrom(self.camera(camera.camera_id))
        return cameras

    def camera(self, camera_id: str) -> Camera:
        return self._call(self.stub.GetCamera, api.GetCameraRequest(camera_id=camera_id)).camera

    def remove_camera(self, camera_id: str) -> None:
        self._call(self.stub.RemoveCamera, api.RemoveCameraRequest(camera_id=camera_id))

    def set_pose(self, camera_id: str, pose: Pose | None) -> Camera:
        """It holds for every result that is published from now on."""
        request = api.SetPoseRequest(camera_id=camera_id, pose=pose)
        return self._call(self.stub.SetPose, request).camera

    def set_zones(
        self, camera_id: str, zones: Iterable[Zone] | None, rules: Iterable[Rule] | None = ()
    ) -> Camera:
        """Replaces all of the camera's zones and rules. None leaves them as they are."""
        return self._call(self.stub.SetZones, _zoning(camera_id, zones, rules)).camera

    def review_zones(
        self,
        camera_id: str,
        zones: Iterable[Zone] | None = None,
        rules: Iterable[Rule] | None = None,
    ) -> api.ReviewZonesResponse:
        """What alerts on the camera, or would after `set_zones`, and what that would lose."""
        request = api.ReviewZonesRequest(change=_zoning(camera_id, zones, rules))
        return self._call(self.stub.ReviewZones, request)

    def export_site(self) -> str:
        """The cameras and the settings as a site file, without their secrets."""
        return self._call(self.stub.ExportSite, api.ExportSiteRequest()).yaml

    def status(self) -> api.GetStatusResponse:
        return self._call(self.stub.GetStatus, api.GetStatusRequest())

    def scale(self, stage: str, size: int | None) -> None:
        """Fixes a stage's number of workers. None makes it automatic again."""
        self._call(self.stub.ScalePool, api.ScalePoolRequest(stage=stage, size=size))

    def push_frames(
        self,
        camera_id: str,
        frames: Iterable[Pixels | bytes | api.PushFrame],
        frame_rate: float = 0,
        live: bool = False,
        setup: CameraSetup | None = None,
    ) -> Push:
        """Frames are arrays, JPEG or PNG bytes, or `frame_message`s, which can carry timestamps.

        Set `live` for a camera's frames as they come. Without it the feed is a replay, whose alerts
        reach no receiver. With it, an overloaded service drops old frames and slows no sender.
        """
        return self.push(camera_id, FrameFeed(frames, frame_rate, live), setup)

    def push_file(self, camera_id: str, path: Path | str, setup: CameraSetup | None = None) -> Push:
        """A video or a folder of frames. An unfinished push of the same file is resumed."""
        return self.push(camera_id, FileFeed(Path(path)), setup)

    def push(self, camera_id: str, feed: Feed, setup: CameraSetup | None = None) -> Push:
        opening = api.PushOpen(camera_id=camera_id, setup=setup)
        return Push(
            self.stub, self._server, opening, feed, RetryDeadline(self._retry_seconds, self._closed)
        )

    def subscribe(
        self, where: api.Filter | None = None, cursor: str = "", include_empty: bool = False
    ) -> Iterator[api.SubscribeResponse]:
        """Results, camera events and gap notices, from now or after `cursor`, until `close`."""
        request = api.SubscribeRequest(
            filter=self._checked(where), cursor=cursor, include_empty=include_empty, batch=True
        )
        for response in self._stream(self.stub.Subscribe, request):
            request.cursor = response.cursor
            yield from response.batch or [response]

    def subscribe_alerts(
        self,
        camera_ids: Iterable[str] = (),
        cursor: str = "",
        include_replays: bool = False,
        include_reviews: bool = False,
    ) -> Iterator[api.SubscribeAlertsResponse]:
        """Alerts' starts and ends: those that last and all later ones, or all after `cursor`."""
        request = api.SubscribeAlertsRequest(
            camera_ids=names_in(camera_ids),
            cursor=cursor,
            include_replays=include_replays,
            include_reviews=include_reviews,
        )
        for response in self._stream(self.stub.SubscribeAlerts, request):
            request.cursor = response.cursor
            yield response

    def previews(self, camera_ids: Iterable[str], detail: bool = False) -> Iterator[Preview]:
        """Each camera's newest picture, with its result, up to 10 times a second."""
        request = api.WatchPreviewsRequest(camera_ids=names_in(camera_ids), detail=detail)
        return (each.preview for each in self._stream(self.stub.WatchPreviews, request))

    def detections(
        self, where: api.Filter | None = None, during: api.TimeRange | None = None
    ) -> Iterator[FrameResult]:
        """Every stored frame with a matching detection, by capture time."""
        request = api.QueryDetectionsRequest(filter=self._checked(where), time_range=during)
        return self._pages(self.stub.QueryDetections, request, "results")

    def tracks(
        self,
        where: api.Filter | None = None,
        during: api.TimeRange | None = None,
        newest_first: bool = False,
        with_thumbnails: bool = False,
    ) -> Iterator[Track]:
        request = api.QueryTracksRequest(
            filter=self._checked(where),
            time_range=during,
            newest_first=newest_first,
            with_thumbnails=with_thumbnails,
        )
        return self._pages(self.stub.QueryTracks, request, "tracks")

    def path(self, track_id: str) -> Iterator[FrameResult]:
        """One track's frames, in order."""
        return self._pages(self.stub.GetTrack, api.GetTrackRequest(track_id=track_id), "path")

    def paths(
        self, where: api.Filter | None = None, during: api.TimeRange | None = None
    ) -> Iterator[FrameResult]:
        """Every frame of the tracks that `tracks` gives, by capture time."""
        return whole_paths(self.tracks(where, during), self.path)

    def timeline(
        self, where: api.Filter | None = None, during: api.TimeRange | None = None, spans: int = 0
    ) -> list[api.TimelineSpan]:
        """How many tracks of each label start in each of some equal spans of time."""
        request = api.GetTimelineRequest(
            filter=self._checked(where), time_range=during, spans=spans
        )
        return list(self._call(self.stub.GetTimeline, request).spans)

    def alerts(
        self,
        camera_ids: Iterable[str] = (),
        during: api.TimeRange | None = None,
        active: bool = False,
        kinds: Iterable[str] = (),
        review: str = "",
    ) -> Iterator[Alert]:
        """The stored alerts, newest first. `review` is as in QueryAlertsRequest."""
        request = api.QueryAlertsRequest(
            camera_ids=names_in(camera_ids),
            time_range=during,
            active=active,
            kinds=names_in(kinds),
            review=review,
        )
        return self._pages(self.stub.QueryAlerts, request, "alerts")

    def coverage(
        self,
        camera_ids: Iterable[str] = (),
        during: api.TimeRange | None = None,
        gaps: bool = False,
    ) -> Iterator[CoverageSpan]:
        """When live cameras were watched and why not, newest first. `gaps` gives only the rest."""
        request = api.QueryCoverageRequest(
            camera_ids=names_in(camera_ids), time_range=during, gaps=gaps
        )
        return self._pages(self.stub.QueryCoverage, request, "spans")

    def _checked(self, where: api.Filter | None) -> api.Filter | None:
        """Filter(camera_ids="north") names five cameras, and would match nothing."""
        names = where.camera_ids if where else ()
        if len(names) > 1 and len(whole := "".join(names)) == len(names):
            with contextlib.suppress(NotFoundError):
                self.camera(whole)
                raise BadInputError(f"a filter takes a list: Filter(camera_ids=[{whole!r}])")
        return where


def _zoning(
    camera_id: str, zones: Iterable[Zone] | None, rules: Iterable[Rule] | None
) -> api.SetZonesRequest:
    return api.SetZonesRequest(
        camera_id=camera_id,
        zones=zones,
        rules=rules,
        keep_zones=zones is None,
        keep_rules=rules is None,
    )
