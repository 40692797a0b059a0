"""The cameras as users see them: the ledger's counts, with what the supervisor has measured."""

from irwatch.v1 import types_pb2 as types
from irwatch.v1.service_pb2 import GetCameraRequest, GetCameraResponse, GetStatusResponse
from workers.ledger.keys import STATUS
from workers.ledger.ledger import WATCHING, Ledger, unknown_camera

# A list holds this much of the setups, so that it stays under the 4 MiB that gRPC clients accept.
MAX_SETUP_BYTES = 2**19


def list_cameras(ledger: Ledger) -> list[types.Camera]:
    records = ledger.cameras()
    setups = ledger.setups(records, MAX_SETUP_BYTES)
    return _as_measured(ledger, [each.as_camera(setups.get(each.key)) for each in records])


def get_camera(ledger: Ledger, request: GetCameraRequest) -> GetCameraResponse:
    record = ledger.find(request.camera_id) or unknown_camera(request.camera_id)
    [camera] = _as_measured(ledger, [record.as_camera(ledger.setup(record.key).setup)])
    picture = ledger.picture(record.key) if request.with_picture else None
    return GetCameraResponse(camera=camera, picture=picture)


def read_rates(ledger: Ledger) -> dict[str, types.Camera] | None:
    """Each camera's rate and latency, by ID; or None if no supervisor reports."""
    published = ledger.redis.get(STATUS)
    if published is None:
        return None
    return {each.camera_id: each for each in GetStatusResponse.FromString(published).cameras}


def _as_measured(ledger: Ledger, cameras: list[types.Camera]) -> list[types.Camera]:
    """Without a supervisor nobody keeps the states true, so none is called live or blind."""
    rates = read_rates(ledger)
    for camera in (each for each in cameras if each.state in WATCHING):
        if rates is None:
            camera.state, camera.reason = types.CAMERA_STATE_DOWN, "the service is not ready"
        elif camera.camera_id in rates:
            camera.MergeFrom(rates[camera.camera_id])
    return cameras
