"""Answers FitPoses."""

import itertools
from collections.abc import Mapping

from irwatch.client.paging import all_pages
from irwatch.errors import BadInputError, LimitError
from irwatch.geometry.earth import has_place
from irwatch.v1 import service_pb2 as api
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.types_pb2 import FrameResult
from irwatch.v1.world_pb2 import FitPosesRequest, FitPosesResponse
from orchestrator.history.queries import query_detections
from orchestrator.storage.database import Database
from workers.ledger.ledger import Ledger, unknown_camera

MAX_LANDMARKS, MAX_CAMERAS, MAX_FRAMES = 100, 16, 60_000


def fit(
    ledger: Ledger, history: Database, poses: Mapping[str, Pose], request: FitPosesRequest
) -> FitPosesResponse:
    # Imported here, for SciPy takes memory that few heads ever need.
    from irwatch.geometry.fitting import fit_landmarks
    from irwatch.site.flights import fit_poses

    names = request.camera_ids or sorted(name for name, pose in poses.items() if has_place(pose))
    if not names:
        raise BadInputError("no camera's pose has a latitude and a longitude")
    if len(names) > MAX_CAMERAS or len(request.landmarks) > MAX_LANDMARKS:
        raise LimitError(
            f"one call fits at most {MAX_CAMERAS} cameras, or {MAX_LANDMARKS} landmarks"
        )
    records = [ledger.find(name) or unknown_camera(name) for name in names]
    if request.flight and not request.landmarks:

        def results_of(camera_id: str, start_ns: int, end_ns: int) -> list[FrameResult]:
            asked = api.QueryDetectionsRequest(filter=api.Filter(camera_ids=[camera_id]))
            asked.time_range.start.FromNanoseconds(start_ns)
            asked.time_range.end.FromNanoseconds(end_ns)
            pages = all_pages(
                lambda page: history.read(lambda db: query_detections(db, page)), asked, "results"
            )
            return list(itertools.islice(pages, MAX_FRAMES))

        return fit_poses(
            {name: poses.get(name, Pose()) for name in names}, request.flight, results_of
        )
    if request.flight or not request.landmarks or len(request.camera_ids) != 1:
        raise BadInputError("give a flight, or one camera and its landmarks")
    if (picture := ledger.picture(records[0].key)) is None:
        raise BadInputError("the camera has given no picture yet")
    size = (picture.result.width, picture.result.height)
    found = fit_landmarks(poses.get(names[0], Pose()), size, request.landmarks)
    found.camera_id = names[0]
    return FitPosesResponse(fits=[found])
