"""The client's calls for targets in the world, areas, and finding poses."""

from collections.abc import Iterable, Iterator

from irwatch.client.connection import Connection, names_in
from irwatch.v1 import world_pb2 as api
from irwatch.v1.service_pb2 import TimeRange
from irwatch.v1.setup_pb2 import Area


class Locating(Connection):
    def situations(self, fixes_only: bool = False) -> Iterator[api.Situation]:
        """The targets' fixes and the cameras' sightings, whenever they change, until `close`."""
        request = api.SubscribeTargetsRequest(fixes_only=fixes_only)
        return (each.situation for each in self._stream(self.stub.SubscribeTargets, request))

    def targets(self, during: TimeRange | None = None, track_id: str = "") -> Iterator[api.Target]:
        """The stored ones, newest first; or only those that a camera's track has fed."""
        ends = {field.name: time for field, time in during.ListFields()} if during else {}
        request = api.QueryTargetsRequest(track_id=track_id, **ends)
        return self._pages(self.stub.QueryTargets, request, "targets")

    def fixes(self, target_id: str) -> Iterator[api.Fix]:
        """One target's, in order."""
        return self._pages(self.stub.GetTarget, api.GetTargetRequest(target_id=target_id), "fixes")

    def areas(self) -> list[Area]:
        return list(self._call(self.stub.GetMap, api.GetMapRequest()).areas)

    def set_areas(self, areas: Iterable[Area]) -> None:
        self._call(self.stub.SetAreas, api.SetAreasRequest(areas=areas))

    def fit_poses(
        self,
        camera_ids: Iterable[str] = (),
        landmarks: Iterable[api.Landmark] = (),
        flight: Iterable[api.FlightPoint] = (),
    ) -> api.FitPosesResponse:
        """From one camera's landmarks, or from a GPS log. Give the poses to `set_pose`."""
        request = api.FitPosesRequest(
            camera_ids=names_in(camera_ids), landmarks=landmarks, flight=flight
        )
        return self._call(self.stub.FitPoses, request)

    def poses(self, camera_id: str) -> Iterator[api.PoseChange]:
        """Those that the camera has had, newest first."""
        return self._pages(
            self.stub.QueryPoses, api.QueryPosesRequest(camera_id=camera_id), "changes"
        )
